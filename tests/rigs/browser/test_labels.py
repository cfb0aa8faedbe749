"""Every button holds its label in every language, on the smallest phone and round the table."""

import pytest

from jstotem.config.languages import LANGUAGES
from jstotem.config.schema import Config
from jstotem.controller.actions import Command
from jstotem.storage.paths import games_directory
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import BRISK, deal, expect, until
from tests.support.duels import flip, four_fingers_to_three
from tests.support.evening import EVENING, save
from tests.support.phones import with_no_totem

SMALL = {"width": 320, "height": 454}
LAST_DUEL = {1: "7-green", 2: "7-purple 2-purple"}

# The words that cross their button's border, leave the screen or are broken in two.
SPILLED = r"""() => {
  const spilled = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let words = 0;
  while (texts.nextNode()) {
    const text = texts.currentNode, range = new Range();
    const button = text.parentElement.closest("button, .button, .tool, .choices span");
    if (!button || !text.parentElement.checkVisibility()) continue;
    const box = button.getBoundingClientRect(), style = getComputedStyle(button);
    if (box.width <= 1 || getComputedStyle(text.parentElement).fontSize === "0px") continue;
    const border = parseFloat(style.borderLeftWidth) - 0.5;
    for (const { 0: word, index } of text.data.matchAll(/[^ -]+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      const middle = (top + bottom) / 2;
      const fits =
        range.getClientRects().length === 1 &&
        left >= Math.max(0, box.left + border) &&
        right <= Math.min(document.documentElement.clientWidth, box.right - border) &&
        middle >= box.top + (bottom - top) / 3 && middle <= box.bottom - (bottom - top) / 3;
      words += 1;
      if (!fits) spilled.push(word);
    }
  }
  return words ? spilled : ["no button is showing"];
}"""


@pytest.fixture
def readers(visit, screenshot):
    """One page for each language, all on one table."""

    class Readers:
        def __init__(self):
            self.pages, self.spilled = {}, {}

        def open(self, url):
            for language in LANGUAGES:
                options = {"locale": language, "viewport": SMALL, "reduced_motion": "reduce"}
                self.pages[language] = visit(url, "phone", **options)

        def look(self, name, shown, first=lambda page: None):
            for language, page in self.pages.items():
                first(page)
                expect(page.locator(shown).first).to_be_visible()
                screenshot(page, f"labels-{name}-{language}")
                if spilled := page.evaluate(SPILLED):
                    self.spilled[name, language] = spilled

    return Readers()


def test_on_the_tables_page(serve, readers):
    table = serve(players=2, bots=0)
    readers.open(table.url)
    readers.look("lobby", "#commands .main")
    four_fingers_to_three(table, LAST_DUEL)
    readers.look("result", "#side:has(#score table) #commands .main")
    deal(table, "7-green", "7-purple", "9-green")
    flip(table, 1)
    flip(table, 2)
    readers.look("play", '#dock[data-people="3"]')
    table.move(Grip(1, (5, 6, 7, 8)))
    until(lambda: table.scene.call)
    table.move(Grip(1, ()))
    until(lambda: table.scene.may_challenge)
    table.act(Command("challenge"))
    readers.look("question", "#question button")
    table.act(Command("pause"))
    readers.look("pause", '[data-phase="paused"] #commands .main')

    for page in readers.pages.values():
        page.set_viewport_size({"width": 900, "height": 560})
    table.deal({seat: f"{seat}-green" for seat in range(1, 9)}, **BRISK)
    readers.look("rim", '#rim [data-seat="8"] .flip')
    assert readers.spilled == {}


def test_on_a_seated_phone(readers):
    with with_no_totem() as table:
        four_fingers_to_three(table, LAST_DUEL)
        readers.open(table.table.page.seating.join_url)
        readers.look("door", "#door .main")
        for free, phone in enumerate(readers.pages.values(), 2):
            phone.get_by_role("radio").nth(free).check()
            phone.locator("#door .main").click()
        readers.look("seat-result", "#commands a")
        readers.look("seat-menu", "dialog .close", lambda phone: phone.click("#bar .tool"))
    assert readers.spilled == {}


def test_in_the_records(serve, readers):
    table = serve(bots=0)
    save(games_directory(Config()), EVENING)
    readers.open(f"{table.url}records")
    readers.look("records", "#players")
    readers.look("review", ".photo", lambda page: page.evaluate("location.hash = 'game/000001'"))
    assert readers.spilled == {}

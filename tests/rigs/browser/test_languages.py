"""The longest languages on the smallest screens."""

import pytest

from jstotem.config.schema import Config
from jstotem.controller.actions import Command
from jstotem.show.words import words_in
from jstotem.storage.paths import games_directory
from jstotem.web.moves import Grip, Press
from tests.rigs.browser.steps import BRISK, NAMES, button, expect, overlap, title, until
from tests.support.duels import flip
from tests.support.evening import EVENING, save
from tests.support.phones import with_no_totem

PHONES = {"de": (360, 740), "fr": (390, 720)}

# Text that runs out of a box that hides it, its button, its figure's label or the screen.
CUT_OFF = """(width) => {
  const cut = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, range = new Range();
    if (!text.data.trim() || !text.parentElement.checkVisibility()) continue;
    range.selectNode(text);
    const { left, right } = range.getBoundingClientRect();
    let fits = left >= -1 && right <= width + 1;
    for (let box = text.parentElement; box; box = box.parentElement) {
      const edge = box.getBoundingClientRect(), { overflowX } = getComputedStyle(box);
      const forScreenReaders = edge.width <= 1 && overflowX !== "visible";
      const scrolls = overflowX === "auto" && box.querySelector("table");
      if (forScreenReaders || scrolls) { fits = true; break; }
      if (overflowX !== "visible" || box.matches("button, .figures > *"))
        fits &&= left >= edge.left - 1 && right <= edge.right + 1;
    }
    if (!fits) cut.push(text.data);
  }
  return cut;
}"""


@pytest.fixture(params=PHONES)
def reader(request, visit, screenshot):
    class Reader:
        words, (width, height), cut = words_in(request.param), PHONES[request.param], {}

        def open(self, url):
            size = {"width": self.width, "height": self.height}
            return visit(url, "phone", locale=self.words.language, viewport=size)

        def look(self, page, name, **options):
            screenshot(page, f"{self.words.language}-{name}", **options)
            if cut := page.evaluate(CUT_OFF, self.width):
                self.cut[name] = cut

    return Reader()


def test_nothing_is_cut_off_in_a_game_or_its_records(serve, reader):
    table, words = serve(bots=0), reader.words
    save(games_directory(Config()), EVENING)
    page = reader.open(table.url)

    def look(name, phase):
        expect(page.locator("body")).to_have_attribute("data-phase", phase)
        reader.look(page, name)

    look("lobby", "lobby")
    draw = {1: "7-green 5-green", 2: "7-purple 1-green", 3: "9-green 2-green", 4: "all-flip"}
    table.deal(draw, names=NAMES, **BRISK)
    flip(table, 1)
    flip(table, 2)
    look("play", "play")
    assert not overlap(page.locator("#controls"), page.locator(".tool.sound"))
    table.move(Grip(1, (5, 6, 7, 8)), Grip(2, (0, 1, 2)))
    expect(page.locator(".photo-judged")).to_be_visible()
    look("call", "play")
    table.move(Grip(1, ()), Grip(2, ()))
    until(lambda: table.scene.may_challenge)
    table.act(Command("challenge"))
    expect(page.locator("#question button").first).to_be_visible()
    look("question", "play")
    table.act(Command("pause"))
    look("pause", "paused")
    table.deal({1: "all-flip", 2: "5-green 1-green", 3: "9-green 2-green"}, names=NAMES, **BRISK)
    until(lambda: table.scene.may_flip)
    table.move(Press(1, True))
    until(lambda: table.scene.phase == "result")
    table.move(Press(1, False))
    look("result", "result")
    expect(button(page, words.text("page.command.rematch"))).to_be_in_viewport(ratio=0.9)
    button(page, words.text("page.tools.help")).click()
    look("help", "result")

    for name, address, shown in (
        ("records", "", "#players"),
        ("compare", "#players", "#totals"),
        ("player", "#player/ben", "#head-to-head"),
        ("review", "#game/000001", ".photo"),
    ):
        page.goto(f"{table.url}records{address}")
        page.locator(shown).wait_for()
        reader.look(page, name, full_page=True)
    assert reader.cut == {}


def test_nothing_is_cut_off_on_a_seated_phone(reader):
    with with_no_totem() as table:
        phones = []
        for seat in (1, 2):
            phone = reader.open(table.table.page.seating.join_url)
            phone.get_by_role("radio").nth(seat - 1).check()
            phone.locator("#door input[type=text]").fill(NAMES[seat])
            reader.look(phone, "seat-join")
            phone.keyboard.press("Enter")
            expect(phone.locator("#bar")).to_contain_text(NAMES[seat])
            phones.append(phone)
        reader.look(phone, "seat-lobby")
        table.deal({1: "7-green 5-green", 2: "9-green 1-green"}, names=NAMES, **BRISK)
        expect(phone.locator("#flip")).to_be_visible()
        reader.look(phones[0], "seat-play")
        table.act(Command("pause"))
        title(phone).to_have_text(reader.words.say("title", "paused"))
        reader.look(phone, "seat-pause")
        button(phone, reader.words.text("phones.phone.menu")).click()
        reader.look(phone, "seat-menu")
    assert reader.cut == {}

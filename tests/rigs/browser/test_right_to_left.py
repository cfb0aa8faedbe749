"""A name in Arabic or Hebrew stays in its column, and leaves the text round it in order."""

from jstotem.controller.actions import Command
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import BRISK, expect, until
from tests.support.duels import flip
from tests.support.phones import with_no_totem

NAMES = {1: "محمد", 2: "דנה"}
LAST_DUEL = {1: "7-green", 2: "7-purple 2-purple"}

# Names that are pushed to the right of their boxes, and words to the left of the word before.
ASTRAY = r"""() => {
  const astray = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let names = 0;
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement, range = new Range();
    if (!/[\u0590-\u06ff]/.test(text.data) || !holder.checkVisibility()) continue;
    names += 1;
    range.selectNode(text);
    const all = range.getBoundingClientRect(), box = holder.getBoundingClientRect();
    if (holder.matches("bdi") && all.left - box.left > box.right - all.right + 2)
      astray.push(`${holder.parentElement.outerHTML} is out of its column`);
    let before = null;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const at = range.getBoundingClientRect();
      if (before && at.top < before.bottom - before.height / 2 && at.left < before.left)
        astray.push(`${word} is out of order in: ${text.data}`);
      before = at;
    }
  }
  return names ? astray : ["no name is showing"];
}"""


# No letter stands between these, so only isolation keeps them in order.
WRITE_BESIDE_A_NAME_AND_A_NUMBER = """async (names) => {
  const { format, listed } = await import("/static/common/words.js");
  const values = { name: names[0], count: 3, names: listed([...names, "Ana"]) };
  document.querySelector("dialog h2").textContent = format("{name}: {count}. {names}", values);
}"""


def test_on_every_page(visit, screenshot):
    def look(page, name, shown):
        expect(page.locator(shown).first).to_be_visible()
        screenshot(page, f"right-to-left-{name}")
        assert page.evaluate(ASTRAY) == []

    with with_no_totem() as table:
        page = visit(table.url, reduced_motion="reduce")
        table.deal(LAST_DUEL, names=NAMES, **BRISK)
        flip(table, 1)
        flip(table, 2)
        look(page, "play", ".count:not(:empty)")
        table.move(Grip(1, (5, 6, 7, 8)), Grip(2, (0, 1, 2)))
        until(lambda: table.scene.phase == "result")
        table.move(Grip(1, ()), Grip(2, ()))
        look(page, "result", "#score table")

        page.goto(f"{table.url}overlay")
        look(page, "overlay", "#score li")

        page.set_viewport_size({"width": 320, "height": 454})
        page.goto(table.table.page.seating.join_url)
        page.get_by_role("radio").nth(2).check()
        page.locator("#door .main").click()
        look(page, "phone", "#standings li")

        table.act(Command("lobby"))
        page.goto(f"{table.url}records")
        look(page, "records", ".games a")
        page.locator(".games a").click()
        look(page, "review", ".photo")
        page.locator(".places a").first.click()
        page.get_by_role("button", name="Rename").click()
        page.locator("dialog input").fill(NAMES[2])
        page.keyboard.press("Enter")
        look(page, "merge", "dialog button:text-is('Merge')")
        page.evaluate(WRITE_BESIDE_A_NAME_AND_A_NUMBER, list(NAMES.values()))
        look(page, "list", "dialog h2")

"""Takes the pictures of the README and of page.md in Chromium. Needs the `rigs` extra.

python -m docs.draw_page
"""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from jstotem.rules.cards import ARROWS, COLORS, SYMBOLS
from jstotem.show.reading import to_flip
from jstotem.web.moves import Grip, Press
from tests.rigs.browser.conftest import SCREENS
from tests.rigs.browser.steps import BRISK, NAMES, until
from tests.support.programs import need
from tests.support.virtual import Served, served

FOLDER = Path(__file__).parent / "img"
SHEET = """async ([cards, marked]) => {
  const { cardBack, cardFace } = await import("/static/common/cards.js");
  const sheet = document.createElement("body");
  sheet.style = "display: grid; grid-template-columns: repeat(8, 1fr); gap: 8px; padding: 12px";
  sheet.append(...cards.map((card) => cardFace(card)), cardBack());
  sheet.append(...marked.map((card) => cardFace(card, { colorBlind: true })));
  document.body = sheet;
}"""


def deal(table: Served, *tops: str, **options: object) -> None:
    rest = [f"{symbol}-{color}" for symbol in (1, 2, 3, 4) for color in COLORS]
    draw = {seat: " ".join([top, *rest[:15]]) for seat, top in enumerate(tops, 1)}
    table.deal(draw, **BRISK | options)


def flip(table: Served, seat: int) -> None:
    until(lambda: to_flip(table.scene) == seat)
    table.move(Press(seat, True), Press(seat, False))


def around(page: Page, top: str, bottom: str, margin: int = 10) -> dict[str, float]:
    """The part of a column that reaches from one element down to another."""
    first, last = (page.locator(each).bounding_box() for each in (top, bottom))
    return {
        "x": first["x"] - margin,
        "y": first["y"] - margin,
        "width": first["width"] + 2 * margin,
        "height": last["y"] + last["height"] - first["y"] + 2 * margin,
    }


def duel(browser: Browser) -> None:
    with served(bots=0) as table:
        page = browser.new_page(
            **SCREENS["desktop"], reduced_motion="reduce", device_scale_factor=2
        )
        page.goto(table.url)
        deal(table, "7-green", "14-orange", "11-yellow", "7-purple", names=NAMES)
        for seat in NAMES:
            flip(table, seat)

        def race() -> None:
            later, move = asyncio.get_running_loop().call_later, table.move_now
            later(0.35, move, Grip(4, (6, 7, 8)))
            later(0.36, move, Grip(1, (1, 2, 3, 4)))

        table.call(race)
        page.locator(".photo-won").wait_for()
        page.screenshot(path=FOLDER / "table.png", scale="css")
        page.screenshot(path=FOLDER / "tie.png", clip=around(page, "#caption", "#photo"))


def phone(browser: Browser) -> None:
    with served() as table:
        page = browser.new_page(**SCREENS["phone"], device_scale_factor=1.5)
        page.goto(table.url)
        deal(table, "17-yellow", "10-purple", "15-green", "6-orange", bots=(2, 3, 4))
        flip(table, 1)
        page.locator('.seat[data-seat="4"] .face svg').wait_for()
        page.locator(".flip.ready").wait_for()
        page.screenshot(path=FOLDER / "phone.png")


def cards(browser: Browser) -> None:
    faces = [f"{symbol}-{COLORS[(symbol + (symbol - 1) // 4) % 4]}" for symbol in SYMBOLS]
    with served() as table:
        page = browser.new_page(viewport={"width": 880, "height": 340})
        page.goto(f"{table.url}records")
        page.locator("h1").wait_for()
        page.evaluate(SHEET, [[*faces, *ARROWS], ["1-orange", "1-yellow"]])
        page.screenshot(path=FOLDER / "cards.png")


if __name__ == "__main__":
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=need("chromium"), args=["--disable-gpu"])
        for draw in (duel, phone, cards):
            with TemporaryDirectory() as state:  # not among the records of whoever runs this
                os.environ["XDG_STATE_HOME"] = state
                draw(chromium)

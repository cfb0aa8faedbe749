"""The cards for screens, and their place on the virtual table."""

import re

from jstotem.config.schema import Leds
from jstotem.rules.cards import CARDS, COLOR_OF
from jstotem.show.symbols import PIPS
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import button, deal, expect, flip, seat

DRAW = """async ([cards, colorBlind]) => {
  const { cardFace } = await import("/static/common/cards.js");
  return cards.map((card) => cardFace(card, { colorBlind }).outerHTML);
}"""


def drawings(page, *cards, color_blind=False):
    return page.evaluate(DRAW, [cards, color_blind])


def lying_at(page, number):
    return seat(page, number).locator(".face svg")


def drawn_at(page, number):
    return lying_at(page, number).evaluate("(card) => card.outerHTML")


def test_every_card_has_a_face_of_its_own_and_the_pips_of_the_leds(serve, visit):
    page = visit(serve().url)
    assert len(set(drawings(page, *CARDS))) == len(CARDS)
    marked = drawings(page, *COLOR_OF, color_blind=True)
    pips = [len(re.findall(r'<circle [^>]*fill="#fff"', face)) for face in marked]
    assert pips == [len(PIPS[color]) for color in COLOR_OF.values()]


def test_a_match_looks_like_any_flip_and_an_old_card_is_dim(serve, visit, screenshot):
    table = serve(bots=0)
    page = visit(table.url)
    cards = ("9-green", "7-green", "14-orange", "7-purple")
    deal(table, *cards)
    for number, drawing in enumerate(drawings(page, *cards), 1):
        flip(page, number)
        assert drawn_at(page, number) == drawing
        expect(lying_at(page, number)).to_have_css("filter", "none")
        moving = "(face) => face.getAnimations({ subtree: true }).length"
        assert seat(page, number).locator(".face").evaluate(moving) == 0
    screenshot(page, "cards")

    table.move(Grip(2, (2, 3, 4)))
    expect(lying_at(page, 2)).to_have_count(0)
    expect(lying_at(page, 1)).to_have_css("filter", "brightness(0.62)")
    screenshot(page, "cards-old")


def test_the_led_look_is_remembered(serve, visit):
    table = serve(bots=0)
    page = visit(table.url)
    button(page, "Settings").click()
    page.get_by_label("LED look").check()
    page.reload()
    deal(table, "7-green", "9-purple")
    flip(page, 1)
    expect(seat(page, 1).get_by_role("img")).to_have_accessible_name(re.compile("green"))
    expect(lying_at(page, 1)).to_have_count(0)


def test_a_table_without_panels_has_its_cards_on_the_page(serve, visit):
    table = serve(bots=0, leds=Leds(panel=False, strip=1))
    page = visit(table.url)
    deal(table, "7-green", "9-purple")
    flip(page, 1)
    assert [drawn_at(page, 1)] == drawings(page, "7-green")
    expect(lying_at(page, 1)).to_be_visible()

"""What the page says is so."""

import asyncio

from jstotem.controller.actions import Prefer
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import BRISK, button, deal, expect, flip, pad, seat, title, until


def test_a_late_hand_and_cards_from_an_earlier_round(serve, visit, screenshot):
    table = serve(bots=0)
    page = visit(table.url)
    deal(table, "7-green", "7-purple", "9-green", "9-purple")
    table.act(Prefer(children=True))
    for number in (1, 2, 3, 4):
        flip(page, number)

    def race():
        table.move_now(Grip(1, (2, 3, 4)))
        asyncio.get_running_loop().call_later(0.12, table.move_now, Grip(2, (6, 7, 8)))

    table.call(race)
    expect(page.locator("#detail")).to_contain_text("ms ahead of Ben. Reaction times:")
    expect(page.locator(".photo-judged .photo-hand")).to_have_count(2)
    expect(page.locator("#badges")).to_be_empty()
    screenshot(page, "late-hand")
    table.move(Grip(1, ()), Grip(2, ()))
    flip(page, 2)
    expect(seat(page, 3).locator(".mark")).to_have_text("+1 old")
    expect(seat(page, 2).locator(".mark")).to_have_text("+1 face up")
    screenshot(page, "earlier-round")
    table.move(Grip(3, (2, 3)))
    expect(page.locator("#detail")).to_contain_text("their duel was called off")


def test_a_seat_and_the_standings_count_the_same_cards(serve, visit, screenshot):
    table = serve(players=3, bots=0)
    page = visit(table.url)
    table.deal({1: "9-green 1-green", 2: "5-green 1-green 2-green", 3: "all-flip"}, **BRISK)
    for number in (1, 2, 3):
        flip(page, number)
    until(lambda: table.scene.phase == "result")
    title(page).to_contain_text("wins")
    expect(page.locator("#detail")).to_contain_text("last card was an ALL FLIP")
    expect(page.locator("#standings li").last).to_contain_text("3 cards left")
    expect(seat(page, 2).locator(".count")).to_have_text("3")
    screenshot(page, "last-all-flip")


def test_only_what_will_work_is_offered_and_a_refusal_says_why(serve, visit, screenshot):
    table = serve()
    page = visit(table.url, "phone")
    expect(button(page, "Deal")).to_be_enabled()
    table.act(Prefer(rules={"cards": "real"}))
    expect(button(page, "Deal")).to_be_disabled()
    expect(button(page, "Learn in one minute")).to_have_count(0)
    expect(page.locator("#detail")).to_contain_text("Bots cannot see real cards")
    screenshot(page, "no-deal")
    deal(table, "7-green", "9-purple", bots=(2,), flip_gap_ms=600_000, first=2)
    until(lambda: table.scene.seats[1].top)
    table.set_speed(0.1)  # so that the words outlast a slow browser
    pad(page, 1, "flip").click(delay=200)
    expect(page.locator("#hint")).to_contain_text("Ana pressed too soon.")
    screenshot(page, "refused")

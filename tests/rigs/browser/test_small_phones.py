"""A seat's page at 320 by 454, which is what the smallest phones leave to a page."""

import time

import pytest

from jstotem.controller.actions import Command, Sit
from jstotem.show.words import words_in
from jstotem.web.moves import Grip, Press
from tests.rigs.browser.steps import BRISK, boxes_of, button, expect, insist, title, until
from tests.support.duels import flip
from tests.support.phones import with_no_totem

SMALL = {"width": 320, "height": 454}
TOO_TALL = (
    "box => box.scrollHeight > box.clientHeight + 1 || box.getBoundingClientRect().bottom > 454"
)


@pytest.fixture
def table():
    with with_no_totem() as table:
        yield table


def sit(table, visit, language="en"):
    phone = visit(table.table.page.seating.join_url, "phone", locale=language, viewport=SMALL)
    phone.locator("#door input[type=text]").fill("Christopher")
    phone.keyboard.press("Enter")
    expect(phone.locator("#bar")).to_contain_text("Christopher")
    return phone


def test_eight_cards_are_large_enough_to_tell_apart_and_a_photo_finish_moves_none(
    table, visit, screenshot
):
    phone = sit(table, visit)
    screenshot(phone, "small-lobby")
    tops = (9, 10, 11, 12, 13, 14, 15, 15)
    draw = {seat: f"{top}-green 1-orange" for seat, top in enumerate(tops, 1)}
    table.deal(draw, **BRISK | {"after_call_ms": 1500})
    for seat in draw:
        flip(table, seat)
    cards = phone.locator("#cards svg")
    expect(phone.locator('[data-seat="8"] [role=img]')).to_have_attribute(
        "aria-label", "green striped fish"
    )
    screenshot(phone, "small-eight")
    boxes = boxes_of(cards)
    assert len(boxes) == 8 and min(min(box["width"], box["height"]) for box in boxes) >= 72
    table.move(Grip(7, (5, 6, 7, 8)), Grip(8, (0, 1, 2)))
    expect(phone.locator("#glimpse .photo-judged")).to_be_visible()
    screenshot(phone, "small-photo")
    assert boxes_of(cards) == boxes
    button(phone, "Menu").click()
    screenshot(phone, "small-menu")
    button(phone, "Photo finish").click()
    expect(phone.locator("dialog figcaption")).to_contain_text("4 fingers to 3")


@pytest.mark.parametrize("language", ["fr", "de"])
def test_no_lesson_is_cut_off(table, visit, screenshot, language):
    phone, words = sit(table, visit, language), words_in(language)
    table.act(Sit(2, "bot"))
    table.act(Command("lesson"))
    for number in range(1, 6):
        topic = until(lambda n=number: (now := table.scene.lesson).number == n and now.topic)
        expect(phone.locator("#detail")).to_contain_text(words.say("lesson-rule", topic))
        screenshot(phone, f"small-lesson-{language}-{number}")
        assert not phone.locator("#caption").evaluate(TOO_TALL)
        assert phone.locator("#stage").bounding_box()["height"] >= 150
        table.move(Press(None, True), Press(None, False))


def test_three_fingers_count_though_the_phone_takes_them_for_its_own_gesture(table, visit):
    phone = sit(table, visit)
    table.deal({1: "7-green 1-green", 2: "7-purple 2-green"}, **BRISK)
    flip(table, 1)
    flip(table, 2)

    def grab():
        """The phone keeps the third finger's landing to itself, and cancels the other two."""
        expect(phone.locator("body")).to_have_attribute("data-phase", "play")
        phone.locator("#stage").evaluate("""stage => {
            const at = { bubbles: true, clientY: stage.getBoundingClientRect().bottom - 40 };
            for (const type of ["pointerdown", "pointercancel"])
                for (const pointerId of [2, 3])
                    stage.dispatchEvent(new PointerEvent(type, { ...at, pointerId }));
            dispatchEvent(new Event("blur"));
        }""")

    insist(table, lambda scene: scene.on_duty, grab, lambda scene: scene.call)
    assert (table.scene.call.seat, table.scene.call.cause.hands[0].fingers) == (1, 3)


def test_a_phone_shows_that_the_table_has_gone_quiet_and_that_it_is_back(table, visit):
    phone = sit(table, visit)
    phone.evaluate("""() => new MutationObserver(() => (window.titles ??= []).push(
        document.getElementById("title").textContent
    )).observe(document.getElementById("title"), { childList: true })""")
    table.call(time.sleep, 2)  # its loop stands still, and its connections stay open
    until(lambda: "Lost the table" in (phone.evaluate("window.titles") or ()))
    title(phone).not_to_have_text("Lost the table")

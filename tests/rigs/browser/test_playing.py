"""Playing at the virtual table, with keys and fingers."""

import asyncio
import re
import time

import pytest

from jstotem.show.scene import HandScene
from tests.rigs.browser.steps import (
    boxes_of,
    button,
    deal,
    expect,
    flip,
    overlap,
    pad,
    seat,
    title,
    until,
)

# All that a player has to go on: whose Flip is lit, the cards' names, and the question.
LOOK = """() => ({
  phase: document.body.dataset.phase,
  ready: Boolean(document.querySelector(".flip.ready")),
  cards: [...document.querySelectorAll(".panel")].map((panel) => panel.ariaLabel),
  title: document.getElementById("title").textContent,
  colors: document.getElementById("badges").textContent.includes("Colors"),
})"""


def sees_a_match(look):
    mine, *others = (card.split(" ", 1) for card in look["cards"])
    faces = [card for card in others if card[0] in ("green", "orange", "purple", "yellow")]
    part = 0 if look["colors"] else 1
    return look["title"] == "FAST GRAB" or any(card[part] == mine[part] for card in faces)


def test_a_person_plays_three_bots_to_the_end_of_a_game(serve, visit, screenshot):
    table = serve(seed=3)
    page = visit(table.url)
    expect(button(page, "Deal")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_have_attribute("data-phase", "play")
    assert sum(each.draw + each.face_up for each in table.scene.seats) == 80

    def slow_down_at_the_end(scene, picture, cues):
        # On a fast clock a late tap on Flip would be a hold, which leaves the result.
        if scene.phase == "result" and asyncio.get_running_loop().speed > 1:
            asyncio.get_running_loop().speed = 0.01

    table.call(table.table.game_loop.attach, slow_down_at_the_end)
    table.set_speed(12)

    presses, grabbed_at, deadline = [], None, time.monotonic() + 600
    while (look := page.evaluate(LOOK))["phase"] != "result":
        assert look["phase"] == "play" and time.monotonic() < deadline, look
        # Once for each sight: a match that is no longer live would be grabbed for ever.
        grabs = sees_a_match(look) and look["cards"] != grabbed_at
        grabbed_at = look["cards"] if grabs else grabbed_at
        if key := "Space" if grabs else "f" if look["ready"] else None:
            presses.append(key)
            page.keyboard.press(key, delay=5)
        page.wait_for_timeout(350 if key == "Space" else 30)

    table.set_speed(1)
    places = sorted(each.place for each in table.scene.seats if each.joined)
    assert set(presses) == {"f", "Space"}
    expect(page.locator("#standings li")).to_have_count(4)
    assert [int(text[0]) for text in page.locator("#standings b").all_inner_texts()] == places
    title(page).to_contain_text("win")
    assert ("The last call" in page.inner_text("#detail")) is (table.scene.call is not None)
    screenshot(page, "result")
    button(page, "Play again").click()
    until(lambda: table.scene.phase == "play")


def test_the_panels_show_the_tables_own_frames(serve, visit):
    table, frames = serve(), []
    table.call(table.table.game_loop.attach, lambda scene, picture, cues: frames.append(picture))
    page = visit(table.url)
    deal(table, "7-purple", "9-green")
    flip(page, 1)
    expect(seat(page, 1).get_by_role("img")).to_have_accessible_name(re.compile("purple"))
    drawn = (
        seat(page, 1)
        .locator(".panel")
        .evaluate(
            """(canvas) => Array.from({ length: 64 }, (_, led) => {
          const [x, y] = [(led % 8) + 0.8, (led >> 3) + 0.8].map((at) => at * canvas.width / 8.6);
          return canvas.getContext("2d").getImageData(x, y, 1, 1).data[2] > 180;
        })"""
        )
    )
    assert drawn == [blue > 0 for blue in frames[-1].panels[0][2::3]]
    assert any(drawn)


@pytest.mark.parametrize(("grip_key", "by"), [(".", "fingers"), ("Shift+KeyZ", "base")])
def test_friends_share_a_keyboard_and_the_better_grip_wins(serve, visit, grip_key, by):
    table = serve()
    page = visit(table.url)
    deal(table, "7-green", "7-purple", hold_ms=3000, tie_ms=3000)
    flip(page, 1, "q")
    flip(page, 2, "o")
    page.keyboard.press(grip_key)
    page.keyboard.down("a")
    page.keyboard.down("l")
    title(page).to_have_text("Ben wins the duel")
    assert table.scene.call.by == by
    expect(page.locator("#totem .finger")).to_have_count(9 if by == "fingers" else 8)


@pytest.mark.parametrize("screen", ["phone", "tv"])
def test_two_fingers_grab_at_once_and_the_photo_finish_covers_no_card(
    serve, visit, screenshot, screen
):
    table = serve()
    page = visit(table.url, screen, has_touch=True)
    deal(table, "7-green", "7-purple", hold_ms=3000, tie_ms=3000)
    flip(page, 1)
    flip(page, 2)
    page.get_by_text("Grip and more").click()
    page.get_by_role("group", name="Ben", exact=True).get_by_label("Fingers").fill("3")
    page.get_by_text("Grip and more").click()
    boxes = [pad(page, number, "grab").bounding_box() for number in (1, 2)]
    fingers = [
        {"id": n, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for n, box in enumerate(boxes)
    ]
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})

    expect(page.locator("#detail")).to_contain_text("4 fingers to 3")
    expect(page.locator(".photo-won")).to_contain_text("Ana")
    expect(page.locator(".photo-won")).to_be_in_viewport(ratio=0.95)
    for number in (1, 2):
        assert not overlap(page.locator("#photo"), seat(page, number))
    screenshot(page, f"duel-{screen}")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    until(lambda: not table.scene.hands)


def test_the_quickest_tap_is_a_grab_and_a_wrong_one_can_be_challenged(serve, visit):
    table = serve()
    page = visit(table.url)
    deal(table, "7-green", "7-purple", "9-green")
    for number in (1, 2, 3):
        flip(page, number)
    page.keyboard.press("g")
    title(page).to_contain_text("Chloé")
    assert table.scene.call.kind == "mistake"
    button(page, "Challenge the call").click()
    button(page, "It was Ben").click()
    title(page).to_have_text("Ben wins the duel")


def test_a_key_knocks_the_totem_over(serve, visit):
    table = serve()
    page = visit(table.url)
    deal(table, "7-green", "9-purple")
    flip(page, 1)
    page.keyboard.press("9")
    title(page).to_have_text("Ben knocked the totem over")


def test_the_winner_of_a_three_way_duel_may_split_the_stake_any_way(serve, visit, screenshot):
    table = serve()
    page = visit(table.url, "phone")
    deal(table, "7-green", "7-purple", "7-orange", pot="5-green 6-green 8-green")
    for number in (1, 2, 3):
        flip(page, number)
    pad(page, 1, "grab").tap()
    expect(button(page, "All to Chloé")).to_be_in_viewport()
    screenshot(page, "share-phone")
    page.get_by_text("Another split").click()
    page.get_by_role("spinbutton", name="Ben").fill("5")
    expect(button(page, "Type a number from 0 to 4")).to_be_disabled()
    page.get_by_role("spinbutton", name="Ben").fill("1")
    expect(page.get_by_role("spinbutton", name="Chloé")).to_have_value("3")
    expect(page.locator("#detail")).to_contain_text("1 to Ben and 3 to Chloé")
    button(page, "Give the cards").click()
    assert until(lambda: table.scene.call).taken == {2: 2, 3: 4}


def test_the_winner_chooses_between_a_duel_and_an_arrow(serve, visit):
    table = serve()
    page = visit(table.url)
    deal(table, "7-green", "7-purple", "fast-grab")
    for number in (1, 2, 3):
        flip(page, number)
    page.keyboard.press("a")
    button(page, "Play the arrow").click()
    assert until(lambda: table.scene.call).kind == "fast-grab"


def test_the_totem_is_gripped_where_it_is_touched_and_released_on_losing_focus(serve, visit):
    table = serve()
    page = visit(table.url)
    expect(page.locator("#totem.touchable")).to_be_visible()
    box = boxes_of(page.locator("#totem .band"))[-1]
    page.mouse.move(box["x"] + box["width"] / 2, box["y"])
    page.mouse.down()
    assert until(lambda: table.scene.hands) == (HandScene(1, (6, 7, 8, 9), 4),)
    page.evaluate("dispatchEvent(new Event('blur'))")
    until(lambda: not table.scene.hands)


def test_a_pause_hides_the_cards_and_lets_someone_leave(serve, visit, screenshot):
    table = serve()
    page = visit(table.url)
    deal(table, "7-green", "9-purple", "11-green")
    flip(page, 1)
    page.keyboard.press("Escape")
    expect(seat(page, 1).get_by_role("img")).to_have_accessible_name("No card")
    page.get_by_text("Someone comes or goes").click()
    screenshot(page, "paused")
    button(page, "Chloé leaves").click()
    button(page, "Yes").click()
    expect(seat(page, 3)).to_contain_text("Left")
    button(page, "Play on").click()
    flip(page, 2)
    button(page, "Pause").click()
    button(page, "End this game").click()
    button(page, "Yes").click()
    expect(button(page, "Deal")).to_be_visible()


def test_a_call_is_heard_unless_the_page_is_muted(serve, visit):
    table = serve()
    page = visit(table.url)
    page.evaluate(
        """() => {
          window.heard = [];
          const { start } = AudioBufferSourceNode.prototype;
          AudioBufferSourceNode.prototype.start = function (at) {
            heard.push(this.buffer.duration);
            start.call(this, at);
          };
        }"""
    )
    deal(table, "7-green", "9-purple")
    button(page, "Sound").click()
    flip(page, 1)
    assert page.evaluate("heard") == []
    button(page, "Muted").click()

    def refused_flip_is_heard():
        page.keyboard.press("q", delay=50)
        page.wait_for_timeout(200)
        return page.evaluate("heard")

    assert until(refused_flip_is_heard)[0] > 0


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_moves_for_those_who_ask_for_less_motion(serve, visit, motion):
    table = serve()
    page = visit(table.url, reduced_motion=motion)
    deal(table, "7-green", "7-purple")
    flip(page, 1)
    flip(page, 2)
    page.keyboard.press("a")
    expect(pad(page, 2, "flip.ready")).to_be_visible()
    assert page.evaluate("document.getAnimations().length > 0") is (motion != "reduce")

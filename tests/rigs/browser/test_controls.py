"""Controls stay where fingers expect them."""

import pytest

from jstotem.controller.actions import Command, Sit
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import BRISK, button, deal, expect, flip, pad, title, until


def middle(locator):
    box = locator.bounding_box()
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


@pytest.mark.parametrize(("screen", "count"), [("phone", 2), ("tablet", 8)])
def test_pause_and_challenge_keep_their_places_through_a_photo_finish(
    serve, visit, screenshot, screen, count
):
    table = serve()
    page = visit(table.url, screen)
    others = [f"{number}-orange" for number in range(8, 6 + count)]
    deal(table, "7-green", "7-purple", *others)
    flip(page, 1)
    flip(page, 2)
    controls = [button(page, "Pause"), button(page, "Challenge the call")]
    expect(controls[1]).to_be_disabled()
    before = [middle(each) for each in (*controls, pad(page, 2, "flip"))]
    table.move(Grip(1, (1, 2, 3)), Grip(2, (5, 6)))
    expect(page.locator(".photo-won")).to_be_visible()
    screenshot(page, f"controls-{screen}-{count}")
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)
        expect(control).to_be_enabled()
    assert [middle(each) for each in (*controls, pad(page, 2, "flip"))] == before


@pytest.mark.parametrize("screen", ["phone", "tablet"])
def test_the_winning_grab_is_still_there_for_a_second_tap(serve, visit, screen):
    table = serve()
    page = visit(table.url, screen)
    table.deal({1: "7-green", 2: "7-purple", 3: "1-green 2-green"}, **BRISK)
    flip(page, 1)
    flip(page, 2)
    spot = middle(pad(page, 1, "grab"))
    page.evaluate(
        """([x, y]) => new MutationObserver(() => {
          if (document.body.dataset.phase === "result")
            window.hit ??= document.elementFromPoint(x, y).closest("button")?.ariaLabel ?? "none";
        }).observe(document.body, { attributes: true })""",
        spot,
    )
    page.touchscreen.tap(*spot)
    expect(page.locator("body")).to_have_attribute("data-phase", "result")
    assert page.evaluate("hit").startswith("Seat 1: grab")


def test_a_double_tap_does_not_reach_the_button_that_comes_up_under_it(serve, visit):
    table = serve()
    page = visit(table.url, "phone")
    deal(table, "7-green", "9-purple")
    button(page, "Pause").click()
    button(page, "End this game").click()
    # In one go, so that a busy machine cannot make two taps of it.
    page.evaluate(
        """() => {
          const tap = (target) => {
            const touch = { bubbles: true, cancelable: true, pointerType: "touch", detail: 1 };
            target.dispatchEvent(new PointerEvent("pointerdown", touch));
            target.dispatchEvent(new PointerEvent("click", touch));
          };
          tap(document.querySelector("#commands .button:not(.main)"));
          for (let again = 0; again < 3; again++) tap(document.querySelector("dialog .main"));
        }"""
    )
    button(page, "Cancel").click()
    assert table.scene.phase == "paused"


def test_a_seat_keeps_its_keys_when_someone_leaves_and_after_a_reload(serve, visit):
    table = serve(players=4, bots=0)
    page = visit(table.url)
    keys = page.locator(".pad.grab kbd")
    expect(keys).to_have_text(["A", "L", "G", "D"])
    table.act(Command("deal"))
    until(lambda: table.scene.phase == "play")
    for action in (Command("pause"), Sit(1, "nobody"), Command("lobby")):
        table.act(action)
    expect(keys).to_have_text(["L", "G", "D"])
    page.reload()
    expect(keys).to_have_text(["L", "G", "D"])
    table.act(Sit(6, "person"))
    expect(keys).to_have_text(["L", "G", "D", "A"])


def test_a_grip_key_shows_the_new_grip_which_is_remembered(serve, visit, screenshot):
    table = serve(players=2, bots=0)
    page = visit(table.url)
    title(page).to_contain_text("Ready")
    page.keyboard.press(".")
    expect(page.locator("#grip-sign")).to_contain_text("Seat 2's grip. Fingers: 5. Height: 2.")
    screenshot(page, "grip-sign")
    page.reload()
    expect(page.locator(".pad .gauge")).to_have_text(["4", "5"])


def test_a_late_grab_presses_nothing_that_has_appeared_under_it(serve, visit, screenshot):
    table = serve(players=4, bots=0)
    page = visit(table.url, "phone")
    deal(table, "7-green", "7-orange", "7-purple", "9-green")
    for seat in (1, 2, 3):
        flip(page, seat)
    # What a finger would hit at each answer, the moment that the answers are there.
    page.evaluate("""() => new MutationObserver((_, observer) => {
        const answers = [...document.querySelectorAll("#question button")];
        if (!answers.length) return;
        observer.disconnect();
        window.hit = answers.filter((answer) => {
            const { x, y, width, height } = answer.getBoundingClientRect();
            return answer.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).length;
    }).observe(document.getElementById("question"), { childList: true })""")
    pad(page, 1, "grab").tap()
    page.wait_for_function("() => window.hit !== undefined")
    assert page.evaluate("window.hit") == 0
    screenshot(page, "share-phone")
    button(page, "All to Ben").tap()
    until(lambda: table.scene.call)
    assert table.scene.call.taken == {2: 2, 3: 1}

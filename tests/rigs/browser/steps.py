"""What the page's tests do again and again."""

import time

import pytest

from jstotem.controller.actions import Command

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = {1: "Ana", 2: "Ben", 3: "Chloé", 4: "Dev"}
# Quick, but with time enough for a browser on a busy machine to answer.
BRISK = {"flip_gap_ms": 0, "countdown_ms": 100, "after_call_ms": 0, "answer_ms": 600_000}


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the table never got there"
        time.sleep(0.01)
    return result


def insist(table, ready, do, done):
    """A busy machine can starve a phone or the totem, and the table then rightly pauses."""

    def attempt():
        scene = table.scene
        if scene.phase == "paused" and scene.pause_reason != "phone" and scene.may_resume:
            table.act(Command("resume"))
        elif ready(scene) and not done(scene):
            do()
            patience = time.monotonic() + 10
            while time.monotonic() < patience and table.scene.phase == "play":
                if done(table.scene):
                    break
                time.sleep(0.02)
        return done(table.scene)

    until(attempt, 120)


def deal(table, *tops, **options):
    """Each seat's first cards, then enough blanks that nobody goes out."""
    rest = "1-green 2-green 3-green 4-green"
    draw = {seat: f"{cards} {rest}" for seat, cards in enumerate(tops, 1)}
    table.deal(draw, **{"names": NAMES} | BRISK | options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pad(page, seat, kind):
    return page.locator(f'.pads[data-seat="{seat}"] .{kind}')


def seat(page, number):
    return page.locator(f'.seat[data-seat="{number}"]')


def flip(page, number, key=None):
    """Waits for that seat's Flip to light up, then presses its key or clicks it."""
    lit = pad(page, number, "flip.ready")
    expect(lit).to_be_visible()
    if key:
        page.keyboard.press(key, delay=30)
    else:
        pad(page, number, "flip").click(delay=30, force=True)  # it pulses, so is never still
    expect(lit).to_have_count(0)


def title(page):
    return expect(page.locator("#title"))


def boxes_of(locator):
    """Tries again if the page replaced an element between finding it and measuring it."""
    measure = """all => all.every(each => each.getClientRects().length)
        && all.map(each => each.getBoundingClientRect().toJSON())"""
    return until(lambda: locator.evaluate_all(measure))


def overlap(one, other):
    [a], [b] = boxes_of(one), boxes_of(other)
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size]
        for at, size in (("x", "width"), ("y", "height"))
    )

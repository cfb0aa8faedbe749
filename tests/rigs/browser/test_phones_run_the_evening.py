"""Four phones play three games, with a leaver, a newcomer and a phone that forgets its seat."""

from contextlib import suppress
from functools import partial

import pytest

from jstotem.controller import lobby
from jstotem.rules.deal import Deal
from jstotem.rules.settings import Settings
from jstotem.show.reading import to_flip
from tests.rigs.browser.steps import BRISK, NAMES, button, expect, insist, title, until
from tests.support.phones import with_no_totem

PlaywrightTimeout = pytest.importorskip("playwright.sync_api").TimeoutError


@pytest.fixture
def table(monkeypatch):
    """Seat 1 wins each game by its first duel, which is with seat 2."""

    def short_deal(seats, settings, *_, **__):
        draw = {seat: (f"{8 + seat}-green", "1-green") for seat in seats}
        return Deal(settings, draw | {1: ("7-green",), 2: ("7-purple", "2-green")}, first=1)

    monkeypatch.setattr(lobby, "deal", short_deal)
    with with_no_totem(rules=Settings(ending="first-out", **BRISK)) as table:
        yield table


def test_after_the_first_deal_nobody_touches_the_hosts_page(table, visit, screenshot):
    host = visit(table.url)
    url, phones = host.locator("#guests .address").inner_text(), {}

    def join(seat, name):
        phone = phones[seat] = visit(url, "phone")
        phone.get_by_label(f"Seat {seat}").check()
        phone.get_by_label("Your name").fill(name)
        button(phone, "Sit down").click()
        expect(phone.locator("#bar")).to_contain_text(name)

    def tap(seat, selector):
        with suppress(PlaywrightTimeout):  # the table has paused, and `insist` goes on
            phones[seat].locator(selector).tap(timeout=3000)

    def play():
        for seat in (1, 2):
            insist(
                table,
                lambda scene, seat=seat: to_flip(scene) == seat,
                partial(tap, seat, ".turn #flip"),
                lambda scene, seat=seat: scene.seats[seat - 1].face_up,
            )
        grab = partial(tap, 1, "#stage")
        insist(table, lambda scene: scene.on_duty, grab, lambda scene: scene.phase == "result")
        for phone in phones.values():
            title(phone).to_have_text("Ana wins!")

    def all_play_again():
        *first, last = phones.values()
        for phone in first:
            button(phone, "Play again").click()
        expect(first[0].locator("#hint")).to_have_text(f"Waiting for {NAMES[4]}.")
        screenshot(first[0], "evening-waiting")
        assert table.scene.phase == "result"
        button(last, "Play again").click()
        until(lambda: table.scene.phase == "play")

    for seat, name in NAMES.items():
        join(seat, name)
    host.get_by_role("button", name="Deal").click()
    play()
    all_play_again()

    stops = []
    table.call(table.table.game_loop.attach, lambda scene, *_: stops.append(scene.pause_reason))
    for name in ("Menu", "Give up this seat", "Yes"):
        button(phones[3], name).click()
    until(lambda: table.scene.seats[2].left)
    assert "players" not in stops and table.scene.phase == "play"
    phones.pop(3).close()
    play()

    join(3, "Finn")
    phones = dict(sorted(phones.items()))
    all_play_again()
    phones[4].close()
    title(phones[2]).to_have_text("Waiting for a phone")
    phones[4] = visit(url, "phone")  # as a QR scanner's own browser, which remembers nothing
    phones[4].get_by_label("Seat 4").check()
    screenshot(phones[4], "evening-asking")
    button(phones[4], "Ask for this seat back").click()
    expect(phones[2].locator("#requests")).to_contain_text("Dev")
    screenshot(phones[2], "evening-request")
    button(phones[2], "Yes, let them in").click()
    expect(phones[4].locator("#bar")).to_contain_text("Dev")
    play()

    for name in ("End the evening", "Yes"):
        button(phones[2], name).click()
    title(phones[3]).to_have_text("Ana is the champion!")
    screenshot(phones[3], "evening-champion")
    # Ben is last in each game, and ahead only of Chloé, who left the second.
    points = {player.name: player.points for player in table.scene.score.players}
    assert points == {"Ana": 9, "Ben": 1, "Chloé": 1, "Dev": 4, "Finn": 1}
    phones[3].get_by_role("link", name="Records").click()
    expect(phones[3].locator("#players")).to_contain_text("Finn")

"""Four phones join by the QR's address and play a game to its end."""

import re

import pytest

from jstotem.config import wifi
from jstotem.controller.actions import Command
from jstotem.show.reading import to_flip
from tests.rigs.browser.steps import BRISK, NAMES, button, expect, insist, title, until
from tests.support.phones import beside_a_totem, with_no_totem

DRAW = {
    1: "7-green 5-green",
    2: "9-green 1-green 2-green",
    3: "11-green 3-green 4-green",
    4: "9-purple 5-purple 6-green",
}
GREEN = re.compile("green", re.IGNORECASE)
UPRIGHT, ON_ITS_SIDE = {"width": 390, "height": 720}, {"width": 760, "height": 350}


class Party:
    def __init__(self, table, visit, screenshot, kind):
        self.table, self._visit, self._screenshot, self._kind = table, visit, screenshot, kind
        self.host = visit(table.url)
        self.url = self.host.locator("#guests .address").inner_text()
        self.phones = {}

    def look(self, phone, name):
        for way, size in (("side", ON_ITS_SIDE), ("upright", UPRIGHT)):
            phone.set_viewport_size(size)
            assert phone.evaluate("document.body.scrollWidth") <= size["width"]
            self._screenshot(phone, f"phone-{self._kind}-{name}-{way}")

    def join(self, seat):
        phone = self.phones[seat] = self._visit(self.url, "phone")
        phone.get_by_label(f"Seat {seat}").check()
        phone.get_by_label("Your name").fill(NAMES[seat])
        if seat == 3:
            expect(phone.locator(".reserved")).to_have_count(2)
            self.look(phone, "join")
        button(phone, "Sit down").click()
        expect(phone.locator("#bar")).to_contain_text(NAMES[seat])

    def seat(self, seat):
        return self.table.scene.seats[seat - 1]

    def flip(self, seat, control):
        phone, left = self.phones[seat], self.seat(seat).draw

        def tap():
            expect(phone.locator("body.turn")).to_be_visible()
            phone.locator(control).tap()

        insist(
            self.table,
            lambda scene: to_flip(scene) == seat,
            tap,
            lambda _: self.seat(seat).draw < left,
        )

    def play(self, control, grab):
        for seat in NAMES:
            self.join(seat)
        self.look(self.phones[1], "lobby")
        self._screenshot(self.host, f"phone-{self._kind}-host")
        # A phone that a busy machine starves is not there until it is heard again.
        until(lambda: [s.name for s in self.table.scene.seats if s.joined] == [*NAMES.values()])
        self.table.deal(DRAW, names=NAMES, ending="first-out", **BRISK)
        ana, ben, chloe, _ = self.phones.values()
        expect(self.host.locator(".pad")).to_have_count(0)
        self.flip(1, control)
        ben.reload()
        self.flip(2, control)

        chloe.context.set_offline(True)
        title(ana).to_have_text("Waiting for a phone")
        self.look(ana, "waiting")
        title(chloe).to_have_text("Lost the table")
        chloe.context.set_offline(False)
        self.flip(3, control)
        self.flip(4, control)
        expect(ben.locator('[data-seat="2"] [role=img]')).to_have_attribute("aria-label", GREEN)
        self.look(ben, "duel")
        grab(2)
        assert (self.table.scene.call.kind, self.table.scene.call.seat) == ("duel", 2)
        self.look(ben, "call")
        self.flip(4, control)
        self.flip(1, control)
        grab(1)
        for phone in self.phones.values():
            expect(phone.locator("#standings li").first).to_contain_text("Ana")
        self.look(ana, "result")
        assert self.seat(3).draw + self.seat(3).face_up == 3  # being cut off cost her nothing


def test_with_no_totem_each_screen_is_the_totem(visit, screenshot):
    with with_no_totem() as table:
        party = Party(table, visit, screenshot, "table")

        def three_fingers_low(phone):
            box, cdp = phone.locator("#stage").bounding_box(), phone.context.new_cdp_session(phone)
            y = box["y"] + 0.85 * box["height"]
            fingers = [{"x": 100 + 60 * n, "y": y - 30 * n, "id": n} for n in range(3)]
            cdp.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
            cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        def grab(seat):
            phone = party.phones[seat]

            def do():
                expect(phone.locator("body")).to_have_attribute("data-phase", "play")
                three_fingers_low(phone)

            insist(table, lambda scene: scene.on_duty, do, lambda scene: scene.call)
            assert table.scene.call.cause.hands[0].fingers == 3
            assert (1, 2, 3) in [touch.rings for touch in table.scene.touches]

        party.play("#flip", grab)


def test_beside_a_totem_each_phone_is_a_pod(visit, screenshot, tmp_path):
    with beside_a_totem(tmp_path) as table:
        party = Party(table, visit, screenshot, "pod")

        def grab(seat):
            def touch():
                table.touch((3, 4, 5, 6), 400)

            insist(table, lambda scene: scene.on_duty, touch, lambda scene: scene.prompt)
            phone = party.phones[seat]
            expect(phone.locator("#question button").first).to_have_text("It was me")
            party.look(phone, "who")
            claim = phone.locator("#stage").tap
            insist(table, lambda scene: scene.prompt, claim, lambda scene: scene.call)

        party.play("#stage", grab)


@pytest.fixture
def party(visit, screenshot):
    with with_no_totem() as table:
        yield Party(table, visit, screenshot, "one")


def test_a_player_sits_out_and_the_host_frees_the_seat_and_renews_the_code(party, screenshot):
    party.join(1)
    phone, host = party.phones[1], party.host
    party.table.deal(DRAW, names=NAMES, **BRISK)
    expect(phone.locator("body")).to_have_attribute("data-phase", "play")
    button(phone, "Menu").click()
    party.look(phone, "menu")
    button(phone, "Sit out for a while").click()
    until(lambda: party.seat(1).away)
    party.look(phone, "away")
    button(phone, "I am back").click()
    until(lambda: not party.seat(1).away)

    party.table.act(Command("pause"))
    button(host, "Phones").click()
    screenshot(host, "phones-dialog")
    button(host, "Free the seat of Ana").click()
    expect(phone.get_by_text("The host has freed your seat.")).to_be_visible()
    button(host, "Renew the code").click()
    expect(phone.get_by_text("Scan the table's QR code")).to_be_visible()
    expect(host.locator("dialog .address")).not_to_have_text(party.url)

    host.evaluate("window.print = () => {}")
    button(host, "Print a card").click()
    host.emulate_media(media="print")
    expect(host.locator("#print .qr")).to_be_visible()
    expect(host.locator("#room")).to_be_hidden()
    screenshot(host, "phones-card")


def test_the_card_for_the_tables_own_wifi_has_both_codes(visit, screenshot, tmp_path, monkeypatch):
    monkeypatch.setattr(wifi, "FILE", tmp_path / "wifi.toml")
    monkeypatch.setattr(wifi, "ADDRESS", "127.0.0.74")
    wifi.FILE.write_text('name = "<b>Ours</b>"\npassphrase = "hjq2-x3dn-ucg6"')
    with beside_a_totem(tmp_path) as table:
        host = visit(table.url)
        host.evaluate("window.print = () => {}")
        button(host, "Phones").click()
        button(host, "Print a card for the table's own Wi-Fi").click()
        host.emulate_media(media="print")
        expect(host.locator("#print .qr")).to_have_count(2)
        expect(host.locator("#print")).to_contain_text(re.compile("<b>Ours</b>.*hjq2-x3dn-ucg6"))
        screenshot(host, "wifi-card", full_page=True)
        url = host.locator("#print p").inner_text()
        assert url.startswith("http://127.0.0.74:")
        expect(visit(url, "phone").get_by_label("Your name")).to_be_visible()


def test_without_wake_lock_a_video_keeps_the_screen_on(party):
    party.host.add_init_script("delete Navigator.prototype.wakeLock")
    for url in (party.table.url, party.url):
        party.host.goto(url)
        video = party.host.locator("#awake")
        until(lambda video=video: video.evaluate("v => !v.paused && v.videoWidth > 0"))

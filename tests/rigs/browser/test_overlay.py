"""The overlay, and the read-only address that opens it from the network."""

import io
from itertools import combinations

import pytest

from jstotem.config.schema import Web
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import BRISK, button, expect, overlap, title, until
from tests.support.duels import flip, four_fingers_to_three
from tests.support.manual import recipe
from tests.support.phones import NAME, with_no_totem

Image = pytest.importorskip("PIL.Image")
LAST_DUEL = {1: "7-green", 2: "7-purple 2-purple"}
BACKGROUNDS = {
    "light": "linear-gradient(120deg, #fff, #f3e7c9 50%, #bfe0ff)",
    "dark": "linear-gradient(120deg, #000, #0b1a14 50%, #1c1c2e)",
}


def open_overlay(visit, table, language="en"):
    address = recipe("The overlay", "text").strip().replace("http://localhost:8080/", table.url)
    return visit(address.replace("lang=en", f"lang={language}"), "tv", reduced_motion="reduce")


def look(page, screenshot, name):
    """No panel covers another or leaves the screen, and no text is under 28 px."""
    for kind, background in BACKGROUNDS.items():
        page.evaluate("to => document.documentElement.style.background = to", background)
        screenshot(page, f"overlay-{name}-{kind}")
    page.evaluate("document.documentElement.style.background = ''")
    panels = [each for each in page.locator(".panel").all() if each.is_visible()]
    assert not any(overlap(*pair) for pair in combinations(panels, 2))
    for box in (panel.bounding_box() for panel in panels):
        assert min(box["x"], box["y"], 1920 - box["x"] - box["width"]) >= 0
        assert box["y"] + box["height"] <= 1080
    sizes = page.locator("body *:visible").evaluate_all(
        """all => all.filter(each => [...each.childNodes].some(node => node.nodeType === 3))
            .map(each => parseFloat(getComputedStyle(each).fontSize))"""
    )
    assert min(sizes) >= 28


def test_the_manuals_overlay_shows_cards_a_call_its_photo_and_the_score(serve, visit, screenshot):
    table = serve(players=2, bots=0)
    page = open_overlay(visit, table)
    expect(page.locator("#players bdi")).to_have_text(["Seat 1", "Seat 2"])
    four_fingers_to_three(table, LAST_DUEL)
    expect(page.locator("#score li")).to_have_text(["1Ana1", "2Ben0"])
    expect(page.locator(".photo-won .photo-name")).to_have_text("Ana")
    look(page, screenshot, "result")

    four_fingers_to_three(table, {1: "7-green 1-green", 2: "7-purple 2-purple", 3: "9-yellow"})
    expect(page.locator("#caption h1")).to_contain_text("Ana wins")
    expect(page.locator("#players b")).to_have_text(["1", "3", "1"])
    look(page, screenshot, "tie")
    flip(table, 2)
    expect(page.locator('[data-seat="2"] .card[aria-label]')).to_be_visible()
    expect(page.locator("button:visible, input:visible, select, a")).to_have_count(0)
    picture = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    assert picture.getpixel((1100, 500))[3] <= 3  # alpha; a screen is kept awake by a faint video


def test_eight_long_names_and_eight_hands_fit(serve, visit, screenshot):
    table, seats = serve(players=8, bots=0), range(1, 9)
    page = open_overlay(visit, table, "de")
    names = ["Maximiliane-Alexandra II", "<b>Ben</b>", "Chloé", "محمد", "Eve", "Finn", "Gus", "Hal"]
    names = dict(zip(seats, names, strict=True))
    table.deal(
        {seat: f"{seat + 8}-green 7-green" for seat in seats} | {8: "fast-grab 7-green"},
        names=names,
        **BRISK,
    )
    for seat in seats:
        flip(table, seat)
    expect(page.locator("#players .card[aria-label]")).to_have_count(8)
    expect(page.locator('[data-seat="2"] bdi')).to_have_text("<b>Ben</b>")
    look(page, screenshot, "eight")
    table.move(*(Grip(seat, tuple(range(seat % 5 + 1))) for seat in seats))
    expect(page.locator(".photo-hand")).to_have_count(4)
    expect(page.locator(".photo-won")).to_have_count(1)
    look(page, screenshot, "eight-hands")


def test_the_host_copies_the_read_only_address_and_revokes_it(visit, screenshot):
    with with_no_totem() as table:
        host = visit(table.url, permissions=["clipboard-read"])
        button(host, "Phones").click()
        button(host, "Copy").first.click()
        address = host.evaluate("navigator.clipboard.readText()")
        screenshot(host, "sharing")
        without_key = visit(address.partition("?")[0], "tv")
        expect(without_key.locator("#caption")).to_contain_text("needs the read-only address")
        tv, whole_table = visit(address, "tv"), visit(address.replace("overlay", ""))
        expect(tv.locator("#caption")).to_contain_text("Who is playing?")
        expect(whole_table.get_by_text("Watching")).to_be_visible()

        button(host, "Revoke the read-only address").click()
        expect(tv.locator("#caption")).to_contain_text("needs the read-only address")
        title(whole_table).to_have_text("This table is private")
        field = host.get_by_label("For a TV or a stream")
        expect(field).not_to_have_value(address)
        expect(visit(field.input_value()).locator("#caption")).to_contain_text("Who is playing?")


def test_a_phone_that_has_scanned_the_code_can_open_every_page(visit):
    with with_no_totem() as table:
        invitation = table.call(lambda: table.table.page.seating.join_url)
        site = invitation.partition("seat#")[0]
        phone = visit(f"{site}records", "phone")
        expect(phone.get_by_text("This table is private")).to_be_visible()
        with phone.expect_response("**/api/key"):
            phone.goto(invitation)
        phone.goto(site)
        expect(phone.get_by_text("Watching")).to_be_visible()
        assert phone.goto(f"{site}api/records.json").json()["players"] == []
        assert phone.goto(f"{site}overlay").status == 200


def test_the_host_picks_another_network_for_the_qr_code(serve, visit):
    table = serve(web=Web(port=0, names=(NAME,)))
    table.table.game_loop.addresses = lambda: ["10.5.0.2:8080", "192.168.1.23:8080"]
    host = visit(table.url)
    button(host, "Phones").click()
    host.get_by_label("The network for phones").select_option("192.168.1.23:8080")
    expect(host.locator("#guests .address")).to_contain_text("192.168.1.23:8080/seat#")
    until(lambda: "192.168.1.23" in host.get_by_label("For a script").input_value())

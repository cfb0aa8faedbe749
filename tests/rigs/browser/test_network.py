"""The page on another device, and beside a real table."""

import pytest

from jstotem.config.schema import Leds, Web
from jstotem.controller.table_kind import TableKind
from jstotem.web.server import Page
from tests.rigs.browser.steps import button, deal, expect, pad, seat, title, until


def test_a_stranger_sees_nothing_until_it_is_paired_by_the_code(serve, visit, screenshot):
    # Chromium takes any name under .localhost to be this machine; the table does not.
    table = serve(web=Web(port=0, names=("table.localhost",)))
    phone = visit(table.url.replace("127.0.0.1", "table.localhost"), "phone")
    title(phone).to_have_text("This table is private")
    expect(phone.locator(".seat")).to_have_count(0)
    expect(button(phone, "Deal")).to_have_count(0)
    tv = visit(table.url)
    screenshot(phone, "private")
    button(phone, "Control the table from here").click()
    code = until(lambda: table.scene.banner).text
    expect(tv.locator("#hint")).to_contain_text(code)
    assert code not in phone.content()
    phone.get_by_label("Type the 6 digits").fill(f"{(int(code) + 1) % 10**6:06}")
    expect(phone.get_by_text("That is not the code")).to_be_visible()
    screenshot(phone, "pairing")
    phone.get_by_label("Type the 6 digits").fill(code)
    expect(button(phone, "Deal")).to_be_visible()
    until(lambda: not table.scene.banner)
    phone.reload()
    button(phone, "Deal").click()
    expect(pad(phone, 1, "grab")).to_be_visible()


@pytest.mark.parametrize("panel", [True, False])
def test_beside_a_real_table_the_page_has_no_flip_or_grab(
    serve, visit, screenshot, monkeypatch, panel
):
    monkeypatch.setattr(
        "jstotem.wiring.page.Page", lambda config, _, *rest: Page(config, TableKind.REAL, *rest)
    )
    table = serve(leds=Leds(panel=panel, strip=8 if panel else 1))
    tv = visit(table.url, "tv")
    deal(table, "7-green", "9-purple", "11-green", cards="virtual" if panel else "real")
    expect(tv.locator("body")).to_have_attribute("data-phase", "play")
    expect(seat(tv, 3).locator(".panel")).to_be_visible(visible=panel)
    expect(tv.locator(".pad, #grips *")).to_have_count(0)
    screenshot(tv, f"real-table-{'panels' if panel else 'plain'}")
    button(tv, "Pause").click()
    until(lambda: table.scene.phase == "paused")


def test_the_page_says_when_the_table_is_gone_and_finds_it_again(serve, visit):
    first = serve()
    page = visit(first.url)
    title(page).to_have_text("Ready to deal")
    first.call(first.table.game_loop.stop)
    title(page).to_have_text("Lost the table")
    expect(button(page, "Deal")).to_have_count(0)
    serve(web=Web(port=int(first.url.split(":")[-1].strip("/"))))
    expect(button(page, "Deal")).to_be_visible()


def test_a_fault_is_shown_until_it_is_fixed(serve, visit, screenshot):
    table = serve()
    page = visit(table.url)
    table.call(table.table.game_loop.report, "disk", "<b>No space left</b>")
    expect(page.locator("#faults")).to_contain_text("<b>No space left</b>")
    screenshot(page, "fault")
    table.call(table.table.game_loop.report, "disk", None)
    expect(page.locator("#faults li")).to_have_count(0)


@pytest.mark.parametrize("tags", ['["en-US@posix"]', '["en-", "", "C", "x"]', "undefined"])
def test_an_odd_language_tag_breaks_no_page(serve, visit, tags):
    table = serve()
    page = visit("about:blank")
    page.add_init_script(
        f'Object.defineProperty(Navigator.prototype, "languages", {{get: () => {tags}}})'
    )
    page.goto(table.url)
    expect(button(page, "Deal")).to_be_enabled()
    page.goto(f"{table.url}seat")
    expect(page.get_by_text("Scan the table's QR code")).to_be_visible()
    page.goto(f"{table.url}records")
    expect(page.get_by_role("heading", name="Records")).to_be_visible()

import csv
import json

import pytest
from playwright.sync_api import expect

from jstotem.config.schema import Config
from jstotem.storage.folder import load_recording
from jstotem.storage.paths import games_directory
from tests.support.duels import four_fingers_to_three, until
from tests.support.evening import ABANDONED, EVENING, SCENARIOS, THREE_PLAYERS, one_duel, save
from tests.support.records import duels, jstotem, values, wins
from tests.support.virtual import served

SCREENS = pytest.mark.parametrize("screen", ["phone", "tv"])


@pytest.fixture
def table():
    with served(players=2, bots=0) as table:
        yield table


@pytest.fixture
def games(table):
    return games_directory(Config())


def cells(page, section):
    page.locator(f"{section} tbody tr").first.wait_for()
    rows = page.locator(f"{section} tbody tr").all()
    return [row.locator("th, td").all_text_contents() for row in rows]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value


def test_an_open_page_keeps_up_and_the_game_can_be_downloaded_once_it_is_put_away(table, visit):
    page = visit(f"{table.url}records", "phone")
    expect(page.get_by_text("No games yet")).to_be_visible()

    four_fingers_to_three(table, {1: "7-green", 2: "7-purple 2-orange"})
    won = page.get_by_role("link", name="Won by Ana")
    expect(won).to_be_visible()
    assert cells(page, "#players") == [["Ana", "1", "1"], ["Ben", "0", "1"]]
    expect(page.locator("#games h3")).to_have_count(1)
    won.click()
    expect(page.locator(".photo figcaption")).to_have_text("Ana, 4 fingers to 3")
    expect(page.get_by_role("link", name="Download")).to_have_count(0)
    table.call(table.table.game_loop.change, table.table.game_loop.controller.put_away)
    saved = download(page, "Download")
    assert saved.suggested_filename == "jstotem-000001.jsonl"
    assert load_recording(saved.path()).recording.deal.draw[2] == ("7-purple", "2-orange")


@SCREENS
def test_an_evenings_records(table, games, visit, screenshot, screen):
    save(games, EVENING)
    page = visit(f"{table.url}records", screen)
    page.get_by_role("link", name="Compare all players").click()
    assert cells(page, "#totals") == [
        ["Ana", "1", "3", "2", "0", "0", "0", "0"],
        ["Ben", "1", "3", "0", "2", "1", "0", "1"],
        ["Cleo bot", "0", "1", "0", "0", "0", "1", "0"],
    ]
    assert cells(page, "#real-cards") == [
        ["Ana", "0", "1", "2", "0", "0"],
        ["Ben", "0", "1", "0", "1", "0"],
    ]
    ben = page.locator("#reactions figure", has_text="Ben")
    expect(ben.locator("b")).to_have_text(["420 ms", "320 ms"])
    expect(ben.locator("rect")).to_have_count(3)
    expect(ben.locator(".axis")).to_contain_text("1000 ms")
    assert fits(page)
    screenshot(page, f"records-{screen}", full_page=True)
    ben.get_by_role("link").click()
    assert cells(page, "#head-to-head")[0] == ["Ana", "0\u20132", "1\u20131"]
    expect(page.locator("#form circle")).to_have_count(1)
    expect(page.locator(".games li")).to_have_count(4)
    assert fits(page)


def test_a_name_is_put_right_and_a_game_deleted_and_both_are_undone(table, games, visit):
    save(games, [one_duel("Zeo"), one_duel("Zoe")])
    page = visit(f"{table.url}records#player/zeo", "phone")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("Zoe")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator("h1")).to_have_text("Zoe")
    page.get_by_role("link", name="Game 2").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".games b")).to_have_text(["Game 1"])
    page.get_by_role("button", name="Undo").evaluate("undo => { undo.click(); undo.click(); }")
    expect(page.locator(".games b")).to_have_text(["Game 2", "Game 1"])
    expect(page.get_by_role("status")).to_have_text("Undone: Game 2 was deleted.")
    page.goto(f"{table.url}records#changes")
    page.locator("#changes").get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Nothing has been changed")).to_be_visible()
    assert wins(games) == {"Zeo": 1, "Zoe": 1, "Ben": 0}


def test_a_game_is_found_by_its_title_and_moved_to_the_right_player(
    table, games, visit, screenshot
):
    save(games, [one_duel("Chloe"), one_duel("Finn")])
    page = visit(f"{table.url}records", "phone")
    page.get_by_role("searchbox").fill("Game 1")
    expect(page.locator(".games b")).to_have_text(["Game 1"])
    page.get_by_role("link", name="Game 1").click()
    page.get_by_role("button", name="Wrong player?").click()
    page.get_by_label("Played by").fill("finn")
    screenshot(page, "records-move")
    page.get_by_role("button", name="Move the game").click()
    expect(page.locator(".places")).to_contain_text("Finn")
    screenshot(page, "records-moved")
    assert wins(games) == {"Finn": 2, "Ben": 0}


def test_a_shared_link_does_not_change_the_readers_language(table, games, visit):
    save(games, [one_duel("")])
    sender = visit(f"{table.url}records#game/1")
    sender.get_by_label("Language").select_option("fr")
    expect(sender.locator(".places")).to_contain_text("Siège 1")
    reader = visit(sender.url, locale="de-DE")
    expect(reader.locator(".places")).to_contain_text("Sitz 1")
    reader.goto(f"{table.url}records?lang=it")
    expect(reader.locator("html")).to_have_attribute("lang", "it")
    later = reader.context.new_page()
    later.goto(f"{table.url}records#game/1")
    expect(later.locator(".places")).to_contain_text("Sitz 1")


def test_a_device_that_only_watches_is_offered_no_change(table, games, visit):
    save(games, [one_duel()])
    key = table.call(lambda: table.table.page._register.code("watch"))
    far = {"X-Forwarded-For": "192.0.2.7", "Authorization": f"Bearer {key}"}
    page = visit(f"{table.url}records#player/ana", extra_http_headers=far)
    expect(page.locator("#totals")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.request.post(f"{table.url}api/changes/delete", data={"game": "1"}).status == 403


def test_both_exports_and_the_backup_download(table, games, visit):
    save(games, EVENING)
    page = visit(f"{table.url}records#changes")
    with download(page, "Export CSV").path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["duels_won"] for row in csv.DictReader(file)] == ["2", "0", "0"]
    assert json.loads(download(page, "Export JSON").path().read_bytes())["games"] == 4
    with page.expect_download() as backup:
        page.get_by_role("button", name="Download a backup").click()
    jstotem("restore", backup.value.path(), "--dir", games.parent / "new")
    assert values(games.parent / "new") == values(games)


@SCREENS
def test_a_game_is_stepped_through_call_by_call(table, games, visit, screenshot, screen):
    save(games, [THREE_PLAYERS])
    page = visit(f"{table.url}records", screen, reduced_motion="reduce")
    page.get_by_role("link", name="Won by Ben").click()
    told = page.locator(".told")
    expect(told).to_contain_text("Ana wins")
    expect(page.locator(".seats li", has_text="Ben")).to_contain_text("takes 2")
    expect(page.get_by_role("button", name="Previous")).to_be_disabled()
    assert fits(page)
    screenshot(page, f"review-{screen}", full_page=True)

    page.get_by_role("button", name="Next").click()
    expect(page.locator(".penalised")).to_contain_text("Cleo")
    expect(page.locator(".photo")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(page.locator(".position")).to_contain_text("Call 3 of 3")
    expect(page.get_by_role("img", name="FAST GRAB")).to_be_visible()
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    page.go_back()
    expect(page.locator("#players")).to_be_visible()


def test_color_blind_cards_are_drawn_and_remembered(table, games, visit):
    save(games, [THREE_PLAYERS])
    page = visit(f"{table.url}records#game/000001")

    def face():
        return page.get_by_role("img", name="green burst").evaluate("card => card.toDataURL()")

    plain = face()
    page.get_by_label("Color-blind cards").check()
    until(lambda: face() != plain)
    page.reload()
    assert face() != plain


@SCREENS
def test_eight_long_names_fit(table, games, visit, screenshot, screen):
    deal, inputs = (SCENARIOS / "whole-game-8.jsonl").read_bytes().split(b"\n", 1)
    header = json.loads(deal)
    header["names"] = {seat: "W" * 23 + seat[-1] for seat in header["draw"]}
    save(games, [json.dumps(header).encode() + b"\n" + inputs])
    page = visit(f"{table.url}records", screen)
    assert len(cells(page, "#players")) == (5 if screen == "phone" else 8)
    assert fits(page)
    screenshot(page, f"records-long-{screen}", full_page=True)
    page.get_by_role("link", name="Won by").click()
    expect(page.locator(".seats li")).to_have_count(8)
    assert fits(page)


def test_a_name_is_only_ever_text(table, games, visit):
    name = "<img src=x>{name}$&"
    save(games, [one_duel(name)])
    page = visit(f"{table.url}records")
    assert cells(page, "#players")[0][0] == name
    expect(page.locator("img")).to_have_count(0)
    page.get_by_role("link", name=f"Won by {name}").click()
    expect(page.locator(".photo figcaption")).to_have_text(f"{name}, 4 fingers to 3")
    expect(page.locator("img")).to_have_count(0)


def test_back_returns_to_the_same_search_and_the_same_place(table, games, visit):
    save(games, [*duels(40), one_duel("Cleo", "Dan")])
    page = visit(f"{table.url}records", "phone")
    page.get_by_role("searchbox").fill("an, be")
    expect(page.locator("#games h2")).to_have_text("Games (40)")
    page.get_by_role("button", name="Older games").click()
    expect(page.locator(".games b")).to_have_text([f"Game {n}" for n in range(40, 4, -1)])
    # Playwright may scroll more than once before it clicks.
    page.evaluate("addEventListener('click', () => { window.place = scrollY }, { once: true })")
    page.get_by_role("link", name="Game 10 ").click()
    expect(page.locator(".stepper")).to_be_visible()
    place = page.evaluate("place")
    page.get_by_role("link", name="Back").click()
    until(lambda: page.evaluate("scrollY") == place > 1000)
    expect(page.get_by_role("searchbox")).to_have_value("an, be")


def test_what_cannot_be_shown_is_explained(table, games, visit):
    save(games, [b"{}\n", ABANDONED.replace(b'"end"', b'"wait"')])
    page = visit(f"{table.url}records")
    expect(page.locator("#problems")).to_contain_text("000001.jsonl, line 1")
    expect(page.locator(".games a[href]")).to_have_count(0)
    for game, why in (("000002", "still on"), ("000003", "no game 000003")):
        page.goto(f"{table.url}records#game/{game}")
        expect(page.get_by_role("alert")).to_contain_text(why)
    page.context.set_offline(True)
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")

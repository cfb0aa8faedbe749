import pytest
from playwright.sync_api import expect

from jstotem.config.schema import Config
from jstotem.storage.paths import games_directory
from tests.support.deals import DUEL
from tests.support.duels import four_fingers_to_three
from tests.support.evening import THREE_PLAYERS, flip, game, line, save, touch
from tests.support.virtual import served

SCREENS = pytest.mark.parametrize("screen", ["phone", "tv"])


@pytest.fixture
def table():
    with served(players=2, bots=0) as table:
        yield table


@pytest.fixture
def first_call(table, visit):
    def open_review(data, screen="desktop", **options):
        save(games_directory(Config()), [data])
        page = visit(f"{table.url}records#game/000001", screen, **options)
        page.locator(".photo").wait_for()
        return page

    return open_review


def held_rings(page):
    return page.locator(".photo-hand").evaluate_all(
        """hands => hands.map(hand => [...hand.querySelectorAll(".photo-ring")]
            .flatMap((ring, n) => ring.matches(".photo-held") ? [n] : []))"""
    )


def within_screen(page):
    return page.locator(".photo, .photo-hand, .photo-hand > *").evaluate_all(
        "(parts, width) => parts.every(part => part.getBoundingClientRect().right <= width)",
        page.viewport_size["width"],
    )


@SCREENS
def test_the_game_page_shows_it_after_a_contested_call(table, visit, screenshot, screen):
    page = visit(table.url, screen)
    four_fingers_to_three(table, DUEL)
    expect(page.locator(".photo-judged figcaption")).to_have_text("Ana, 4 fingers to 3")
    expect(page.locator(".photo-won .photo-name")).to_have_text("Ana")
    expect(page.locator(".photo-margin")).to_contain_text(["within", "within"])
    assert sorted(held_rings(page)) == [[0, 1, 2], [5, 6, 7, 8]]
    assert within_screen(page)
    screenshot(page, f"photo-{screen}")


def test_dragging_along_the_strip_shows_the_fingers_closing(first_call):
    page = first_call(THREE_PLAYERS)
    for position, clock, rings in (
        (0, "0\xa0ms", [[], []]),
        (20, "7\xa0ms", [[4], []]),
        (40, "25\xa0ms", [[3, 4, 5], [0, 1]]),
        (100, "80\xa0ms", [[3, 4, 5, 6], [0, 1, 2]]),
    ):
        page.locator(".photo input").fill(str(position))
        assert (page.locator(".photo-clock").text_content(), held_rings(page)) == (clock, rings)
    expect(page.locator(".photo-margin")).to_have_text(["first", "+20 ms"])
    expect(page.locator(".photo-landed")).to_have_text(["at 400 ms", "at 420 ms"])


def test_with_reduced_motion_it_plays_only_when_asked(first_call):
    page = first_call(THREE_PLAYERS, reduced_motion="reduce")
    assert held_rings(page) == [[3, 4, 5, 6], [0, 1, 2]]
    again = page.get_by_role("button", name="Play it again")
    assert again.evaluate("b => (b.click(), document.querySelectorAll('.photo-held').length)") == 0
    expect(page.locator(".photo-judged .photo-held")).to_have_count(7)


@SCREENS
def test_eight_hands_fit(first_call, screenshot, screen):
    landings = [touch(1400 + 7 * seat, seat, *range(seat % 5 + 1)) for seat in range(1, 9)]
    draw = {seat: ["fast-grab", "1-green"] for seat in range(1, 9)}
    data = game(flip(1000, 1), *landings, line(3000, "end"), draw=draw)
    page = first_call(data, screen, reduced_motion="reduce")
    expect(page.locator(".photo-won .photo-name")).to_have_text("Seat 4")
    expect(page.locator(".photo-late .photo-count")).to_have_text(["too late"] * 2)
    assert within_screen(page)
    screenshot(page, f"photo-eight-{screen}", full_page=True)

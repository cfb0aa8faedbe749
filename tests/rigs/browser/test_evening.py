"""An evening on the page: the score, people who come and go, and a named winner."""

from jstotem.controller.actions import Command
from tests.rigs.browser.steps import (
    BRISK,
    NAMES,
    button,
    deal,
    expect,
    flip,
    pad,
    seat,
    title,
    until,
)


def test_the_score_runs_on_to_a_champion(serve, visit, screenshot):
    table = serve()
    page = visit(table.url, "phone")
    for games in (1, 2):
        table.deal({1: "7-green", 2: "7-purple", 3: "1-green 2-green"}, names=NAMES, **BRISK)
        flip(page, 1)
        flip(page, 2)
        page.wait_for_timeout(150)  # any sooner is a false start, and no reaction time
        pad(page, 1, "grab").tap()
        expect(page.locator("#score")).to_contain_text(f"After {games} game")
    expect(page.locator("#score tbody tr").first).to_have_text("1Ana24")
    expect(page.locator("#summary")).to_contain_text("Fastest hand: Ana")
    expect(pad(page, 1, "grab")).to_have_count(0)
    screenshot(page, "score-phone")
    button(page, "End the evening").click()
    button(page, "Yes").click()
    title(page).to_have_text("Ana is the champion!")
    expect(page.locator("#score tbody tr").first).to_be_in_viewport()
    screenshot(page, "champion-phone")
    button(page, "Back to the lobby").click()
    expect(button(page, "Deal")).to_be_visible()
    expect(page.locator("#score")).to_be_empty()


def test_someone_sits_out_and_comes_back_and_a_latecomer_is_put_down(serve, visit, screenshot):
    table = serve(players=3, bots=0)
    page = visit(table.url)
    deal(table, "7-green", "9-purple", "11-green")
    button(page, "Pause").click()
    page.get_by_text("Someone comes or goes").click()
    button(page, "Ana sits out").click()
    button(page, "Add a player to the next deal").click()
    page.get_by_label("Name", exact=True).fill("Eve")
    page.get_by_label("Name", exact=True).press("Enter")
    button(page, "Done").click()
    expect(button(page, "Eve is in the next deal")).to_be_visible()
    expect(seat(page, 1)).to_contain_text("Sitting out")
    screenshot(page, "sitting-out")
    button(page, "Play on").click()
    flip(page, 2, "o")
    flip(page, 3, "t")
    button(page, "Ana is back").click()
    flip(page, 1, "q")
    for name in ("pause", "lobby", "deal"):
        table.act(Command(name))
    expect(seat(page, 4).locator(".name")).to_have_text("Eve")


def test_the_players_name_the_winner_of_a_game_with_real_cards(serve, visit, screenshot):
    table = serve()
    page = visit(table.url, "phone")
    table.deal({1: "", 2: ""}, cards="real", names=NAMES, **BRISK)
    until(lambda: table.scene.on_duty)
    pad(page, 2, "grab").tap()
    title(page).to_contain_text("Ben")
    screenshot(page, "real-call-phone")
    for name in ("Name the winner", "Ana has won"):
        button(page, name).click()
    title(page).to_have_text("Ana wins!")
    expect(page.locator("#summary")).to_contain_text("Grabs won: Ben 1.")
    screenshot(page, "real-result-phone")


def test_a_name_keeps_its_head_start_and_two_seats_may_share_one(serve, visit):
    table = serve(players=2, bots=0)
    page = visit(table.url)

    def type_name(name):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Name", exact=True).press("Enter")

    seat(page, 1).get_by_role("button").click()
    page.get_by_label("Head start").fill("50")
    for name in ("Smm", "Sam"):
        type_name(name)
        expect(seat(page, 1).locator(".name")).to_have_text(name)
        expect(page.get_by_label("Head start")).to_have_value("50")
    button(page, "Done").click()
    seat(page, 2).get_by_role("button").click()
    type_name("Sam")
    expect(seat(page, 2).locator(".name")).to_contain_text("Sam")
    expect(seat(page, 1).locator(".name")).to_contain_text("Sam")
    assert [each.handicap for each in table.scene.seats[:2]] == [50, 0]

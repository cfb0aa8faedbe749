"""Typing a name, on the table's page and on a phone."""

from jstotem.config.schema import Config
from jstotem.storage.paths import games_directory
from tests.rigs.browser.steps import button, expect, seat, until
from tests.support.evening import one_duel, save
from tests.support.phones import with_no_totem
from tests.support.records import jstotem, wins


def played_before(*games):
    folder = save(games_directory(Config()), games)
    jstotem("stats", folder)
    return folder


def test_the_table_asks_whether_a_name_is_known_a_correction_or_new(serve, visit, screenshot):
    games = played_before(one_duel("Cy", "O'Brien"))
    table = serve()
    page = visit(table.url, "phone")
    name = page.get_by_label("Name", exact=True)

    def type_at(number, typed):
        seat(page, number).get_by_role("button").click()
        name.click()
        expect(page.locator("datalist option")).to_have_count(2)
        name.fill(typed)

    type_at(1, "cy")
    expect(button(page, "The Cy who has played here before")).to_be_visible()
    button(page, "Done").click()
    expect(seat(page, 1).locator(".name")).to_have_text("Cy")
    type_at(1, "Cyril")
    screenshot(page, "names-question")
    button(page, "The same person as Cy: correct the name").click()
    button(page, "Done").click()
    until(lambda: wins(games) == {"Cyril": 1, "O'Brien": 0})
    type_at(5, "O\N{RIGHT SINGLE QUOTATION MARK}Brien")
    button(page, "Another O'Brien").click()
    expect(seat(page, 5).locator(".name")).to_contain_text("Brien 2")


def test_a_phone_says_which_sam_it_is_and_remembers_it(visit, screenshot):
    played_before(one_duel("Sam"))
    with with_no_totem() as table:
        url = visit(table.url).locator("#guests .address").inner_text()
        phone = visit(url, "phone")
        phone.get_by_label("Your name").fill("Eve")
        expect(phone.get_by_text("New here")).to_be_visible()
        phone.get_by_label("Your name").fill("Sam")
        expect(phone.get_by_label("The Sam who has played here before")).to_be_checked()
        screenshot(phone, "names-door")
        phone.get_by_label("Another Sam").check()
        button(phone, "Sit down").dblclick()
        expect(phone.locator("#bar")).to_contain_text("Sam 2")
        expect(phone.locator("#toast")).to_be_empty()
        until(lambda: "Sam 2" in phone.evaluate("JSON.stringify({ ...localStorage })"))

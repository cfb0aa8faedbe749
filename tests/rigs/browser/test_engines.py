"""In Firefox and in WebKit, a phone joins by the QR's address and wins a duel."""

import pytest

from jstotem.show.reading import to_flip
from jstotem.web.moves import Press
from tests.rigs.browser.engines import firefox, webkit
from tests.rigs.browser.steps import deal, insist, until
from tests.support.phones import with_no_totem


def flip(table, seat, press):
    insist(table, lambda it: to_flip(it) == seat, press, lambda it: it.seats[seat - 1].face_up)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_phone_joins_and_wins_a_duel(engine, tmp_path):
    with with_no_totem() as table, engine(tmp_path) as tab:
        tab.open(table.url)
        tab.find("#guests .qr")
        address = tab.text("#guests .address")
        assert tab.run("return window.problems") == []

        tab.open(address)
        tab.click("#door input[type=text]")
        tab.type("Ana")
        tab.click("#door .button.main")
        until(lambda: "Ana" in tab.text("#bar"))

        deal(table, "7-green", "7-purple")
        flip(table, 1, lambda: tab.click(".turn #flip"))
        flip(table, 2, lambda: table.move(Press(2, True), Press(2, False)))
        tab.find('#cards [data-seat="2"] [aria-label*=purple] svg')
        insist(table, lambda it: it.on_duty, lambda: tab.click("#stage"), lambda it: it.call)
        assert (table.scene.call.kind, table.scene.call.seat) == ("duel", 1)
        until(lambda: "win" in tab.text("#title"))
        assert tab.run("return window.problems") == []

        tab.open(f"{table.url}records")
        tab.find("main h1")

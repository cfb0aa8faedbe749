import termios

import pytest

from jstotem.doctor import terminal


@pytest.fixture
def screens(monkeypatch):
    """What rich is given to draw, as lists of rows."""
    looks = []
    real = terminal.Live

    def spy(**options):
        looks.append(options["get_renderable"])
        return real(**options)

    monkeypatch.setattr(terminal, "Live", spy)
    return lambda: looks[0]().plain.split("\n")


def test_the_view_follows_the_table_and_fits_the_screen(bench, screens):
    seen = []
    before = termios.tcgetattr(bench._keyboard)
    bench.at(3, bench.type, "\n")
    bench.at(4, lambda: seen.append(screens()))
    bench.switch(5, 4, True)
    bench.at(5.5, lambda: seen.append(screens()))
    bench.at(25, lambda: seen.append(screens()))
    bench.at(26, bench.type, "q")
    assert bench.run(attended=True)
    assert ["DOWN" in screen[5] for screen in seen] == [False, True, True]
    assert all(len(screen) == 24 and max(map(len, screen)) <= 80 for screen in seen)
    assert "drift -," in seen[0][1]
    assert 70 <= int(seen[2][1].split("drift ")[1].split()[0]) <= 80
    assert termios.tcgetattr(bench._keyboard) == before


def test_hints_that_do_not_fit_are_a_key_away_and_stay_after_quitting(bench, screens):
    seen = []
    bench.at(3, bench.type, "\n")
    bench.at(4, bench.totem.states.update, {0: 2, 1: 3, 2: 4})
    for at in (5, 6, 7):
        bench.at(at, lambda: seen.append("\n".join(screens())))
        bench.at(at + 0.1, bench.type, "h")
    bench.at(8, bench.type, "q")
    assert not bench.run(attended=True)
    assert "h more: 3 hints" in seen[0]
    assert [screen.count("FAULT") for screen in seen] == [2, 3, 2]
    assert bench.printed.split("as you left it")[1].count("FAULT") == 3


def test_the_hub_may_be_plugged_in_later(bench):
    bench.peer.unplug()
    bench.at(3, bench.type, "\n")
    bench.at(4, bench.peer.plug_in)
    bench.at(8, bench.type, "q")
    assert bench.run(attended=True)
    assert "Faults: port." in bench.said and "no fault as you left it" in bench.said

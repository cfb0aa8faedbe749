"""`jstotem.rules`, as docs/python.md offers it."""

import inspect
import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from jstotem import rules
from jstotem.rules import Deal, Recording, Settings, engine
from jstotem.rules import inputs as do
from jstotem.rules.replay import replay
from tests.support.programs import ROOT

DEAL = Deal(Settings(), {1: ("7-green", "1-green"), 2: ("7-purple", "2-green")}, first=1)
GAME = engine.step(engine.start(DEAL), do.Flip(1000, 1))
RECORDINGS = sorted(
    [*ROOT.glob("tests/scenarios/*.jsonl"), *ROOT.glob("tests/released/**/*.jsonl")]
)


def python(code, folder=ROOT):
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}"]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_manuals_example_prints_what_the_manual_says(tmp_path):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    code, printed = re.findall(r"^```\w+\n(.*?)^```", page, re.M | re.S)
    assert python(code, tmp_path) == printed
    command = "from jstotem.cli import main; main(['replay', 'duel.jsonl', '--json'])"
    calls = json.loads(python(command, tmp_path))["calls"]
    assert calls == [{"call": "duel", "seat": 2, "by": "first"}]


def test_every_public_name_is_in_the_manual_and_documents_itself():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    for name in rules.__all__:
        assert re.search(rf"[`.]{name}\b", page) and getattr(rules, name).__doc__, name
        assert name in dir(rules)
    for kind in (rules.events.Event, *rules.events.Event.__subclasses__(), rules.View):
        assert kind.__doc__
        assert re.findall(r"^    \w+: [^#\n]*$", inspect.getsource(kind), re.M) == []


def test_no_public_name_hides_a_module():
    modules = {path.stem for path in (ROOT / "jstotem/rules").glob("*.py")}
    assert modules.intersection(rules.__all__) == {"events", "inputs"}


def test_one_module_of_the_rules_loads_without_the_rest():
    loaded = python("from jstotem.rules import cards; print(*sys.modules)").split()
    assert [name for name in loaded if name.startswith("jstotem.rules.")] == ["jstotem.rules.cards"]


def test_every_kept_recording_goes_through_as_it_does_at_the_table():
    assert len(RECORDINGS) > 50
    for path in RECORDINGS:
        recording = rules.read_recording(path.read_bytes().rpartition(b"\n")[0])
        game = rules.start(recording.deal)
        for move in recording.inputs:
            game = rules.step(game, move)
        assert game == replay(recording)[0], path
        if recording.deal.format > 1:
            assert rules.read_recording(rules.write_recording(recording)) == recording, path


def test_a_game_of_format_1_is_written_in_format_2_unless_that_would_change_it():
    every = (rules.read_recording(path.read_bytes().rpartition(b"\n")[0]) for path in RECORDINGS)
    written, changed = 0, []
    for old in (each for each in every if each.deal.format == 1):
        new = replace(old, deal=replace(old.deal, format=2))
        if replay(new)[1] == replay(old)[1]:
            assert rules.read_recording(rules.write_recording(old)) == new
            written += 1
        else:
            changed.append(old.deal.settings.cards)
            with refused("format 2 would change this game"):
                rules.write_recording(old)
    assert written and set(changed) == {"real"}


def test_a_seed_decides_the_deal():
    deal = rules.deal_cards(range(1, 5), {"ending": "first-out"}, seed=0)
    assert deal == rules.deal_cards({4, 3, 2, 1}, Settings(ending="first-out"), seed=0)
    assert rules.deal_cards([1, 2]) != rules.deal_cards([1, 2])
    assert rules.look(rules.start(deal)).draw == dict.fromkeys(range(1, 5), 20)


def test_lists_and_capitals_give_the_same_game():
    loose = Deal(Settings(), {1: ["7-Green", "1-green"], 2: [" 7-purple", "2-GREEN"]}, 1, [])
    assert rules.start(loose) == engine.start(DEAL)
    rings = [3, 4]
    game = rules.step(GAME, do.Touch(2000, 1, rings))
    rings.clear()
    assert game == engine.step(GAME, do.Touch(2000, 1, (3, 4)))


def test_a_move_against_the_rules_is_refereed_and_not_an_error():
    assert rules.step(GAME, do.Flip(2000, 1)).happened[0].why == "out-of-turn"
    assert rules.step(GAME, do.Answer(2000, 1, "duel")).happened == ()
    assert not rules.look(rules.step(GAME, do.Touch(2000, 9, (1,)))).at_rest


def refused(message):
    return pytest.raises(ValueError, match=re.escape(message))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (Settings(ending="frist-out"), "ending: must be one of first-out, last-two, not 'frist"),
        (Settings(cards=None), "settings.cards: must be one of real, virtual, not None"),
        (Settings(hold_ms="80"), "settings.hold_ms: must be a number from 0 to 86400000, not '80'"),
        (Settings(grace_ms=-1), "settings.grace_ms: must be a number"),
        (Settings(stall_ms=float("nan")), "settings.stall_ms: must be a number"),
        (Settings(fall_ms=True), "settings.fall_ms: must be a number"),
        ({"hodl_ms": 50}, "settings.hodl_ms: no such key; did you mean hold_ms?"),
        ({1: 50}, "settings.1: no such key"),
        ({"tie_ms": 99}, "settings.tie_ms (99) must be at most hold_ms (80)"),
        ("first-out", "settings: must be a Settings"),
    ],
    ids=range(10),
)
def test_bad_settings(given, message):
    with refused(message):
        rules.deal_cards([1, 2], given)
    with refused(message):
        rules.start(replace(DEAL, settings=given))


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        (4, "seats: must be a list, each a whole number from 0 to 9999, not 4"),
        ("12", "not '12'"),
        (["Ann", "Ben"], "not ['Ann', 'Ben']"),
        ([-1, 1], "not [-1, 1]"),
        ([1], "2 to 80 different seats, not 1"),
        (range(10**12), "seats: a game has at most 80"),
        ([1, 2, 1], "not one seat twice"),
    ],
    ids=range(7),
)
def test_bad_seats(seats, message):
    with refused(message):
        rules.deal_cards(seats)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"draw": {1: ("banana",), 2: ("7-green",)}}, "draw.1: 'banana' is not a card"),
        ({"pot": ("19-green",)}, "pot: '19-green' is not a card"),
        ({"pot": ("7\N{EN DASH}green",)}, "U+2013 EN DASH"),
        ({"pot": "7-green"}, "Deal.pot: must be a list"),
        ({"draw": {1: (), 2: ("7-green",)}}, "draw.1: every seat needs at least one card"),
        ({"draw": {1: ("7-green",)}}, "`draw` needs 2 to 80 seats, not 1"),
        ({"draw": {"1": ("7-green",), "2": ("7-green",)}}, "Deal.draw: must be a dict, each key"),
        ({"first": 3}, "`first` is seat 3, which is not in `draw`"),
        ({"format": 4}, "Deal.format: must be a whole number from 1 to 3, not 4"),
        ({"settings": Settings(cards="real")}, "with real cards the piles"),
    ],
    ids=range(10),
)
def test_a_bad_deal(changes, message):
    with refused(message):
        rules.start(replace(DEAL, **changes))
    with refused(message):
        rules.write_recording(Recording(replace(DEAL, **changes)))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("flip", "an input must be made from jstotem.rules.inputs, not 'flip'"),
        (do.Flip(999, 2), "Flip.at: time goes back from 1000 to 999 microseconds"),
        (do.Flip(1500.5, 2), "Flip.at: must be a whole number"),
        (do.Wait(10**20), "Wait.at: must be a whole number from 0 to"),
        (do.Flip(2000, 0), "Flip.seat: must be one of 1, 2, not 0"),
        (do.Flip(2000, None), "Flip.seat: must be a whole number"),
        (do.Flip(2000, True), "not True"),
        (do.Leave(2000, "1"), "Leave.seat: must be a whole number from 0 to 9999, not '1'"),
        (do.Finish(2000, 3), "Finish.seat: must be one of 1, 2, not 3"),
        (do.Touch(2000, 1, (10,)), "Touch.rings: must be a list, each a whole number from 0 to 9"),
        (do.Touch(2000, 1, 3), "Touch.rings: must be a list"),
        (do.Touch(2000, 1, (3,), fingers=0), "Touch.fingers: must be a whole number from 1 to 5"),
        (do.Touch(2000, 1, (3,), hand=1), "only for a touch by no known `seat`"),
        (do.Touch(2000, 1, (3,), landed=2001), "`landed` is later than the touch"),
        (do.Touch(2000, 1, (3,), lifted=(2,)), "`lifted` has seat 2, which is not in `off_plate`"),
        (do.Tilt(2000, "no"), "Tilt.tilted: must be true or false, not 'no'"),
        (do.Answer(2000, 1, "dual"), "Answer.choice: must be one of arrow, duel, not 'dual'"),
        (do.Answer(2000, 1, share={2: -1}), "each value a whole number from 0 up, not {2: -1}"),
        (do.Propose(2000, 1, "duel", {}), "never both"),
    ],
    ids=range(19),
)
def test_a_bad_input(move, message):
    with refused(message):
        rules.step(GAME, move)
    with refused(message) as error:
        rules.write_recording(Recording(DEAL, [do.Flip(1000, 1), move]))
    assert str(error.value).startswith("inputs[1]: ")


def test_an_old_game_takes_no_newer_input():
    with refused("SitOut: not in a game of format 1"):
        rules.step(rules.start(replace(DEAL, format=1)), do.SitOut(0, 1))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (rules.start, [GAME], "deal: must be a Deal, not Game"),
        (rules.step, [DEAL, do.Wait(0)], "game: must be a Game, from start or step, not Deal"),
        (rules.look, [None], "game: must be a Game"),
        (rules.read_recording, ["duel.jsonl"], "as from Path.read_bytes, not str"),
        (rules.read_recording, [b'{"jstotem": 2, "pot": ["banana"]}'], "line 1: pot: 'banana'"),
        (lambda size: rules.read_recording(bytes(size)), [2**26 + 1], "larger than 64 MiB"),
        (rules.write_recording, [GAME], "must be a Recording, not Game"),
        (rules.write_recording, [Recording(DEAL, None)], "Recording.inputs: must be a list"),
        (rules.write_recording, [Recording(DEAL, names=["Ann"])], "names: must be a dict"),
        (rules.write_recording, [Recording(DEAL, date="Friday")], "`date` is 'Friday'"),
    ],
    ids=range(10),
)
def test_the_wrong_thing_altogether(function, arguments, message):
    with refused(message):
        function(*arguments)


def test_a_torn_recording_keeps_its_whole_lines_and_warns():
    data = rules.write_recording(Recording(DEAL, [do.Flip(0, 1), do.Wait(5)]))
    with pytest.warns(UserWarning, match="line 3: cut short"):
        assert rules.read_recording(data[:-5]).inputs == [do.Flip(0, 1)]


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 12) | st.integers() | st.floats() | st.text("1é"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.integers(-1, 3), inner),
    max_leaves=3,
)
GOOD = [do.Touch(2000, None, (1,)), do.Answer(2000, 1), do.Show(2000, 3000), do.Tilt(2000, True)]
FIELDS = [(move, name) for move in GOOD for name in move.__struct_fields__]


@given(st.sampled_from(FIELDS), ANYTHING)
@settings(max_examples=400)
def test_any_value_in_any_field_is_refused_by_name_or_can_be_recorded(field, value):
    move, name = field
    move = replace(move, **{name: value})
    try:
        game = rules.step(GAME, move)
    except ValueError as error:
        assert f".{name}:" in str(error) or f"`{name}`" in str(error)
    else:
        data = rules.write_recording(Recording(DEAL, [do.Flip(1000, 1), move]))
        assert replay(rules.read_recording(data))[0] == game

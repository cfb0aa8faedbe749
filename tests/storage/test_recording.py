import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from jstotem.cli import main
from jstotem.errors import UserError
from jstotem.rules.recording import parse
from jstotem.rules.replay import replay

CLEAN = (Path(__file__).parents[1] / "scenarios" / "arrow-and-duel-choose-arrow.jsonl").read_text()
DEAL = '{"jstotem": 1, "draw": {"1": ["7-green"], "2": ["7-purple"]}}\n'


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        ("\n" + CLEAN.replace("\n", " \n\t\n")).encode(),
        CLEAN.rstrip().encode(),
        CLEAN.replace("-green", "-Green").replace('"flip"', '"FLIP"').encode(),
        CLEAN.replace('"arrow"', '"Arrow"').replace("{}", '{"ending": "LAST-TWO"}').encode(),
        CLEAN.replace('"type"', '"note": "a key from the future", "type"').encode(),
    ],
    ids=range(9),
)
def test_as_people_save_it(data):
    assert parse(data, "saved") == parse(CLEAN.encode(), "clean")


def test_times_are_exact_microseconds():
    data = DEAL + '{"t": 1234567.891, "type": "wait"}'
    assert parse(data.encode(), "game").recording.inputs[0].at == 1_234_567_891


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ('{"t": 0, "type": "wait"}', "line 1: a recording starts with the deal"),
        (DEAL[:30], "line 1: not one whole JSON object"),
        (DEAL.replace('m": 1', 'm": 4'), "line 1: `jstotem` is format 4"),
        (DEAL.replace("7-green", "19-green"), "line 1: draw.1: '19-green' is not a card"),
        (DEAL.replace('"7-green"', ""), "line 1: draw.1: every seat needs"),
        (DEAL.replace(', "2": ["7-purple"]', ""), "line 1: `draw` needs 2 to 80 seats"),
        (DEAL.replace('"draw"', '"first": 3, "draw"'), "line 1: `first` is seat 3"),
        (DEAL.replace('"draw"', '"rules": {"hold": 3}, "draw"'), "did you mean hold_ms?"),
        (DEAL.replace('"draw"', '"rules": {"tie_ms": 99}, "draw"'), "line 1: rules.tie_ms"),
        (DEAL + '\n{"t": 1, "type": "flpi"}', "line 3: no such type as 'flpi'; did you mean flip?"),
        (DEAL + '{"t": 1, "type": "flip"}', "line 2: `seat` must be a number"),
        (DEAL + '{"t": 1, "type": "flip", "seat": true}', "line 2: Expected `int | null`"),
        (DEAL + '{"t": 1, "type": "touch", "rings": []}', "line 2: a touch needs"),
        (DEAL + '{"t": 1, "type": "touch", "seat": 1, "rings": [10]}', "at `rings[0]`"),
        (DEAL + '{"t": 1, "type": "tilt"}', "line 2: a tilt needs"),
        (DEAL + '{"t": 1, "type": "answer", "seat": 1, "choice": "x"}', "duel or arrow"),
        (DEAL + '{"t": 1, "type": "answer", "seat": 1, "choice": "duel", "share": {}}', "both"),
        (DEAL + '{"t": 2, "type": "wait"}\n{"t": 1, "type": "wait"}', "line 3: t goes back"),
        (DEAL + '{"t": 0.0004, "type": "wait"}', "line 2: t is 0.0004"),
        (DEAL + '{"t": 1e999, "type": "wait"}', "line 2: "),
        (DEAL + '{"t": 1, "type"\n{"t": 2, "type": "wait"}', "line 2: not one whole JSON"),
        (DEAL + '{"t": 1, "type": "wait", "x": ' + "[" * 30_000, "line 2: nested more than"),
        (DEAL + "x" * 70_000, "line 2: longer than"),
    ],
    ids=range(24),
)
def test_a_broken_recording_names_the_line(tmp_path, text, message):
    (tmp_path / "game.jsonl").write_text(text)
    ran = CliRunner().invoke(main, ["replay", str(tmp_path / "game.jsonl"), "--json"])
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert message in ran.stderr and "game.jsonl" in ran.stderr


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(1 << 27)
    assert "larger than" in CliRunner().invoke(main, ["replay", str(tmp_path / "huge")]).stderr


def test_a_recording_cut_anywhere_after_the_deal_keeps_its_whole_lines():
    data = CLEAN.encode() + b'{"t": 9500.25, "type": "tilt", "tilted": false, "seat": null}\n'
    whole = parse(data, "whole").recording.inputs
    for cut in range(data.index(b"\n"), len(data)):
        kept = parse(data[:cut], "cut").recording.inputs
        assert kept == whole[: data[: cut + 1].count(b"\n") - 1]


def test_replay_warns_of_a_torn_line(tmp_path):
    (tmp_path / "torn").write_text(CLEAN + '{"t": 99')
    ran = CliRunner().invoke(main, ["replay", str(tmp_path / "torn"), "--json"])
    assert ran.exit_code == 0 and "line 11: cut short" in ran.stderr


def replays_or_names_the_line(data):
    try:
        recording = parse(data, "game").recording
    except UserError as error:
        assert str(error).startswith("game, line ")
    else:
        assert replay(recording)[0].now == max((move.at for move in recording.inputs), default=0)


@given(st.binary(max_size=200), st.integers(0, len(CLEAN)), st.integers(0, 20))
@settings(max_examples=500)
def test_arbitrary_bytes(junk, at, over):
    replays_or_names_the_line(junk)
    replays_or_names_the_line(CLEAN.encode()[:at] + junk + CLEAN.encode()[at + over :])


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("12x"), inner),
    max_leaves=4,
)
KEYS = "jstotem rules names bots first pot draw seats t type seat rings fingers choice share"


@given(st.integers(0, 9), st.sampled_from(KEYS.split()), values)
@settings(max_examples=500)
def test_any_value_in_any_key(number, key, value):
    lines = [json.loads(line) for line in CLEAN.splitlines()]
    lines[0 if KEYS.split().index(key) < 8 else number][key] = value
    replays_or_names_the_line("\n".join(map(json.dumps, lines)).encode())

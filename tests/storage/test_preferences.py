import json

import pytest
from msgspec.structs import replace

from jstotem.config.schema import Config, Storage
from jstotem.preferences import Preferences
from jstotem.records.guests import Guests
from jstotem.records.roster import Roster
from jstotem.storage import old_formats, preferences

# As tables have stored them. Never change these: add the next format beside them.
FORMAT_1 = """{"jstotem": 1, "preferences": {
  "names": {"2": "Zoë"}, "handicaps": {"zoë": 25}, "volume": 0, "brightness": 80, "voice": false,
  "color_blind": true, "children": true, "bot_level": "hard", "rules": {"ending": "first-out"}}}"""
KEPT = Preferences(0, 80, False, True, True, "hard", {"ending": "first-out"})


@pytest.fixture
def config(tmp_path):
    return Config(storage=Storage(directory=str(tmp_path)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "preferences.json"


def test_format_1_opens_whole_and_survives_a_save_as_format_2(config, path):
    path.write_text(FORMAT_1, encoding="utf-8")
    assert preferences.load(config) == (KEPT, None)
    preferences.save(config, KEPT)
    assert preferences.load(config) == (KEPT, None)
    assert json.loads(path.read_bytes())["jstotem"] == 2


@pytest.mark.parametrize(
    ("good", "bad", "key", "lost"),
    [
        ('"volume": 0', '"volume": 101', "volume", {"volume": None}),
        ('"volume": 0', '"volume": 0, "volmue": 3', "volmue", {}),
        ('{"ending"', '{"tie_ms": 5000, "ending"', "rules.tie_ms", {}),
    ],
)
def test_one_bad_value_costs_only_itself_and_is_named_once(config, path, good, bad, key, lost):
    path.write_text(FORMAT_1.replace(good, bad), encoding="utf-8")
    kept, fault = preferences.load(config)
    assert (kept, fault.kind, fault.detail) == (
        replace(KEPT, **lost),
        "bad-setting",
        f"{path}: {key}",
    )
    assert bad in path.with_suffix(".damaged").read_text(encoding="utf-8")
    assert preferences.load(config) == (kept, None)


@pytest.mark.parametrize(
    ("good", "other"),
    [
        ("", ""),
        ('"zoë": 25', '"zoë": 25, "sam": "half"'),
        ('"2": "Zoë"', '"two": "Al", "2": "Zoë"'),
        ('"volume"', '"grips": {"zoë": 3}, "seating": [], "volume"'),
    ],
)
def test_names_and_head_starts_move_to_the_guest_list_and_grips_are_dropped(
    config, path, good, other
):
    path.write_text(FORMAT_1.replace(good, other), encoding="utf-8")
    guests = Guests(old_formats.guest_list(path.parent), Roster(), 0)
    assert (guests.player(2), guests.name(2), guests.head_start(2)) == ("zoë", "Zoë", 25)
    assert (list(guests.kept.seats), preferences.load(config)) == ([2], (KEPT, None))


def test_a_file_from_a_newer_version_is_used_as_far_as_it_can_be_and_left_alone(config, path):
    newer = '{"jstotem": 99, "preferences": {"volume": 5, "from_the_future": true}}'
    path.write_text(newer)
    kept, fault = preferences.load(config)
    preferences.save(config, KEPT)
    assert (kept.volume, fault.kind, path.read_text()) == (5, "newer-file", newer)

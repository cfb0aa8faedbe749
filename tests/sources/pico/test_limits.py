"""Thresholds, from a file to the Picos."""

import pytest

from jstotem.config import schema
from jstotem.config.load import load
from jstotem.config.thresholds import Thresholds
from jstotem.errors import UserError
from jstotem.sources.pico import limits, lines
from jstotem.storage import thresholds
from tests.support.sensing import firmware
from tests.support.table import Table


def test_the_defaults_are_the_firmwares_own():
    *totem, hub = limits.groups(Thresholds(), schema.Totem()).values()
    assert [*sum(totem, ())] == [*firmware.load("totem", "limits").defaults()]
    assert [*hub] == [*firmware.load("hub", "plates").Plates().limits]


@pytest.mark.parametrize("key", Thresholds.__struct_fields__)
def test_every_threshold_reaches_a_pico(key):
    changed = Thresholds(**{key: getattr(Thresholds(), key) * 1.25})
    assert limits.groups(changed, schema.Totem()) != limits.groups(Thresholds(), schema.Totem())


def test_each_of_a_list_of_ten_serves_two_pads():
    touch = limits.groups(Thresholds(touch_pf=(1.0,) * 9 + (2.0,)), schema.Totem("pico"))[0]
    assert touch == (22,) * 18 + (44, 44)


def test_they_are_sent_again_after_a_restart_and_tuned_ones_win(tmp_path):
    (tmp_path / "thresholds-hub.toml").write_text("touch_pf = 2")
    with Table(tmp_path, thresholds=Thresholds(touch_pf=3, plate_percent=160)) as table:
        table.peer.reboot(boot=2)
        table.wait(500)
        assert table.peer.totem.limits["0"] == "002C" * 20
        assert table.peer.totem.limits["3"].startswith("00A0")


@pytest.mark.parametrize("plates", [True, False])
def test_rings_take_turns_whenever_there_are_no_plates(tmp_path, plates):
    place = 57 % 20 * 4  # as firmware/totem/limits.py numbers them
    with Table(tmp_path, totem=schema.Totem(plates=plates)) as table:
        for out in (False, True, False):
            flags = lines.LOCKED | lines.CALIBRATED | lines.PLATES_OUT * out
            table.peer.totem.set_hub(table.now_us, flags=flags)
            table.peer.stir()
            table.wait(500)
            assert int(table.peer.totem.limits["2"][place : place + 4], 16) == (out or not plates)


def test_one_that_is_lost_on_the_way_is_sent_again(tmp_path):
    with Table(tmp_path, plugged=False) as table:
        totem, receive = table.peer.totem, table.peer.totem.receive
        totem.receive = lambda data: receive(data.replace(b"SET 1", b"SET ?"))
        table.peer.plug_in()
        table.wait(2000)
        assert sorted(totem.limits) == ["0", "2", "3"]
        totem.receive, totem.limits = receive, {}
        table.wait(500)
        assert list(totem.limits) == ["1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("touch_pf = 0.5", "release_pf: must not be above touch_pf"),
        (f"touch_pf = {[1] * 12}", "this totem has 20 pads, and the list has 12"),
        ("touch_pf = nan", "touch_pf: must be a number from 0.1 to 30"),
        ("plate_percent = 110", "plate_release_percent: must not be above plate_percent"),
        ("tuch_pf = 1", "no such key"),
        ("touch_pf = ", "not valid TOML"),
    ],
)
def test_a_bad_threshold_is_named_in_either_file(tmp_path, text, message):
    (tmp_path / "config.toml").write_text("[thresholds]\n" + text)
    with pytest.raises(UserError, match=message):
        load(tmp_path / "config.toml")
    (tmp_path / "thresholds-hub.toml").write_text(text)
    with pytest.raises(UserError, match=f"thresholds-hub.toml.*{message}"):
        thresholds.tuned(schema.Config(storage=schema.Storage(directory=str(tmp_path))))

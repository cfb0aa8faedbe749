"""A new table on Debian 12. guest/x86.py acts and reports; these tests judge."""

import os
import re

import pytest

from tests.rigs.appliance import card, qemu
from tests.rigs.appliance.scenes import game, piles, verdict
from tests.support.boot_files import CMDLINE_WITH_COUNTRY, CONFIG_TXT


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    seen = {}
    with card.new_system(card.X86, tmp_path_factory.mktemp("x86")) as tree:
        card.copy_source(tree / "srv" / "jstotem")
        before = card.contents(tree)
        card.inside(tree, "make", "-C", "/srv/jstotem", "install", "ARGS=--dry-run --wifi")
        seen["changed-by-dry-run"] = before ^ card.contents(tree)
        for step, options in (("install", "ARGS=--wifi"), ("upgrade", "ARGS=")):
            seen[step] = card.inside(tree, "make", "-C", "/srv/jstotem", "install", options)
        seen["venvs"] = sorted(os.listdir(tree / "opt" / "jstotem"))
        card.add_rig(tree)
        card.inside(tree, "systemctl", "enable", "rig-no-network.service")
        # The script starts these in the one boot that has radios.
        card.inside(tree, "systemctl", "disable", "NetworkManager", "wpa_supplicant")
        return qemu.Seen(seen | qemu.boots(card.X86, tree, 3))


def test_a_dry_run_changes_nothing(seen):
    assert seen["changed-by-dry-run"] == set()


def test_it_is_ready_unattended_with_no_privilege_and_no_network(seen):
    unit = seen["ready"]
    assert (unit["Type"], unit["ActiveState"], unit["NRestarts"]) == ("notify", "active", "0")
    assert unit["Uid"] == seen["user"] != "0"
    assert (int(unit["CapEff"], 16), unit["Seccomp"]) == (0, "2")
    assert (seen["network"], seen["interfaces"]) == ("inactive", ["lo"])


def test_the_installed_units_verify(seen):
    assert seen["verify"] == ""


def test_a_hub_plugged_in_later_is_found_and_kept_from_modemmanager(seen):
    assert "totem-absent" in seen["unplugged"]
    assert seen["dealt"]["faults"] == []
    assert "ID_MM_DEVICE_IGNORE=1" in seen["hub"]


def test_every_button_reaches_the_game_once_despite_its_bounce(seen):
    assert [seat["draw"] for seat in seen["dealt"]["seats"]] == [10] * 8


def test_the_sandbox_lets_the_leds_the_speaker_and_the_voice_work(seen):
    assert seen["spi-buffer"] == "32768"
    assert int(seen["spi-bytes"]) > 100_000
    assert "RUNNING" in seen["sound"]
    assert seen["speech"].startswith("RIFF")


def test_a_duel_with_lgpio(seen):
    assert seen["lgpio-loaded"] == ["gpiozero.pins.lgpio"]
    assert verdict(seen["lgpio-duel"]) == ("duel", 2, "first")
    assert piles(seen["lgpio-duel"]) == {1: (6, 0), 2: (4, 0)}


def test_after_a_power_cut_the_same_game_goes_on(seen):
    assert seen["status-0"] == -9
    assert (seen["after-cut"]["phase"], seen["after-cut"]["pause_reason"]) == ("paused", "restart")
    assert piles(seen["before-cut"]) == {1: (5, 1), 2: (4, 0)}
    assert game(seen["resumed"]) == game(seen["before-cut"])


def test_a_duel_with_rpi_gpio(seen):
    assert sorted(seen["rpigpio-loaded"]) == ["RPi.GPIO", "gpiozero.pins.rpigpio"]
    assert verdict(seen["rpigpio-duel"]) == ("duel", 1, "first")
    assert piles(seen["rpigpio-duel"]) == {1: (5, 0), 2: (5, 0)}


def test_pulling_the_usb_cable_pauses_the_game_and_costs_nothing(seen):
    assert seen["cable-pulled"]["pause_reason"] == "totem-absent"
    assert game(seen["before-freeze"]) == game(seen["rpigpio-duel"])


def test_the_watchdog_restarts_a_frozen_process(seen):
    assert (seen["unfrozen"]["NRestarts"], seen["thawed"]["NRestarts"]) == ("0", "1")
    assert "Watchdog timeout" in seen["journal"]
    assert game(seen["after-freeze"]) == game(seen["before-freeze"])


def test_the_table_button_powers_it_off_cleanly(seen):
    assert (seen["menu"], seen["status-1"]) == ("shut-down", 0)
    steps = r"Finished \S*jstotem-shutdown.*Stopped \S*jstotem\.service.*reboot: Power down"
    assert re.search(steps, seen["console-1"], re.S)


def test_any_user_can_see_the_records(seen):
    assert "Seat 1" in seen["stats"]


def test_an_upgrade_leaves_one_venv(seen):
    assert seen["venvs"] == ["venv", "venv-b"]


def test_the_installer_restarts_a_running_table_at_the_same_game(seen):
    assert piles(seen["after-upgrade"]) == piles(seen["after-freeze"])


def test_an_upgrade_keeps_the_wifi_passphrase(seen):
    first, second = (re.search("Passphrase: .*", seen[step])[0] for step in ("install", "upgrade"))
    assert first == second


def test_at_home_it_joins_the_wifi_that_it_knows_and_keeps_its_page_closed(seen):
    assert {"home:activated", "jstotem:"} <= set(seen["at-home"].split())
    assert "Connection refused" in seen["page-at-home"]


def test_away_from_home_a_phone_joins_the_tables_own_wifi_and_gets_the_page(seen):
    link = set(seen["joined"].split())
    assert {"key_mgmt=WPA2-PSK", "pairwise_cipher=CCMP", "freq=2437"} <= link
    assert "router 10.74.0.1" in seen["lease"]
    assert seen["address"] == "10.74.0.1:8080"
    assert "<title>jstotem" in seen["page-on-the-phone"]


def test_the_passphrase_is_not_for_every_user(seen):
    assert "Permission denied" in seen["wifi-for-others"]


def test_uninstalling_takes_the_wifi_off_the_air(seen):
    assert "ssid" not in seen["radio-after"]
    assert "jstotem" not in seen["connections-after"]
    assert seen["settings-after"] == ["config.toml"]


def test_uninstalling_puts_the_system_back(seen):
    unit = seen["uninstalled"]
    assert (unit["LoadState"], unit["MainPID"]) == ("not-found", "0")
    assert seen["boot-files"] == [CONFIG_TXT, CMDLINE_WITH_COUNTRY]
    assert '\nbackend = "rpigpio"' in seen["kept"]
    assert seen["kept-by-uninstall"].startswith(seen["kept"])
    assert set(seen["left"].split()) == {
        "/boot/firmware/cmdline.txt.before-jstotem-1",
        "/boot/firmware/config.txt.before-jstotem-1",
        "/etc/jstotem",
        "/etc/systemd/system/jstotem.service.d",  # the rig's own
    }

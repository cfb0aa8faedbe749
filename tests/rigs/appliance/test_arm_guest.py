"""docs/install.md on arm64 Trixie, from 0.1.0. guest/arm.py acts and reports; these tests judge."""

import json
import re

import pytest

from tests.rigs.appliance import card, qemu
from tests.rigs.appliance.scenes import game, piles, verdict
from tests.support.programs import ROOT, need
from tests.support.released import only_keys_of, unpack

pytestmark = pytest.mark.timeout(4200)  # the first test waits for all four boots
TITLE = "<title>jstotem"


def guide():
    """The commands under each heading, as they stand."""
    _, *parts = re.split(r"(?m)^#+ (.*)", (ROOT / "docs" / "install.md").read_text("utf-8"))
    return {
        heading: "\n".join(re.findall(r"(?m)^    (.*)", text)).replace("URL", "/srv/origin")
        for heading, text in zip(parts[::2], parts[1::2], strict=True)
    }


def make_origin(origin):
    """A repository whose `main` is 0.1.0, and whose branch `today` is this source."""
    git = (need("git"), "-C", origin, "-c", "user.name=rig", "-c", "user.email=rig@localhost")
    unpack("0.1.0", origin)
    for command in ("init -b main", "add .", "commit -m 0.1.0", "switch -c today", "rm -r ."):
        card.run(*git, *command.split())
    card.copy_source(origin)
    for command in ("add .", "commit -m today", "switch main"):
        card.run(*git, *command.split())


def as_lite_has_it(tree):
    volatile = "/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
    card.write(tree, volatile, "[Journal]\nStorage=volatile\n")
    card.write(tree, "/etc/sudoers.d/maker", "maker ALL=(ALL) NOPASSWD: ALL\n")
    card.inside(tree, "useradd", "-m", "maker")
    assert not (tree / "usr" / "bin" / "git").exists()


def install_0_1_0(tree):
    """In a chroot, which is faster to emulate, and where only root can use sudo."""
    card.inside(tree, "sh", "-ec", f"cd /home/maker\n{guide()['From a blank card']}")
    card.inside(tree, "sh", "/rig/compile.sh")
    card.inside(tree, "chown", "-R", "maker:", "/home/maker", "/srv/origin")


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    with card.new_system(card.ARM, tmp_path_factory.mktemp("arm")) as tree:
        as_lite_has_it(tree)
        with (tree / "etc" / "pip.conf").open("a") as settings:
            settings.write("[install]\ncompile = false\n")  # see guest/compile.sh
        make_origin(tree / "srv" / "origin")
        card.add_rig(tree)
        install_0_1_0(tree)
        card.write(tree, "/rig/guide.json", json.dumps(guide()))
        return qemu.Seen(qemu.boots(card.ARM, tree, 4))


def test_it_is_python_3_13_on_arm64(seen):
    assert re.fullmatch(r"Python 3\.13\.\d+\naarch64", seen["python"])


def test_the_guide_opens_the_page_to_another_machine(seen):
    assert "ConnectionReset" in seen["page-at-first"] or "Disconnected" in seen["page-at-first"]
    assert TITLE in seen["page-after-the-guide"]
    assert TITLE in seen["page-after-upgrade"]


def test_an_upgrade_restarts_the_service_in_its_sandbox(seen):
    assert "jstotem is installed and running" in seen["upgrade"]
    unit = seen["ready"]
    assert (unit["NRestarts"], int(unit["CapEff"], 16), unit["Seccomp"]) == ("0", 0, "2")
    assert unit["Uid"] == seen["old-ready"]["Uid"] != "0"
    assert seen["verify"] == ""


def test_an_upgrade_keeps_the_config(seen):
    assert "\nstrip = 5" in seen["stored-before"]["config"]
    assert seen["stored-after"]["config"] == seen["stored-before"]["config"]


def test_after_an_upgrade_only_root_the_service_and_the_maker_read_the_config(seen):
    assert seen["config-rights"] == "root:jstotem 640"
    assert "is good" in seen["config-check"]


def test_an_upgrade_keeps_the_preferences(seen):
    old, new = seen["before-upgrade"], seen["after-upgrade"]
    options = old["options"]
    assert (options["volume"], options["color_blind"]) == (21, True)
    assert options["rules"]["ending"] == "first-out"
    assert only_keys_of(options, new["options"]) == options
    players = [(seat["name"], seat["handicap"]) for seat in seen["lobby"]["seats"][:2]]
    assert players == [("Zoë", 0), ("Łucja", 50)]


def test_an_upgrade_keeps_the_recordings_and_their_results(seen):
    old, new = seen["stored-before"], seen["stored-after"]
    assert list(old["recordings"]) == list(new["recordings"]) == ["000001.jsonl", "000002.jsonl"]
    assert new["recordings"]["000001.jsonl"] == old["recordings"]["000001.jsonl"]
    assert (old["result"]["over"], old["result"]["out"]) == (True, [1])
    assert only_keys_of(old["result"], new["result"]) == old["result"]


def test_an_upgrade_keeps_the_records(seen):
    old, new = seen["stored-before"]["records"], seen["stored-after"]["records"]
    assert {player["name"]: player["wins"] for player in old["players"]} == {"Zoë": 1, "Łucja": 0}
    assert only_keys_of(old, new) == old


def test_after_an_upgrade_the_old_firmware_is_named(seen):
    assert "jstotem flash" in seen["log-at-cut"]


def test_after_an_upgrade_the_same_game_goes_on(seen):
    assert piles(seen["before-upgrade"]) == {1: (2, 1), 2: (3, 0)}
    assert game(seen["after-upgrade"]) == game(seen["before-upgrade"])
    assert verdict(seen["duel"]) == ("duel", 2, "first")
    assert piles(seen["duel"]) == {1: (4, 0), 2: (2, 0)}


def test_lgpio_the_leds_and_the_speaker_work(seen):
    assert seen["loaded"] == ["gpiozero.pins.lgpio"]
    assert int(seen["spi-bytes"]) > 100_000
    assert "RUNNING" in seen["sound"]


def test_the_log_outlasts_a_power_cut(seen):
    assert seen["log-before"] == "", "without our drop-in it is only in memory"
    assert seen["status-1"] == -9
    assert seen["log"].startswith(seen["log-at-cut"])


def test_the_log_outlasts_a_shutdown_from_the_table_button(seen):
    assert "reboot: Power down" in seen["console-2"]
    assert "Stopped jstotem.service" in seen["log"].removeprefix(seen["log-at-cut"])


def test_the_log_has_a_limit(seen):
    assert re.search(r"System Journal .* max 64M", seen["journald"])


def test_away_from_home_a_phone_gets_the_page_on_the_tables_own_wifi(seen):
    assert seen["address"] == "10.74.0.1:8080"
    assert TITLE in seen["page-on-the-phone"]


def test_uninstalling_leaves_only_the_config(seen):
    assert set(seen["left"].split()) == {
        "/etc/jstotem",
        "/etc/systemd/system/jstotem.service.d",  # the rig's own
    }

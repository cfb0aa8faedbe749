import os
import re

import pytest

from tests.support.pi import main

CONFIG = "/etc/jstotem/config.toml"
GAME = "/var/lib/jstotem/games/000001.jsonl"


def outside_opt(files):
    return {name: data for name, data in files.items() if not name.startswith("/opt/")}


def test_it_installs_the_command_that_the_unit_starts(pi, capsys):
    assert pi.make("install") == 0
    files = pi.files()
    unit = pi.read("/etc/systemd/system/jstotem.service")
    assert files["/usr/local/bin/jstotem"] == re.search(r"^ExecStart=(\S+)", unit, re.M)[1]
    assert files["/opt/jstotem/venv"] + "/pyvenv.cfg" in files
    assert {"espeak-ng", "python3-lgpio", "python3-rpi-lgpio", "python3-spidev"} <= pi.packages
    assert "systemctl enable jstotem.service" in pi.commands
    assert pi.commands[-2:] == ["systemctl daemon-reload", "systemctl restart jstotem.service"]
    assert "sudo reboot" in capsys.readouterr().out


def test_the_log_goes_to_the_card_from_before_the_first_start(pi):
    pi.make("install")
    [drop_in] = pi.path("/etc/systemd/journald.conf.d").iterdir()
    # journald reads them in the order of their names, and the last one wins.
    assert "40-rpi-volatile-storage.conf" < drop_in.name < "80-raspi-config-journal-storage.conf"
    assert {"Storage=persistent", "SystemMaxUse=64M"} <= set(drop_in.read_text().splitlines())
    steps = ("restart systemd-journald", "journalctl --flush", "restart jstotem")
    assert re.search(".*".join(steps), " ".join(pi.commands))


def test_installing_again_changes_only_the_venv(pi, capsys):
    pi.make("install")
    before = pi.files()
    capsys.readouterr()
    assert pi.make("install") == 0
    assert outside_opt(pi.files()) == outside_opt(before)
    in_use = os.path.basename(pi.files()["/opt/jstotem/venv"])
    assert sorted(os.listdir(pi.path("/opt/jstotem"))) == ["venv", in_use]
    assert not [command for command in pi.commands if command.startswith("apt-get")]
    assert "reboot" not in capsys.readouterr().out


def test_an_upgrade_keeps_the_config_and_games_and_renews_the_unit(pi):
    pi.make("install")
    unit = pi.read("/etc/systemd/system/jstotem.service")
    pi.write("/etc/systemd/system/jstotem.service", "an older unit")
    pi.write(CONFIG, "[sound]\nvolume = 5\n")
    pi.write(GAME, "a game")
    assert pi.make("install") == 0
    assert (pi.read(CONFIG), pi.read(GAME)) == ("[sound]\nvolume = 5\n", "a game")
    assert pi.read("/etc/systemd/system/jstotem.service") == unit


@pytest.mark.parametrize("step", ["apt-get update", "-m venv", "pip install", "config check"])
@pytest.mark.parametrize("installed", [False, True])
def test_a_failed_step_leaves_the_pi_as_it_was(pi, capsys, step, installed):
    if installed:
        pi.make("install")
        pi.packages.remove("espeak-ng")
    before, pi.failing = pi.files(), step
    assert pi.make("install") == 2
    assert pi.files() == before
    assert step in capsys.readouterr().err
    assert not [command for command in pi.commands if command.startswith("systemctl")]


@pytest.mark.parametrize("text", ["[sound]\nvolum = 5\n", "[sound", "sound = 1\n"])
def test_a_bad_config_stops_an_upgrade(pi, text):
    pi.make("install")
    pi.write(CONFIG, text)
    before = pi.files()
    assert pi.make("install") == 2
    assert pi.files() == before


def test_a_service_that_does_not_start_is_an_error(pi, capsys):
    pi.failing = "systemctl restart jstotem"
    assert pi.make("install") == 2
    assert "journalctl -u jstotem" in capsys.readouterr().err


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_a_dry_run_changes_nothing_and_tells_of_every_change(pi, capsys, action):
    if action == "uninstall":
        pi.make("install")
    before = pi.files()
    capsys.readouterr()
    assert pi.make(action, "--dry-run") == 0
    assert pi.files() == before
    assert all(command.startswith("dpkg-query") for command in pi.commands)
    told = capsys.readouterr().out.replace("would ", "").splitlines()
    pi.make(action)
    assert told[:-1] == capsys.readouterr().out.splitlines()[:-1]


def test_uninstalling_leaves_only_the_config_the_games_and_the_backups(pi):
    before = pi.files()
    pi.make("install")
    pi.write(GAME, "a game")
    assert pi.make("uninstall") == 0
    assert pi.commands[:2] == [
        "systemctl stop jstotem.service",
        "systemctl disable jstotem.service",
    ]
    after = pi.files()
    assert before.items() <= after.items()
    assert after.keys() - before.keys() == {CONFIG, GAME} | {
        f"{name}.before-jstotem-1" for name in before
    }
    assert pi.make("uninstall") == 0
    assert pi.files() == after


def test_uninstalling_spares_a_command_that_it_did_not_install(pi):
    pi.write("/usr/local/bin/jstotem", "from pip")
    assert pi.make("uninstall") == 0
    assert pi.read("/usr/local/bin/jstotem") == "from pip"


def test_in_a_chroot_it_enables_the_service_and_starts_nothing(pi):
    pi.path("/run/systemd/system").rmdir()
    assert pi.make("install") == 0
    asked = [command for command in pi.commands if command.startswith(("systemctl", "udevadm"))]
    assert asked == ["systemctl enable jstotem.service"]


def test_it_refuses_a_machine_that_is_no_pi(pi, capsys):
    pi.path("/boot/firmware/config.txt").unlink()
    assert pi.make("install") == 2
    assert "make play" in capsys.readouterr().err
    assert pi.commands == []


def test_only_a_dry_run_works_without_root(pi, capsys, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: pi.root.stat().st_uid + 1)
    assert pi.make("install") == 2
    assert "sudo make install" in capsys.readouterr().err
    assert pi.commands == []
    assert pi.make("install", "--dry-run") == 0


def test_the_service_can_read_its_files_whatever_the_umask(pi):
    umask = os.umask(0o077)
    try:
        pi.make("install")
    finally:
        os.umask(umask)
    assert pi.path(CONFIG).stat().st_mode & 0o777 == 0o640
    assert pi.path(CONFIG).parent.stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize("upgrade", [False, True])
def test_only_root_and_the_services_group_can_read_the_config(pi, upgrade):
    if upgrade:
        pi.write(CONFIG, '[mqtt]\nusername = "table"\npassword = "secret"\n')
        pi.path(CONFIG).chmod(0o644)
    assert pi.make("install") == 0
    assert pi.path(CONFIG).stat().st_mode & 0o777 == 0o640
    steps = ("systemd-sysusers", f"chown root:jstotem {CONFIG}", "chmod", "restart jstotem")
    assert re.search(".*".join(steps), " ".join(pi.commands))


@pytest.mark.parametrize(("user", "joins"), [("maker", True), ("root", False), ("make", False)])
def test_whoever_ran_sudo_joins_the_group(pi, monkeypatch, user, joins):
    pi.write("/etc/passwd", "root:x:0:0::/root:/bin/sh\nmaker:x:1000:1000::/home/maker:/bin/sh\n")
    monkeypatch.setenv("SUDO_USER", user)
    assert pi.make("install") == 0
    joined = [command for command in pi.commands if command.startswith("usermod")]
    assert joined == ["usermod --append --groups jstotem maker"] * joins


def test_a_dry_run_that_cannot_read_the_config_asks_for_sudo(pi, capsys, monkeypatch):
    pi.make("install")
    monkeypatch.setattr(os, "access", lambda path, _: path != pi.path(CONFIG))
    assert pi.make("install", "--dry-run") == 2
    assert "needs sudo" in capsys.readouterr().err


@pytest.mark.parametrize("options", [(), ("--wifi",)])
def test_a_dry_run_on_a_laptop_shows_an_install_on_a_new_card(pi, tmp_path, capsys, options):
    def no_programs(command, _):
        raise FileNotFoundError(command[0])

    (laptop := tmp_path / "laptop").mkdir()
    assert main(["install", "--dry-run", *options], laptop, no_programs) == 0
    first, *told = capsys.readouterr().out.splitlines()
    assert "no Raspberry Pi" in first and not any(laptop.iterdir())
    pi.make("install", "--dry-run")
    on_a_pi = [line for line in capsys.readouterr().out.splitlines() if "would write" in line]
    assert on_a_pi and set(on_a_pi) <= set(told)


def test_it_refuses_to_install_into_memory(pi, capsys):
    pi.write("/proc/cmdline", "overlayroot=tmpfs console=tty1 rootwait\n")
    assert pi.make("install") == 2
    assert "overlay file system" in capsys.readouterr().err and pi.commands == []

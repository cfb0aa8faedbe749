"""What installing and uninstalling do, in order."""

import os
import re
from pathlib import Path
from typing import Any

from jstotem.errors import UserError
from jstotem.parsing import toml
from jstotem_installer import boot, home_wifi, hotspot
from jstotem_installer.machine import Machine

FILES = Path(__file__).resolve().parents[1]
CHECKOUT = FILES.parent

# The three Pi libraries come from apt: lgpio has no wheel for Python 3.13, and spidev has none.
PACKAGES = (
    "espeak-ng",
    "libasound2-data",
    "python3-lgpio",
    "python3-rpi-lgpio",
    "python3-spidev",
    "python3-venv",
)
HOME = "/opt/jstotem"
VENV = f"{HOME}/venv"  # a link to one of two, since a virtual environment cannot be moved
COMMAND = "/usr/local/bin/jstotem"
CONFIG = "/etc/jstotem/config.toml"
GAMES = "/var/lib/jstotem"
UNIT = "/etc/systemd/system/jstotem.service"
USERS = "/etc/sysusers.d/jstotem.conf"
LOG = "/etc/systemd/journald.conf.d/60-jstotem.conf"
COPIES = {
    UNIT: "jstotem.service",
    "/etc/systemd/system/jstotem-shutdown.path": "jstotem-shutdown.path",
    "/etc/systemd/system/jstotem-shutdown.service": "jstotem-shutdown.service",
    "/etc/udev/rules.d/70-jstotem.rules": "70-jstotem.rules",
    USERS: "sysusers.conf",
    LOG: "journald.conf",
}
UNTOUCHED = "nothing that was installed has been changed"


def install(machine: Machine, wifi: bool | None) -> str:
    """Installs or upgrades, and gives the closing message. `wifi` None leaves the network."""
    if not boot.is_a_pi(machine):
        raise UserError(
            f"{boot.CONFIG_TXT} or {boot.CMDLINE_TXT} is missing or empty, so this is not"
            " Raspberry Pi OS Bookworm or later."
            " `make play` runs the virtual table, which needs no installing"
        )
    if re.search(r"\boverlayroot=tmpfs\b", machine.read("/proc/cmdline") or ""):
        raise UserError(
            "the overlay file system is on, so the next reboot would undo the install and lose"
            " every game. Turn it off under Performance Options in `sudo raspi-config`, and reboot"
        )
    fitted = boot.Fitted.from_config(_settings(machine))
    boot_files = boot.planned(machine, fitted)
    network = hotspot.planned(machine, wifi)

    _install_packages(machine, (*PACKAGES, *(hotspot.PACKAGES if network else ())))
    old, new = _venvs(machine)
    _build_venv(machine, new)

    if not machine.path(CONFIG).exists():
        machine.write(CONFIG, (FILES / "config.toml").read_text("utf-8"))
    for name, source in COPIES.items():
        machine.write(name, (FILES / source).read_text("utf-8"))
    machine.run("systemd-sysusers", USERS)
    machine.keep_to_group(CONFIG)  # always, since an MQTT password can be added at any time
    _add_installer_to_group(machine)
    home_wifi.keep(machine)
    new_firmware = False
    if network:
        hotspot.install(machine, network)
        new_firmware = hotspot.choose_minimal_firmware(machine)
    for name, text in boot_files.items():
        boot.back_up(machine, name)
        machine.write(name, text, show=True)
    machine.link(VENV, new)
    machine.link(COMMAND, f"{VENV}/bin/jstotem")
    machine.run("systemctl", "enable", "jstotem.service")
    machine.run("sync")
    if machine.booted:
        start(machine)
    machine.remove(old)
    if network:
        machine.run(f"{new}/bin/jstotem", "wifi")
    else:
        hotspot.uninstall(machine)

    if boot_files or new_firmware or not machine.booted:
        return "jstotem is installed. Reboot to put its boot settings to use: sudo reboot"
    return "jstotem is installed and running."


def uninstall(machine: Machine) -> str:
    """Removes all but the config and the games, and gives the closing message."""
    boot_files = boot.planned(machine, None)
    if machine.path(UNIT).exists():
        if machine.booted:
            machine.run("systemctl", "stop", "jstotem.service")
        machine.run("systemctl", "disable", "jstotem.service")
    for name in (*COPIES, HOME):
        machine.remove(name)
    if machine.link_target(COMMAND) == f"{VENV}/bin/jstotem":
        machine.remove(COMMAND)
    for name, text in boot_files.items():
        machine.write(name, text, show=True)
    if machine.booted:
        machine.run("systemctl", "daemon-reload")
        machine.run("udevadm", "control", "--reload")
    home_wifi.uninstall(machine)
    machine.run("sync")
    hotspot.uninstall(machine)
    return f"jstotem is uninstalled. {CONFIG} and the games in {GAMES} were kept."


def _settings(machine: Machine) -> dict[str, Any]:
    """Reads the installed config file's keys. A first install has none."""
    config = machine.path(CONFIG)
    if machine.dry_run and config.exists() and not os.access(config, os.R_OK):
        raise UserError(f"{CONFIG} may hold a password, so this dry run needs sudo to read it")
    return toml.parse(config.read_bytes(), config) if config.exists() else {}


def _add_installer_to_group(machine: Machine) -> None:
    """Lets whoever ran sudo read the config, so that `jstotem doctor` needs no sudo."""
    user = os.environ.get("SUDO_USER", "root")
    # In a chroot, that user may be only the host's.
    users = (line.partition(":")[0] for line in (machine.read("/etc/passwd") or "").splitlines())
    if user != "root" and user in users:
        machine.run("usermod", "--append", "--groups", "jstotem", user)


def _install_packages(machine: Machine, packages: tuple[str, ...]) -> None:
    listed = machine.ask("dpkg-query", "-Wf", "${Package} ${db:Status-Status}\n", *packages)
    if missing := [name for name in packages if f"{name} installed" not in listed.splitlines()]:
        online = "is the Pi online, and its clock right?"
        machine.run("apt-get", "update", or_else=online)
        machine.run("apt-get", "install", "-y", "--no-install-recommends", *missing, or_else=online)


def _venvs(machine: Machine) -> tuple[str, str]:
    """Gives the path of the venv that may be in use, and then of the other."""
    first, second = f"{VENV}-a", f"{VENV}-b"
    return (first, second) if machine.link_target(VENV) == first else (second, first)


def _build_venv(machine: Machine, venv: str) -> None:
    """Builds a venv beside the one in use, so that a failed upgrade leaves a working table."""
    machine.remove(venv)
    try:
        machine.run("/usr/bin/python3", "-m", "venv", "--system-site-packages", venv)
        # Without --ignore-installed, pip would settle for apt's gpiozero, which may ignore `chip=`.
        pip = (f"{venv}/bin/pip", "install", "--ignore-installed", "--no-warn-conflicts")
        machine.run(*pip, "--no-cache-dir", "--quiet", f"{CHECKOUT}[mqtt]", or_else=UNTOUCHED)
        config = CONFIG if machine.path(CONFIG).exists() else str(FILES / "config.toml")
        machine.run(f"{venv}/bin/jstotem", "config", "check", config, or_else=UNTOUCHED)
    except UserError:
        machine.remove(venv)
        raise
    machine.run("sync")


def start(machine: Machine) -> None:
    """Has a running system take up the new units and rules, and restarts the game."""
    machine.run("systemctl", "restart", "systemd-journald.service")
    machine.run("journalctl", "--flush")  # until asked, it goes on writing to memory
    machine.run("udevadm", "control", "--reload")
    devices = (f"--subsystem-match={kind}" for kind in ("gpio", "i2c-dev", "spidev", "tty"))
    machine.run("udevadm", "trigger", "--settle", *devices)
    machine.run("systemctl", "daemon-reload")
    machine.run(
        *("systemctl", "restart", "jstotem.service"),
        or_else="it is installed but did not start: `journalctl -u jstotem` says why",
    )

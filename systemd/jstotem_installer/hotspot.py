"""The table's own Wi-Fi network: a NetworkManager profile that every other one outranks."""

import re

from jstotem.config import wifi
from jstotem.errors import UserError
from jstotem_installer.boot import CMDLINE_TXT
from jstotem_installer.machine import Machine

# NetworkManager cannot run an access point without the first two. The table counts phones with iw.
PACKAGES = ("dnsmasq-base", "wpasupplicant", "iw")
FIRMWARE = "cyfmac43455-sdio.bin"  # for the radio of a Pi 3 B+, 4 or 5
PROFILE = "/etc/NetworkManager/system-connections/jstotem.nmconnection"
SET_COUNTRY = "`sudo raspi-config nonint do_wifi_country GB`, with your country's code for GB"

_SETTINGS = """\
# The table's own Wi-Fi network. After a change: sudo make install, and reboot.
name = "{name}"
passphrase = "{passphrase}"
"""
_PROFILE = """\
# `sudo make install` rewrites this from {source}.
[connection]
id=jstotem
uuid=5d0c6a0e-7b1f-4c56-9a53-6a73746f7465
type=wifi
autoconnect-priority=-999
autoconnect-retries=0

# Left to choose, NetworkManager may take channel 13, which phones from some countries cannot see.
[wifi]
mode=ap
band=bg
channel=6
ssid={ssid}

# Plain WPA2, with no protected management frames: every phone and every Pi's radio has that.
[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={psk}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


def planned(machine: Machine, asked: bool | None) -> wifi.Wifi | None:
    """Gives the network that the table is to have, or None. With `asked` None it is unchanged."""
    if asked is False or not (asked or machine.path(wifi.FILE).exists()):
        return None
    if not machine.path("/usr/sbin/NetworkManager").exists():
        raise UserError("the table's own Wi-Fi needs NetworkManager, which is not installed")
    if not re.search(r"\bcfg80211\.ieee80211_regdom=[A-Z]{2}\b", machine.read(CMDLINE_TXT) or ""):
        raise UserError(f"a Pi's Wi-Fi is blocked until it has a country: run {SET_COUNTRY}")
    if machine.dry_run and machine.path(wifi.FILE).exists():
        return wifi.Wifi.new()  # a dry run needs no root, and only root may read the real one
    return wifi.load(machine.path(wifi.FILE)) or wifi.Wifi.new()


def install(machine: Machine, network: wifi.Wifi) -> None:
    """Writes the network's settings and its NetworkManager profile."""
    if not machine.path(wifi.FILE).exists():
        machine.write_secret(wifi.FILE, _SETTINGS.format(**network._asdict()))
    machine.keep_to_group(wifi.FILE)
    profile = _PROFILE.format(
        source=wifi.FILE,
        ssid="".join(f"{byte};" for byte in network.name.encode()),  # so nothing needs escaping
        psk=network.passphrase.replace("\\", "\\\\").replace(" ", "\\s"),
        address=wifi.ADDRESS,
    )
    machine.write_secret(PROFILE, profile)
    if _managing(machine):
        machine.run("nmcli", "connection", "reload")
        machine.run("nmcli", "radio", "wifi", "on")  # which lifts rfkill's block, and is remembered


def choose_minimal_firmware(machine: Machine) -> bool:
    """Selects the radio's firmware that takes most phones, and gives whether that is a change."""
    in_use = _firmware(machine)
    minimal = in_use.replace("-standard.bin", "-minimal.bin")
    if minimal == in_use or not machine.path(minimal).exists():
        return False
    machine.run("update-alternatives", "--quiet", "--set", FIRMWARE, minimal)
    return True


def uninstall(machine: Machine) -> None:
    """Removes the network. Do it last: whoever is logged in through it is cut off."""
    machine.remove(wifi.FILE)
    if machine.path(PROFILE).exists():
        machine.remove(PROFILE)
        if _firmware(machine).endswith("-minimal.bin"):
            machine.run("update-alternatives", "--quiet", "--auto", FIRMWARE)
        machine.run("sync")
        if _managing(machine):
            machine.run("nmcli", "connection", "reload")


def _firmware(machine: Machine) -> str:
    return machine.link_target(f"/etc/alternatives/{FIRMWARE}") or ""


def _managing(machine: Machine) -> bool:
    return machine.booted and machine.ask("systemctl", "is-active", "NetworkManager") == "active\n"

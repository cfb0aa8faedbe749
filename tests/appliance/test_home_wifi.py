"""The Wi-Fi that was set in Imager, as Trixie keeps it."""

import configparser

import pytest

ORIGINAL = "/run/NetworkManager/system-connections/netplan-wlan0-Home.nmconnection"
SPARE = "/etc/NetworkManager/system-connections/jstotem-spare-netplan-wlan0-Home.nmconnection"
# As `netplan generate` writes it. The passphrase ends in a space.
HOME = (
    "[connection]\nid=netplan-wlan0-Home\ntype=wifi\nuuid=1cdb3920-82f6-3a30-a05d-51bf770adb39\n"
    "interface-name=wlan0\n\n[ipv4]\nmethod=auto\n\n[wifi]\nssid=Home\nmode=infrastructure\n\n"
    "[wifi-security]\nkey-mgmt=wpa-psk\npsk=100% \\\\secret \n"
)


@pytest.fixture
def pi(pi):
    pi.write(ORIGINAL, HOME)
    pi.write(ORIGINAL.replace("wlan0-Home", "eth0"), "[connection]\nid=eth0\ntype=ethernet\n")
    return pi


def sections(text):
    profile = configparser.ConfigParser(interpolation=None)
    profile.read_string(text)
    return {name: dict(profile[name]) for name in profile.sections()}


def test_a_private_copy_joins_the_same_network_when_the_original_is_gone(pi, capsys):
    assert pi.make("install") == 0
    assert list(pi.path(SPARE).parent.iterdir()) == [pi.path(SPARE)]
    assert pi.path(SPARE).stat().st_mode & 0o777 == 0o600
    assert pi.read(SPARE).endswith("secret \n") and "secret" not in capsys.readouterr().out
    spare, original = sections(pi.read(SPARE)), sections(HOME)
    own, theirs = spare.pop("connection"), original.pop("connection")
    assert spare == original and own["type"] == "wifi"
    assert own["uuid"] != theirs["uuid"]  # or NetworkManager would take them for one
    assert -999 < int(own["autoconnect-priority"]) < 0


def test_installing_again_follows_a_new_passphrase(pi):
    pi.make("install")
    pi.write(ORIGINAL, HOME.replace("secret", "changed"))
    pi.make("install")
    assert "changed" in pi.read(SPARE)


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_nothing_removes_the_only_copy(pi, action):
    pi.make("install")
    spare = pi.read(SPARE)
    pi.path(ORIGINAL).unlink()
    assert pi.make(action) == 0
    assert pi.read(SPARE) == spare


def test_uninstalling_removes_a_copy_that_is_not_needed(pi):
    pi.make("install")
    assert pi.make("uninstall") == 0
    assert not pi.path(SPARE).exists()

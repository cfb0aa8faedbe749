import configparser
import io
import os
import re

import pytest
import segno
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.config import wifi
from tests.support.boot_files import CMDLINE_TXT, CMDLINE_WITH_COUNTRY
from tests.support.pi import Pi

PROFILE = "/etc/NetworkManager/system-connections/jstotem.nmconnection"
CMDLINE = "/boot/firmware/cmdline.txt"


def with_radio(pi):
    pi.write("/usr/sbin/NetworkManager", "")
    pi.write(CMDLINE, CMDLINE_WITH_COUNTRY)
    return pi


@pytest.fixture
def pi(pi):
    return with_radio(pi)


def on_the_air(pi):
    profile = configparser.ConfigParser(interpolation=None)
    profile.read(pi.path(PROFILE))
    name = bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode()
    return name, profile["wifi-security"]["psk"]


def test_there_is_no_wifi_unless_it_is_asked_for(pi):
    assert pi.make("install") == 0
    assert not pi.path(PROFILE).exists() and not pi.path(wifi.FILE).exists()
    assert "dnsmasq-base" not in pi.packages
    assert not any("nmcli" in command for command in pi.commands)


def test_each_table_gets_a_name_and_a_passphrase_of_its_own(pi, tmp_path):
    other = with_radio(Pi(tmp_path / "other"))
    assert pi.make("install", "--wifi") == other.make("install", "--wifi") == 0
    assert on_the_air(pi) == wifi.load(pi.path(wifi.FILE))
    assert on_the_air(pi)[1] != on_the_air(other)[1]
    assert pi.path(PROFILE).stat().st_mode & 0o777 == 0o600
    assert "dnsmasq-base" in pi.packages and "nmcli radio wifi on" in pi.commands


@pytest.mark.parametrize("options", [(), ("--wifi",)])
def test_an_upgrade_keeps_them(pi, options):
    pi.make("install", "--wifi")
    before = on_the_air(pi)
    assert pi.make("install", *options) == 0
    assert on_the_air(pi) == before


def test_the_owner_may_choose_them(pi):
    pi.make("install", "--wifi")
    chosen = "name = 'Zoë; 1'\r\npassphrase = ' back\\slash'\r\n"
    pi.path(wifi.FILE).write_text(chosen, "utf-8-sig")
    assert pi.make("install") == 0
    assert on_the_air(pi) == ("Zoë; 1", r"\sback\\slash")


@pytest.mark.parametrize("undoing", [("uninstall",), ("install", "--no-wifi")])
def test_it_can_be_undone(pi, undoing):
    pi.make("install", "--wifi")
    assert pi.make(*undoing) == 0
    assert not pi.path(PROFILE).exists() and not pi.path(wifi.FILE).exists()
    assert pi.commands[-1] == "nmcli connection reload"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (CMDLINE, CMDLINE_TXT, "raspi-config nonint do_wifi_country"),
        ("/usr/sbin/NetworkManager", None, "needs NetworkManager"),
        (wifi.FILE, 'name = "table"\npassphrase = "short"', "`passphrase` must be 8 to 63"),
        (wifi.FILE, f'name = "{"x" * 33}"\npassphrase = "long enough"', "`name` must be"),
        (wifi.FILE, "name = table", "line 1"),
        (wifi.FILE, "name = \x93table\x94", "line 1: not UTF-8"),
        (wifi.FILE, 'name = "table"\npassphrase = "long\xc2\xa0enough"', "U+00A0 NO-BREAK SPACE"),
    ],
)
def test_what_cannot_work_is_refused_before_any_change(pi, capsys, name, text, message):
    pi.path(name).unlink() if text is None else pi.write(name, text)
    before = pi.files()
    assert pi.make("install", "--wifi") == 2
    assert message in capsys.readouterr().err
    assert (pi.files(), pi.commands) == (before, [])


def test_jstotem_wifi_tells_how_to_join(tmp_path, monkeypatch):
    monkeypatch.setattr(wifi, "FILE", tmp_path / "wifi.toml")
    assert "make install ARGS=--wifi" in CliRunner().invoke(main, ["wifi"]).output
    wifi.FILE.write_text('name = "Our; table"\npassphrase = "long enough"')
    shown = CliRunner().invoke(main, ["wifi"], env={"FORCE_COLOR": "1", "TERM": "xterm"}).output
    code, drawn = segno.make_qr(r"WIFI:T:WPA;S:Our\; table;P:long enough;;"), io.StringIO()
    code.terminal(drawn, compact=True, border=2)
    assert re.findall("\x1b\\[97;40m(.+?)\x1b", shown) == drawn.getvalue().splitlines()
    plain = CliRunner(charset="cp1252").invoke(main, ["wifi"]).output
    assert plain == "Network:    Our; table\nPassphrase: long enough\n" and shown.endswith(plain)


def test_the_radio_gets_the_firmware_for_most_phones_while_the_table_has_a_network(pi, capsys):
    firmware = "/usr/lib/firmware/cypress/cyfmac43455-sdio-{}.bin"
    pi.write(firmware.format("minimal"), "")
    link = pi.path("/etc/alternatives/cyfmac43455-sdio.bin")
    link.parent.mkdir(parents=True)
    link.symlink_to(firmware.format("standard"))
    pi.make("install")
    assert os.readlink(link) == firmware.format("standard")
    capsys.readouterr()
    pi.make("install", "--wifi")
    assert os.readlink(link) == firmware.format("minimal")
    assert "sudo reboot" in capsys.readouterr().out
    pi.make("install", "--no-wifi")
    assert os.readlink(link) == firmware.format("standard")

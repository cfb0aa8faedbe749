"""A Pi is set up by an earlier release's own installer, and then upgraded by this one."""

import pickle
import shutil
import subprocess
import sys

import pytest

from tests.support.boot_files import CMDLINE_WITH_COUNTRY
from tests.support.pi import Pi
from tests.support.programs import ROOT
from tests.support.released import RELEASES, unpack

CONFIG = "/etc/jstotem/config.toml"
WIFI = "/etc/jstotem/wifi.toml"
STATE = "/var/lib/jstotem"
# In a process of its own, where the release's modules come before today's.
OLD_INSTALL = """
import pickle, sys
sys.path[:0] = sys.argv[1:4]
pi = pickle.load(sys.stdin.buffer)
assert sys.modules["jstotem_installer"].__file__.startswith(sys.argv[1])
sys.exit(pi.make("install", *sys.argv[4:]))
"""


def install_release(version, pi, *options):
    source = unpack(version, pi.root.with_name("release"))
    command = [sys.executable, "-c", OLD_INSTALL, source, source / "systemd", ROOT, *options]
    subprocess.run(command, input=pickle.dumps(pi), check=True)


def own_files(pi):
    """All but the program, and the copies of boot files that each change leaves."""
    files = pi.files().items()
    return {n: data for n, data in files if not n.startswith("/opt/") and ".before-" not in n}


def add_users_files(version, pi):
    pi.path(CONFIG).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(RELEASES[version] / "config.toml", pi.path(CONFIG))
    shutil.copytree(RELEASES[version] / "state", pi.path(STATE))


@pytest.mark.parametrize("version", RELEASES)
def test_it_ends_as_a_first_install_with_the_users_files_would(version, pi, tmp_path):
    install_release(version, pi)
    add_users_files(version, pi)
    users = {name: data for name, data in pi.files().items() if name.startswith((CONFIG, STATE))}
    old_venv = pi.files()["/opt/jstotem/venv"]
    assert pi.make("install") == 0
    assert users.items() <= pi.files().items()
    assert pi.path(CONFIG).stat().st_mode & 0o777 == 0o640
    assert not pi.path(old_venv).exists()
    assert "systemctl restart jstotem.service" in pi.commands

    add_users_files(version, new := Pi(tmp_path / "new"))
    assert new.make("install") == 0
    assert own_files(pi) == own_files(new)


@pytest.mark.parametrize("version", RELEASES)
def test_the_config_that_it_installed_is_kept_and_uninstalling_leaves_only_that(version, pi):
    before = own_files(pi)
    install_release(version, pi)
    config = pi.files()[CONFIG]
    assert pi.make("install") == pi.make("uninstall") == 0
    assert own_files(pi) == before | {CONFIG: config}


def test_the_wifi_of_0_2_0_keeps_its_name_and_passphrase(pi):
    pi.write("/usr/sbin/NetworkManager", "")
    pi.write("/boot/firmware/cmdline.txt", CMDLINE_WITH_COUNTRY)
    install_release("0.2.0", pi, "--wifi")
    settings = pi.read(WIFI)
    assert pi.make("install") == 0
    assert pi.read(WIFI) == settings
    passphrase = settings.split('"')[-2]
    profile = pi.read("/etc/NetworkManager/system-connections/jstotem.nmconnection")
    assert f"psk={passphrase}\n" in profile

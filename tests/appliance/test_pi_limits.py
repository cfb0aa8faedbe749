"""Storage that a reboot empties, and a full Wi-Fi, through the real wiring."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from jstotem.config import schema, wifi
from jstotem.doctor import checks
from jstotem.doctor.machine import Machine
from jstotem.drivers import access_point
from tests.support.deals import DUEL
from tests.support.table import Table

CARD = "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\ntmpfs /run tmpfs rw 0 0\n"
OVERLAY = "overlayroot {at} overlay rw,lowerdir=/media/root-ro,upperdir={upper},workdir=/w 0 0\n"
RASPI_CONFIG = "tmpfs-root /media/root-rw tmpfs rw 0 0\n" + OVERLAY
MOUNTS = {
    "a card": (CARD, False),
    "a RAM disk": (CARD + "tmpfs {at} tmpfs rw 0 0\n", True),
    "a RAM disk beside it": (CARD + "tmpfs {at}-other tmpfs rw 0 0\n", False),
    "zram": (CARD + "/dev/zram1 {at} ext4 rw 0 0\n", True),
    "raspi-config's overlay": (RASPI_CONFIG.replace("{upper}", "/media/root-rw/overlay"), True),
    "an overlay that writes to the card": (CARD + OVERLAY.replace("{upper}", "/srv/upper"), False),
    "a container": (OVERLAY.format(at="/", upper="/var/lib/docker/overlay2/1/diff"), False),
    "a stick over a RAM disk": ("tmpfs {at} tmpfs rw 0 0\n/dev/sda1 {at} ext4 rw 0 0\n", False),
}


@pytest.mark.parametrize("kind", MOUNTS)
def test_the_table_and_the_doctor_know_whether_games_outlast_a_reboot(tmp_path, monkeypatch, kind):
    mounts, forgets = MOUNTS[kind]
    (folder := tmp_path / "games here").mkdir()
    (tmp_path / "self").mkdir()
    (tmp_path / "filesystems").touch()
    (tmp_path / "self/mounts").write_text(mounts.format(at=str(folder).replace(" ", r"\040")))
    monkeypatch.setattr(psutil, "PROCFS_PATH", str(tmp_path))
    with Table(folder) as table:
        assert table.faults == ["disk-forgets"] * forgets
        table.deal(DUEL)
        table.flip(1)
        assert table.scene.phase == "play" and table.faults == ["disk-forgets"] * forgets
    config = schema.Config(storage=schema.Storage(directory=str(folder / "not yet made")))
    [finding] = checks.disk(Machine(tmp_path), config)
    assert finding.level == ("fault" if forgets else "ok")


@pytest.fixture
def radio(tmp_path, monkeypatch):
    """Sets the Pi's model and firmware, and gives a function that sets the number of phones."""

    def fit(model, firmware):
        for folder in ("proc/device-tree", "etc/alternatives", "bin"):
            (tmp_path / folder).mkdir(parents=True)
        (tmp_path / "proc/device-tree/model").write_text(f"Raspberry Pi {model} Rev 1.0\0")
        link = tmp_path / "etc/alternatives/cyfmac43455-sdio.bin"
        link.symlink_to(f"/lib/firmware/cypress/cyfmac43455-sdio-{firmware}.bin")
        (tmp_path / "bin/iw").write_text(f"#!/bin/sh\nexec /bin/cat '{tmp_path}/stations'\n")
        (tmp_path / "bin/iw").chmod(0o755)
        station = "Station 02:00:00:00:00:01 (on wlan0)\n\tinactive time:\t0 ms\n"
        return lambda phones: (tmp_path / "stations").write_text(station * phones)

    (tmp_path / "wifi.toml").write_text('name = "table"\npassphrase = "long enough"')
    monkeypatch.setattr(wifi, "FILE", tmp_path / "wifi.toml")
    monkeypatch.setattr(access_point, "ROOT", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return fit


def count_again(table):
    """The radio is asked in another thread, which takes no simulated time."""
    with ThreadPoolExecutor(1) as thread:
        table.loop.set_default_executor(thread)
        table.loop.before_jump.append(lambda: thread.submit(bool).result())
        table.wait(5100)
        table.loop.before_jump.pop()


@pytest.mark.parametrize(
    ("model", "firmware", "most"),
    [("4 Model B", "minimal", 19), ("4 Model B", "standard", 7), ("Zero 2 W", "minimal", 7)],
)
def test_the_table_says_when_its_wifi_is_full(tmp_path, radio, model, firmware, most):
    connect = radio(model, firmware)
    with Table(tmp_path) as table:
        for phones, faults in ((most - 1, []), (most, ["wifi-full"]), (most - 1, [])):
            connect(phones)
            count_again(table)
            assert table.faults == faults
        connect(most)
        count_again(table)
        table.deal(DUEL)
        count_again(table)
        assert (table.scene.phase, table.faults) == ("play", [])

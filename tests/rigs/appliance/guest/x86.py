"""In the x86 guest: a new table's three boots, with every mishap that it should survive."""

import asyncio
import os
import signal
from pathlib import Path

import radios
from programs import report, shell, until_it_says
from service import CONFIG, back_ends, configure, ready, service, stop_and_deal
from table import faults, sound_card

# Each pair of flips is a duel.
DEAL = {
    "1": ["7-green", "3-green", "5-green", "11-green", "13-green"],
    "2": ["7-purple", "3-purple", "5-purple", "12-purple", "14-purple"],
}


async def play_until_the_power_is_cut(table):
    report("ready", await ready())
    report("user", await shell("id -u jstotem"))
    report("network", await shell("systemctl is-active network.target", check=False))
    report("interfaces", os.listdir("/sys/class/net"))
    report("unplugged", faults(await table.until()))
    await table.plug_in()
    for switch in (1, 2, 3, 4, 5, 6, 7, 8, "table"):
        await table.tap(switch)
    report("dealt", await table.until(phase="play"))
    report("speech", await table.speech())
    report("hub", await shell("udevadm info /dev/ttyACM0"))
    report("sound", await sound_card())
    report("spi-bytes", await shell("cat /sys/bus/spi/devices/spi0.0/statistics/bytes_tx"))
    report("spi-buffer", await shell("cat /sys/module/spidev/parameters/bufsiz"))

    await stop_and_deal(1, DEAL)  # over its own, since it takes up only a game that it dealt
    configure(voice="false", output='"none"')  # which were most of the emulator's work
    await shell("systemctl start jstotem")
    # For the next boot. Nothing of ours syncs after this, so the duel's safety is the service's.
    configure(backend='"rpigpio"')
    await shell("sync")
    await table.go_on()
    report("lgpio-loaded", await back_ends())
    report("lgpio-duel", await table.duel(winner=2, loser=1))
    report("before-cut", await table.flip())
    await asyncio.sleep(1)
    report("cut-the-power", True)


async def resume_freeze_and_shut_down(table):
    report("ready-again", unit := await ready())
    report("after-cut", await table.plug_in())
    report("resumed", await table.go_on())
    report("rpigpio-loaded", await back_ends())
    report("rpigpio-duel", await table.duel(winner=1, loser=2, flips=1))

    table.hub.unplug()
    report("cable-pulled", await table.until(phase="paused"))
    await table.plug_in()
    report("before-freeze", await table.go_on())
    report("unfrozen", await service())

    os.kill(int(unit["MainPID"]), signal.SIGSTOP)
    report("thawed", await ready(other_than=unit["MainPID"]))
    report("after-freeze", await table.go_on())
    report("journal", await shell("journalctl -b -u jstotem -o cat | grep -v ^import.time"))

    await table.shut_down()


async def restart_and_uninstall(table):
    unit = await ready()
    report("verify", await shell("systemd-analyze verify jstotem.service jstotem-shutdown.path"))
    await shell("useradd -m maker")  # who opens no session: that would wait for the network
    report("stats", await shell('runuser -u maker -- sh -lc "jstotem stats"'))
    kept = f"cat {CONFIG} /var/lib/jstotem/games/*.jsonl"
    report("kept", await shell(kept))

    # Only an install's last step, which a chroot skips: pip is too slow to emulate.
    await shell(f"cd /srv/jstotem && PYTHONPATH=systemd python3 -B -c '{LAST_STEP}'")
    report("upgraded", await ready(other_than=unit["MainPID"]))
    report("after-upgrade", await table.until(phase="paused"))

    await radios.use_its_own_wifi(table)

    await shell("make -C /srv/jstotem uninstall")
    report("radio-after", await until_it_says("type managed", "iw dev wlan0 info"))
    report("connections-after", await shell(radios.CONNECTIONS))
    report("settings-after", os.listdir(CONFIG.parent))
    report("uninstalled", await service())
    report("kept-by-uninstall", await shell(kept))
    report("left", await shell('find /etc /opt /usr/local /boot -name "*jstotem*"'))
    report("boot-files", [Path("/boot/firmware", name).read_text() for name in BOOT_FILES])
    report("cut-the-power", True)


LAST_STEP = """
from pathlib import Path
from jstotem_installer import machine, steps
steps.start(machine.Machine(Path("/"), machine.run_program, dry_run=False))
"""
BOOT_FILES = ("config.txt", "cmdline.txt")
BOOTS = (play_until_the_power_is_cut, resume_freeze_and_shut_down, restart_and_uninstall)

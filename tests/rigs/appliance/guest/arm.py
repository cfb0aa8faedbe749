"""In the ARM guest: a table that has 0.1.0 is played, upgraded, and played again."""

import asyncio
import json
import shlex
from pathlib import Path

import radios
from programs import have_the_host_fetch_the_page, report, shell, until_it_says
from service import CONFIG, GAMES, back_ends, configure, ready, service, stop_and_deal
from table import faults, sound_card

GUIDE = json.loads(Path("/rig/guide.json").read_text())  # the commands under each heading
NAMES = {"1": "Zoë", "2": "Łucja"}
SHORT_GAME = {"1": ["7-green"], "2": ["7-purple", "2-purple"]}
LONG_GAME = {"1": ["3-green", "5-green", "11-green"], "2": ["3-purple", "6-purple", "12-purple"]}


async def as_maker(commands, check=True):
    commands = shlex.quote(f"cd\n{commands}")
    return await shell(f"runuser -u maker -- sh -lec {commands}", check)


async def stored():
    games = sorted(GAMES.glob("*.jsonl"))
    return {
        "config": CONFIG.read_text(),
        "recordings": {game.name: game.read_text() for game in games},
        "result": json.loads(await as_maker(f"jstotem replay --json {games[0]}")),
        "records": json.loads(await as_maker("jstotem stats --json")),
    }


async def fetch_from_outside(name):
    await until_it_says("inet 10.0.2.", "ip address")
    await have_the_host_fetch_the_page(name)


async def take_up(table, number, deal):
    await stop_and_deal(number, deal, names=NAMES)
    await shell("systemctl start jstotem")
    await table.go_on()


async def open_the_page(table):
    await ready()
    await table.until()
    await fetch_from_outside("page-at-first")
    for seat, name in NAMES.items():
        await table.ask(do="player", seat=int(seat), name=name)
    await table.ask(do="player", seat=2, handicap=50)
    await table.ask(do="prefer", volume=21, color_blind=True, rules={"ending": "first-out"})
    await table.until(lambda scene: scene["options"]["volume"] == 21)
    configure(voice="false", strip=5)
    await as_maker(GUIDE["Reaching the page"], check=False)  # the reboot may kill it
    await asyncio.sleep(60)
    raise TimeoutError("the guest did not reboot")


async def play_and_upgrade(table):
    report("old-ready", await ready())
    await table.plug_in()
    await fetch_from_outside("page-after-the-guide")
    await take_up(table, 1, SHORT_GAME)
    await table.duel(winner=1, loser=2)
    await table.until(phase="result")
    await take_up(table, 2, LONG_GAME)
    report("before-upgrade", await table.flip())
    table.hub.unplug()  # which pauses the game, and leaves less to emulate
    await table.until(phase="paused")
    report("stored-before", await stored())
    report("log-before", await shell("find /var/log/journal -type f", check=False))

    old = await service()
    await as_maker("git -C /srv/origin merge -q today")
    report("upgrade", await as_maker(GUIDE["Upgrading"] + " ARGS=--wifi"))
    report("ready", await ready(other_than=old["MainPID"]))
    await shell("sh /rig/compile.sh")
    report("stored-after", await stored())
    report("config-rights", await shell(f"stat -c '%U:%G %a' {CONFIG}"))
    report("config-check", await as_maker(f"jstotem config check {CONFIG}", check=False))
    await table.until(lambda scene: "totem-absent" in faults(scene))
    table.connect()
    report("old-firmware", await table.until(lambda scene: "totem-version" in faults(scene)))
    table.hub.unplug()
    await asyncio.sleep(16)  # journald syncs within 15 s
    report("log-at-cut", await shell("journalctl -u jstotem -o cat | grep -v ^import.time"))
    report("cut-the-power", True)


async def play_on_and_shut_down(table):
    await ready()
    await table.plug_in()
    report("after-upgrade", await table.go_on())
    report("duel", await table.duel(winner=2, loser=1, flips=1))
    report("sound", await sound_card())
    report("spi-bytes", await shell("cat /sys/bus/spi/devices/spi0.0/statistics/bytes_tx"))
    report("loaded", await back_ends())
    await fetch_from_outside("page-after-upgrade")
    await table.shut_down()


async def read_the_log_and_uninstall(table):
    await ready()
    report("log", await shell("journalctl -u jstotem -o cat | grep -v ^import.time"))
    report("journald", await shell("journalctl -b -u systemd-journald -o cat"))
    report("python", await shell("/opt/jstotem/venv/bin/python -V && uname -m"))
    report("verify", await shell("systemd-analyze verify jstotem.service jstotem-shutdown.path"))
    await table.until(phase="paused")
    await table.ask(do="command", name="lobby")
    report("lobby", await table.until(phase="lobby"))
    await shell("systemctl stop NetworkManager wpa_supplicant && modprobe -r virtio_net")
    await radios.use_its_own_wifi(table)
    await as_maker(GUIDE["Uninstalling"])
    report("left", await shell('find /etc /opt /usr/local -name "*jstotem*"'))
    report("cut-the-power", True)


BOOTS = (open_the_page, play_and_upgrade, play_on_and_shut_down, read_the_log_and_uninstall)

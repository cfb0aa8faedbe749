"""The records of a table with very many games: python -m benchmarks.records"""

import argparse
import asyncio
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.table.rig import spread
from jstotem.config import schema
from jstotem.drivers.clock import now_us
from jstotem.rules import recording
from jstotem.rules.cards import COLORS
from jstotem.show.scene import Scene
from jstotem.storage.numbering import path_of
from jstotem.virtual.simulate import play_game
from jstotem.web.moves import Press
from jstotem.wiring import process
from jstotem.wiring.browser_table import virtual_config, virtual_table
from jstotem.wiring.upkeep import FIRST_TIDY_S
from tests.support.deals import begin, scripted

PLAYED = 100  # different games; the rest are these again, with other players and dates
FLIP_EVERY_S = 0.02
PARTS = ("make", "index", "stats", "flips")
ASKED = (
    "records.json",
    "games?q=1",
    "players",
    "player?player=0000000000000007",
    "games?q=player%201,player%202",
    "games?q=6%20March",
    "games/7",
    "records.csv",
)
_ASKER = """
import itertools, sys, time, urllib.request
for path in itertools.cycle(sys.argv[2:]):
    began = time.perf_counter()
    urllib.request.urlopen(sys.argv[1] + "api/" + path).read()
    print(path, time.perf_counter() - began, flush=True)
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float  # of all its processes; leaves out the wait for a core on a busy machine
    peak_mb: float
    output: bytes


def make_games(folder: Path, count: int, players: int) -> None:
    """Four people a game and eight games an evening."""
    rng = Random(1)
    played = [play_game(4, rng)[0] for _ in range(min(count, PLAYED))]
    inputs = [b"".join(map(recording.input_line, game.inputs)) for game in played]
    folder.mkdir(parents=True)
    for n in range(count):
        game = played[n % PLAYED]
        people = rng.sample(range(1, players + 1), 4)
        date = datetime(2026, 1, 1, 19, tzinfo=UTC) + timedelta(days=n // 8, minutes=n % 8 * 15)
        game = replace(
            game,
            names={seat: f"Player {each}" for seat, each in enumerate(people, 1)},
            players={seat: f"{each:016x}" for seat, each in enumerate(people, 1)},
            bots=(),
            id=rng.randbytes(12).hex(),
            date=date.isoformat(),
        )
        path_of(folder, n + 1).write_bytes(recording.header_line(game) + inputs[n % PLAYED])


def jstotem(*args: object) -> Run:
    """A whole process, as a user would time it."""
    command = [sys.executable, "-m", "jstotem", *map(str, args)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    cpu = usage.ru_utime + usage.ru_stime
    return Run(time.perf_counter() - began, cpu, usage.ru_maxrss / 1000, output)


def report(what: str, runs: list[Run], games: int = 0) -> None:
    seconds = statistics.median(run.seconds for run in runs)
    cpu = statistics.median(run.cpu_seconds for run in runs)
    scale, unit = (1000 / games, "ms a game") if games else (1, "s")
    peak = max(run.peak_mb for run in runs)
    print(f"{what:<34}{seconds * scale:.2f} {unit}, CPU {cpu * scale:.2f}, peak {peak:.0f} MB")


def index_afresh(folder: Path) -> Run:
    for stored in folder.glob("records*"):
        stored.unlink()
    run = jstotem("stats", folder, "--json")
    if json.loads(run.output)["games"] != len(list(folder.glob("*.jsonl"))):
        sys.exit("jstotem stats did not count every game")
    return run


async def flips(state: Path, count: int) -> None:
    """From the moment that a press is due until its card has been handed to the outputs."""
    config = replace(
        virtual_config(0),
        sound=schema.Sound(voice=False),
        storage=schema.Storage(directory=str(state), limit_mb=100_000),
    )
    async with virtual_table(config, 8, 0, 1) as table:
        game_loop, loop = table.game_loop, asyncio.get_running_loop()
        running = asyncio.create_task(process.run_until_stopped(game_loop))
        cards = [f"{n % 18 + 1}-{COLORS[n % 4]}" for n in range(2 * count + 8)]
        draw = {n + 1: " ".join(cards[n::8]) for n in range(8)}
        game_loop.change(lambda: begin(game_loop.controller, scripted(draw, flip_gap_ms=0)))
        shown: list[int] = []
        page = game_loop.browsers.open(lambda _: None, True)

        def note(scene: Scene, *_: object) -> None:
            while sum(seat.face_up for seat in scene.seats) > len(shown):
                shown.append(now_us())

        async def play(what: str) -> None:
            delays = []
            for _ in range(count):
                flipped, due = len(shown), loop.time() + FLIP_EVERY_S
                await asyncio.sleep(FLIP_EVERY_S)
                page.receive(Press(flipped % 8 + 1, True))
                while len(shown) == flipped:
                    await asyncio.sleep(FLIP_EVERY_S)
                page.receive(Press(flipped % 8 + 1, False))
                delays.append(shown[flipped] - due * 1e6)
            print(f"{what:<34}{spread(delays)}, worst {max(delays) / 1000:.2f} ms")

        game_loop.attach(note)
        await asyncio.sleep(FIRST_TIDY_S + 3)
        await play("press to card, no requests")
        asker = [sys.executable, "-c", _ASKER, table.url, *ASKED]
        with subprocess.Popen(asker, stdout=subprocess.PIPE) as child:
            os.setpriority(os.PRIO_PROCESS, child.pid, 10)  # a browser is on another machine
            try:
                await play("press to card, endless requests")
            finally:
                child.kill()
            answered = [line.split() for line in child.communicate()[0].decode().splitlines()]
        for path in ASKED:
            ms = [float(seconds) * 1000 for asked, seconds in answered if asked == path]
            print(f"{path:<34}median {statistics.median(ms):.0f} ms, worst {max(ms):.0f} ms")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"{'the table':<34}peak {peak:.0f} MB")
        game_loop.stop()
        await running


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="a folder for the games, to use again")
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode

    with tempfile.TemporaryDirectory() as name:
        folder = (options.keep or Path(name)).absolute() / "games"
        if options.only is None:  # a process each, so that none is charged for another's memory
            again = ["-m", "benchmarks.records", *sys.argv[1:], "--keep", str(folder.parent)]
            for part in PARTS:
                subprocess.run([sys.executable, *again, "--only", part], check=True)
        elif options.only == "make" and not folder.exists():
            make_games(folder, options.games, options.players)
        elif options.only == "index":
            report(f"indexing {options.games}", [index_afresh(folder)], options.games)
            size = (folder / "records.db").stat().st_size
            print(f"{'database':<34}{size / options.games:.0f} bytes a game")
        elif options.only == "stats":
            runs = [
                jstotem("stats", folder, *flags)._replace(output=b"")
                for flags in [(), ("--json",)] * options.runs
            ]
            report("stats", runs[::2])
            report("stats --json", runs[1::2])
        elif options.only == "flips":
            process.run(flips(folder.parent, 100 * options.runs))
            print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()

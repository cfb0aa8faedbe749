"""Start-up, idle CPU and memory of `jstotem run` as a process."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.table import load
from benchmarks.table.devices import Totem
from benchmarks.table.rig import Row
from jstotem.rules import recording
from jstotem.storage.numbering import path_of
from jstotem.virtual.simulate import play_game

# What `jstotem run` itself imports, and then the same word to systemd.
IMPORTS_ONLY = """
import os, socket, time
import aiohttp.web, click, gpiozero, gpiozero.pins.mock, msgspec, pygame.mixer, serial
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
time.sleep(600)
"""


@contextmanager
def _started(folder: Path, *arguments: str) -> Iterator[tuple[int, float]]:
    """Gives the process id, and the seconds until it said that it was ready."""
    (folder / "notify").unlink(missing_ok=True)
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",  # an installed copy has its bytecode
        "NOTIFY_SOCKET": str(folder / "notify"),
        "SDL_AUDIODRIVER": "dummy",
        "PYTHONPATH": str(Path(__file__).with_name("spi")),
    }
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder / "notify"))
        systemd.settimeout(120)
        began = time.perf_counter()
        command = [sys.executable, *arguments]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as child:
            try:
                while systemd.recv(100) != b"READY=1":
                    pass
                yield child.pid, time.perf_counter() - began
            finally:
                child.terminate()


def _configure(folder: Path, state: str) -> tuple[str, ...]:
    (folder / "spidev0.0").touch()
    (folder / f"{state}.toml").write_text(
        f'buttons.backend = "mock"\ntotem.port = "{folder}/hub"\nweb.port = 0\n'
        f'leds.device = "{folder}/spidev0.0"\nstorage.directory = "{folder}/{state}"\n'
    )
    return "-m", "jstotem", "run", "--config", f"{folder}/{state}.toml"


def _cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _resident_mb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def start_up(scale: float, loaded: bool) -> Iterator[Row]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(Totem(folder / "hub"))
        first = path_of(folder / "many" / "games", 1)
        first.parent.mkdir(parents=True)
        first.write_bytes(recording.dump(play_game(4, Random(1))[0]))
        for number in range(2, 2001):
            shutil.copy(first, path_of(first.parent, number))
        if loaded:
            stack.enter_context(load.busy_machine())
        commands = [("-c", IMPORTS_ONLY), _configure(folder, "new"), _configure(folder, "many")]
        commands.append(("-c", IMPORTS_ONLY.replace(" pygame.mixer,", "")))
        with _started(folder, *commands[1]):  # writes any bytecode that is missing
            seconds: list[list[float]] = [[] for _ in commands]
        for _ in range(max(3, int(15 * scale))):
            for command, times in zip(commands, seconds, strict=True):
                with _started(folder, *command) as (_, took):
                    times.append(took)
        bare, new, many, silent = map(median, seconds)
        yield (
            "start to ready",
            f"{new:.3f} s ({new / bare:.2f} times)",
            f"{bare:.3f} s imports only",
        )
        yield "  with 2,000 recorded games", f"{many:.3f} s ({many / bare:.2f} times)", ""
        yield "  against imports without sound's", f"{new / silent:.2f} times", f"{silent:.3f} s"

        with _started(folder, *commands[0]) as (bare_pid, _), _started_idle(folder) as pid:
            span = 15 * scale + 5
            cpu, memory = _cpu_seconds(pid), _resident_mb(pid)
            time.sleep(span)
            yield "idle CPU in the lobby", f"{(_cpu_seconds(pid) - cpu) / span:.2%} of a core", ""
            yield (
                "resident memory",
                f"{memory:.1f} MB, {_resident_mb(pid):.1f} MB after {span:.0f} s",
                f"{_resident_mb(bare_pid):.1f} MB imports only",
            )


@contextmanager
def _started_idle(folder: Path) -> Iterator[int]:
    with _started(folder, *_configure(folder, "new")) as (pid, _):
        time.sleep(15)  # the heartbeat stays fast for the first 10 s
        yield pid

"""`jstotem run`'s wiring with LEDs, sound and the page on, for one measurement."""

import asyncio
import os
import tempfile
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, TypeVar
from urllib.parse import urlsplit

import serial

from benchmarks.table import load
from benchmarks.table.browsers import Browsers
from benchmarks.table.devices import Spi, Totem, now_us
from jstotem.config import schema
from jstotem.sources.pico import lines
from jstotem.virtual.pins import Contacts
from jstotem.wiring import process
from jstotem.wiring.game_loop import GameLoop
from jstotem.wiring.real_table import real_table
from tests.support.deals import begin, scripted

T = TypeVar("T")
Row = tuple[str, str, str]  # what was measured, our figure, and the baseline's
Sensor = Literal["hub", "pico", "mpr121"]


@dataclass
class Rig:
    game_loop: GameLoop
    totem: Totem
    contacts: Contacts
    spi: Spi
    jitter_us: int
    url: str
    stack: ExitStack

    async def browsers(self, *, watchers: int = 0, phones: int = 0) -> Browsers:
        self.game_loop.addresses = lambda: [urlsplit(self.url).netloc]
        browsers = Browsers(self.stack, self.url, watchers=watchers, phones=phones)
        await browsers.connected()
        return browsers

    async def deal(self, draw: dict[int, str], **rules: Any) -> None:
        self.game_loop.change(partial(begin, self.game_loop.controller, scripted(draw, **rules)))
        await asyncio.sleep(2.5)
        self.check_playing()

    def check_playing(self) -> None:
        scene = self.game_loop.scene
        if scene is None or scene.phase != "play":
            raise RuntimeError(f"the game was interrupted: {scene and scene.pause_reason}")

    async def until(self, at_us: int) -> None:
        await asyncio.sleep((at_us - now_us()) / 1e6)


@cache
def fixed_delay_us() -> float:
    """The least time that a line takes to cross the pty, which a maker would set in the config."""
    return min(bare_echo(2, loaded=False, since_frame=True))


@contextmanager
def bare_port() -> Iterator[tuple[Totem, serial.Serial]]:
    """A totem that beats as it does in play, with no table at the port."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Totem(Path(folder) / "hub") as totem,
        serial.Serial(str(totem.path), timeout=0) as port,
    ):
        port.write(lines.command("FAST"))
        yield totem, port


def bare_echo(seconds: float, *, loaded: bool, since_frame: bool = False) -> list[float]:
    """How long a reader with nothing else to do takes to write each line out again."""
    echoed: dict[int, int] = {}

    async def read(port: serial.Serial, sink: int) -> None:
        def echo() -> None:
            data = port.read(4096)
            os.write(sink, data)
            at = now_us()
            for line in data.splitlines():
                if line.startswith(b"H") and len(line) == 75:
                    echoed[int(line[13:21], 16)] = at

        asyncio.get_running_loop().add_reader(port.fileno(), echo)
        await asyncio.sleep(seconds)

    with ExitStack() as stack:
        totem, port = stack.enter_context(bare_port())
        sink = stack.enter_context(open(os.devnull, "wb"))
        if loaded:
            stack.enter_context(load.busy_machine())
        asyncio.run(read(port, sink.fileno()))
        sent = [(ticks, totem.true_us(ticks) if since_frame else at) for ticks, at in totem.sent()]
        return [echoed[ticks] - at for ticks, at in sent if ticks in echoed]


def measure(
    job: Callable[[Rig], Awaitable[T]],
    *,
    jitter_us: int,
    loaded: bool,
    sensor: Sensor = "hub",
    outputs: bool = True,
) -> T:
    path_delay_ms = fixed_delay_us() / 1000
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        totem = stack.enter_context(Totem(folder / "hub", jitter_us, hub=sensor == "hub"))
        config = schema.Config(
            buttons=schema.Buttons(backend="mock", tilt=25),
            totem=schema.Totem(sensor=sensor, port=str(totem.path), path_delay_ms=path_delay_ms),
            leds=schema.Leds(enabled=outputs),
            sound=schema.Sound() if outputs else schema.Sound(output="none", voice=False),
            web=schema.Web(enabled=outputs, port=0),
            storage=schema.Storage(directory=str(folder)),
        )
        contacts, spi = Contacts(config.buttons), Spi()

        async def run() -> T:
            async with real_table(config, pins=contacts.factory, open_spi=spi.open) as table:
                running = asyncio.create_task(process.run_until_stopped(table.game_loop))
                await asyncio.sleep(4)  # the voice renders its phrases
                with ExitStack() as burdens:
                    rig = Rig(
                        table.game_loop, totem, contacts, spi, jitter_us, table.url or "", burdens
                    )
                    if loaded:
                        await rig.browsers(watchers=load.BROWSERS)
                        burdens.enter_context(load.busy_machine())
                    outcome = await job(rig)
                table.game_loop.stop()
                await running
                return outcome

        return process.run(run())


def spread(samples_us: Sequence[float]) -> str:
    ms = sorted(sample / 1000 for sample in samples_us)
    return f"p99 {ms[len(ms) * 99 // 100]:.2f} ms (median {ms[len(ms) // 2]:.2f})"

"""A table for the doctor to visit, with only the devices faked: a Pi's files, mock pins, a
simulated totem on a pty, an SPI device, and a maker at a keyboard."""

import asyncio
import io
import os
import sys
from contextlib import ExitStack
from types import SimpleNamespace

from msgspec.structs import replace
from rich.console import Console

from jstotem.config import schema
from jstotem.doctor.machine import Machine
from jstotem.doctor.terminal import Terminal
from jstotem.doctor.visit import Visit
from jstotem.drivers import leds, sound_cards
from jstotem.sources.pico import lines
from jstotem.sources.pico.simulated import VirtualTotem
from jstotem.virtual.pins import Contacts
from tests.support.clocks import JumpingLoop
from tests.support.peer import Peer
from tests.support.pixels import FakeSpi

GOOD_PI = {
    "proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0\0",
    "boot/firmware/config.txt": "dtparam=spi=on\n[pi02]\ncore_freq=250\n",
    "sys/class/hwmon/hwmon1/name": "rpi_volt\n",
    "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
    "sys/module/spidev/parameters/bufsiz": "32768\n",
    "proc/asound/cards": " 1 [MAX98357A      ]: simple-card - MAX98357A\n",
    "proc/asound/card1/pcm0p/info": "",
    "usr/share/alsa/alsa.conf": "pcm.default cards.pcm.default",
    "dev/spidev0.0": "",
    "bin/espeak-ng": "#!/bin/sh\nexit 1\n",
}


def words(*numbers):
    return "".join(f"{number & 0xFFFF:04X}" for number in numbers)


class ServiceTotem(VirtualTotem):
    """Adds the service commands, as docs/protocol.md gives them."""

    def __init__(self, now_us, **options):
        super().__init__(now_us, **options)
        self._hub = replace(self._hub, plates=0)
        self.states, self.times, self.empties = {}, {}, [4000] * 8
        self.calibration, self.lost_frames = (0, 0), 0
        self.noise = 10
        self.deaf, self.held_ns = False, 6000
        self.touch_pf = lambda pad, hands: 6 * hands
        self.commands = []
        self._commands = lines.LineReader()
        self._diagnose_until = self._diagnosed_at = self._now = 0
        self._armed, self._outbox = False, []

    def hub_flags(self, flags):
        self._hub = replace(self._hub, flags=flags)

    def pads(self, at_us, seat, pads):
        def change():
            masks = list(self._totem.masks)
            masks[-1 if seat is None else seat - 1] = sum(1 << pad for pad in pads)
            self._totem = replace(self._totem, masks=tuple(masks))

        self._plan(at_us, change)

    def receive(self, data):
        if self.deaf:
            return
        super().receive(data)
        for line in self._commands.feed(data):
            self.commands.append(line.fields)
            match line.fields:
                case ("DIAG",):
                    self._diagnose_until = self._now + 3_000_000
                case ("CAPTURE",):
                    self._armed = True
                case ("CAPTURE", "NOW"):
                    self._capture()
                case ("CALIBRATE",) if self.calibration:
                    result, blamed = self.calibration
                    self._answers += lines.frame(
                        "K", f"{result} {blamed:02X}", words(*self.empties)
                    )

    def run(self, now_us):
        self._now = now_us
        said = super().run(now_us)
        if self._armed and any(self._totem.masks):
            self._capture()
        if self._diagnosed_at + 100_000 <= now_us < self._diagnose_until:
            self._diagnosed_at = now_us
            said += self._diagnostics()
        return said + (self._outbox.pop(0) if self._outbox else b"")

    def _capture(self):
        self._armed = False
        self._outbox = [
            lines.frame("B", f"{self._totem.ticks:08X}", "00C0", words(12_000) * 20),
            *(lines.frame("R", f"{n // 4:04X} {n % 4}", f"{n % 99:02X}" * 80) for n in range(768)),
            lines.frame("Z", "0" * 45),
        ]

    def _diagnostics(self):
        said = b""
        for pad in range(20):
            on = [mask >> pad & 1 for mask in self._totem.masks]
            state = self.states.get(pad, int(any(on)))
            shares = words(*(3400 * hand for hand in on[:8]))
            touch = words(max(0, round(lines.NS_PER_PF * self.touch_pf(pad, sum(on)))))
            said += lines.frame("D", f"{pad:02X} {state} 2EE0", touch, shares)
        gravity = (-990, 30, 50) if self._totem.flags & lines.TILTED else (-20, 10, 1000)
        said += lines.frame("T", *map(words, (*gravity, 531, self.lost_frames, self.noise)))
        times = [
            self.times.get(n + 1, self.held_ns if self._hub.plates >> n & 1 else 4000)
            for n in range(8)
        ]
        return said + lines.frame("L", words(*times), words(*self.empties)) * self._has_hub


class ServicePeer(Peer):
    def reboot(self, **totem):
        self.totem = ServiceTotem(round(self._loop.time() * 1e6), **totem)
        self.stir()

    def only(self, keep):
        """Lets through only the lines for which `keep` holds."""
        self.wire = lambda data: self.cable.send(b"".join(filter(keep, data.splitlines(True))))


class Bench:
    def __init__(self, folder, monkeypatch):
        self.root = folder / "pi"
        for name, text in GOOD_PI.items():
            self.write(name, text)
        self.pi, self.spi = Machine(self.root), FakeSpi()
        self.spi.open = lambda *_, open=self.spi.open: open(None, None)
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: self.spi))
        monkeypatch.setattr(leds, "BUFSIZ", self.root / "sys/module/spidev/parameters/bufsiz")
        monkeypatch.setattr(sound_cards, "ASOUND", self.root / "proc/asound")
        monkeypatch.setattr(sound_cards, "DISPLAYS", self.root / "sys/class/drm")
        monkeypatch.setenv("PATH", str(self.root / "bin"))
        for name in ("AUDIODEV", "SDL_AUDIODRIVER"):
            monkeypatch.delenv(name, raising=False)
        self.config = schema.Config(
            totem=schema.Totem(port=str(folder / "hub")),
            leds=schema.Leds(device=str(self.root / "dev/spidev0.0")),
        )
        self.loop = JumpingLoop()
        self.peer = ServicePeer(self.loop, folder / "hub", drift=80e-6)
        self.peer.plug_in()
        self.totem = self.peer.totem
        self.contacts = Contacts(self.config.buttons)
        self.pins = self.contacts.factory
        self._keys, self._keyboard = os.openpty()
        self._screen = io.StringIO()
        self.cleanups = ExitStack()

    def close(self):
        self.cleanups.close()
        self.peer.unplug()
        self.loop.close()
        os.close(self._keys)
        os.close(self._keyboard)

    def as_starter(self, layout="twenty-rings"):
        self.configure("totem", sensor="pico", layout=layout)
        self.peer.reboot(hub=False)
        self.totem = self.peer.totem
        if layout == "ten-rings":
            self.totem.states = dict.fromkeys(range(1, 20, 2), 3)  # pins with no ring never fall

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)

    def as_pi_3(self):
        """Unlike a Zero, it has a low-voltage alarm."""
        self.write("proc/device-tree/model", "Raspberry Pi 3 Model B Rev 1.2\0")
        self.write("boot/firmware/config.txt", "dtparam=spi=on\ncore_freq=250\n")

    def configure(self, section, **keys):
        changed = replace(getattr(self.config, section), **keys)
        self.config = replace(self.config, **{section: changed})

    @property
    def now_us(self):
        return round(self.loop.time() * 1e6)

    def at(self, seconds, function, *args):
        self.loop.call_later(seconds, function, *args)

    def plan(self, seconds, change, *args):
        """`change` is one of the totem's methods that take a time."""
        change(self.now_us + round(seconds * 1e6), *args)
        self.peer.stir()

    def switch(self, seconds, switch, closed):
        self.at(seconds, lambda: self.contacts.switch(switch, self.now_us, closed))

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def run(self, job="examine", *args, attended=False):
        """Whether all was well. Nothing may be wider than the terminal."""
        console = Console(file=self._screen, width=80, height=24, color_system=None)
        terminal = Terminal(console, self._keyboard if attended else None)

        async def visit():
            async with asyncio.timeout(120):
                with terminal.listening():
                    return await getattr(Visit(self.config, terminal, self.pi, self.pins), job)(
                        *args
                    )

        well = self.loop.run_until_complete(visit())
        assert max(map(len, self.printed.splitlines())) <= 80
        return well

    @property
    def printed(self):
        return self._screen.getvalue()

    @property
    def said(self):
        """All on one line, however it was wrapped."""
        return " ".join(self.printed.split())

    def row(self, start):
        """The words of the last row that starts so."""
        return [row for row in self.printed.splitlines() if row.startswith(start)][-1].split()

    @property
    def faults(self):
        return [row[6:18].strip() for row in self.printed.splitlines() if row.startswith("FAULT")]

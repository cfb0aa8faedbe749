"""Each board's firmware in a real MicroPython process, stepped frame by frame."""

import json
import os
import select
import subprocess
import tempfile
from array import array
from pathlib import Path

from tests.firmware import frames
from tests.support.programs import need
from tests.support.sensing import firmware

FAKES = Path(__file__).with_name("pico")
FRAME_US = 1062.5
EMPTY_NS, HELD_NS = 3400, 11_700
TILT_SWITCH = firmware.load("totem", "pins").TILT_SWITCH


class Pico:
    def __init__(self, board, folder, usb=None, millivolts=None):
        self._console = tempfile.TemporaryFile()  # noqa: SIM115
        inbox, to_pico = os.pipe()
        from_pico, outbox = os.pipe()
        path = os.pathsep.join(map(str, [FAKES, firmware.ROOT / "common", firmware.ROOT / board]))
        script = [need("micropython"), FAKES / "power_on.py"]
        self._process = subprocess.Popen(
            [*script, str(inbox), str(outbox), json.dumps(millivolts or {})],
            cwd=folder,
            env={"MICROPYPATH": path},
            stdin=usb[0] if usb else subprocess.DEVNULL,
            stdout=usb[1] if usb else self._console,
            stderr=self._console,
            pass_fds=(inbox, outbox),
        )
        os.close(inbox)
        os.close(outbox)
        self._to, self._from = os.fdopen(to_pico, "w"), os.fdopen(from_pico)
        self.setup = self._answer()["setup"]

    def _answer(self):
        if not select.select([self._from], [], [], 60)[0]:
            self._process.kill()
            raise AssertionError("the firmware is blocked")
        answer = json.loads(self._from.readline() or '{"reset": true}')
        if answer.get("reset"):
            self._console.seek(0)
            raise AssertionError(f"the firmware crashed: {self._console.read().decode()}")
        return answer

    def run(self, us, words, uart, passes, **more):
        """Returns what it wrote to its UART."""
        message = {"us": round(us), "words": words.tobytes().hex(), "uart": uart.hex()}
        print(json.dumps(message | {"passes": passes} | more), file=self._to, flush=True)
        return bytes.fromhex(self._answer()["uart"])

    def interrupt(self):
        """Ctrl-C. Returns the state in which it leaves the chip."""
        with self._from, self._console:
            self._to.close()
            answer = self._answer()
        self._process.wait()
        return answer


class Pair:
    """The totem and the hub, joined by the tether. `usb` is the hub's stdin and stdout."""

    def __init__(self, folder, usb, calibrated=True, millivolts=None):
        self.millivolts = millivolts or {}  # on the hub's pins; a hand-wired one has none
        if calibrated:
            (folder / "plates.json").write_text(json.dumps([EMPTY_NS] * 8))
        self.totem, self.hub = Pico("totem", folder), Pico("hub", folder, usb, millivolts)
        self.fingers, self.times = (), None  # `times` is a whole frame, in place of the fingers
        self.plate_ns = dict.fromkeys(range(1, 9), EMPTY_NS)
        self.accelerometer = {}
        self.sync, self.hub_may_allocate = True, False
        self.tether = lambda data: data
        self.count = 0
        self._to_totem = b""

    def cover(self, *seats):
        self.plate_ns = {seat: HELD_NS if seat in seats else EMPTY_NS for seat in range(1, 9)}

    def scan(self):
        return self.times or frames.frame(self.fingers)

    def frame(self, stall=1):
        """With `stall`, that many frames pass before either processor gets to run."""
        scanned, checks = array("I"), array("I")
        for _ in range(stall):
            scanned += frames.words(self.scan(), self.count % 32)
            plate = self.count % 8
            if self.sync:
                checks.append(plate << 16 | max(440 - self.plate_ns[plate + 1] // 100, -1) & 0xFFFF)
            self.count += 1
        us = self.count * FRAME_US
        said = self.totem.run(
            us, scanned, self._to_totem, stall + 2, accelerometer=self.accelerometer
        )
        self.accelerometer = {}
        self._to_totem = self.hub.run(
            us,
            checks,
            self.tether(said),
            stall + 2,
            may_allocate=self.hub_may_allocate,
            millivolts=self.millivolts,
        )

    def close(self):
        return self.totem.interrupt(), self.hub.interrupt()


class Starter:
    """The totem alone, with a tilt switch. `usb` is its stdin and stdout."""

    def __init__(self, folder, usb):
        self.totem = Pico("totem", folder, usb)
        self.fingers, self.ring_pf = (), frames.RING_PF
        self.switch_closed = True
        self.accelerometer = {"address": None}
        self.count = 0

    def scan(self):
        return frames.frame(self.fingers, self.ring_pf)

    def frame(self, stall=1):
        scanned = array("I")
        for _ in range(stall):
            scanned += frames.words(self.scan(), self.count % 32)
            self.count += 1
        self.totem.run(
            self.count * FRAME_US,
            scanned,
            b"",
            stall + 2,
            accelerometer=self.accelerometer,
            grounded=[TILT_SWITCH] * self.switch_closed,
        )
        self.accelerometer = {}

    def close(self):
        return self.totem.interrupt()


class PluggedStarter:
    """A Starter on a Cable, running by itself on the loop's clock. Unplugged, it has no power."""

    BATCH = 4  # frames at a time, which is quicker and moves no stamp

    def __init__(self, loop, cable, folder):
        self._loop, self._cable, self._folder = loop, cable, folder
        self.pico = self._timer = None

    def plug_in(self):
        self._cable.plug_in()
        self.pico = Starter(self._folder, (self._cable.master, self._cable.master))
        self._began = self._loop.time()
        self._plan()

    def unplug(self):
        if self.pico:
            self._timer.cancel()
            self.pico.close()
            self._cable.unplug()
        self.pico = None

    def _plan(self):
        at = self._began + (self.pico.count + self.BATCH) * FRAME_US / 1e6
        self._timer = self._loop.call_at(at, self._run)

    def _run(self):
        self.pico.frame(self.BATCH)
        self._plan()

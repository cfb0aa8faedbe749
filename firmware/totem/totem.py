"""The totem's main loop. Frames come first; everything else is done once it is up to date.

It talks to the hub, unless a host calls it on its own USB port. From then on it is the starter.
"""

import time
from array import array

import board
import limits
import pins
import report
import wire
from binding import bind
from capture import Capture
from diagnostics import Diagnostics
from host import Host
from machine import Pin
from owners import Owners
from pads import EVEN_PADS, Pads
from scanner import Scanner
from tilt import Accelerometer, Switch


class Totem:
    def __init__(self) -> None:
        self._pads = Pads()
        self._scanner = Scanner(self._pads.frame)
        self._owners = Owners(self._pads)
        self._decode = self._owners.update
        self._accelerometer = Accelerometer(self._pads.limits)
        self._switch = Switch(self._pads.limits)
        self._tilt_flags = self._read_tilt_flags()
        self._uart = board.open_uart()
        self._host = Host()
        self._on_usb = False
        self._report = report.Report(self._uart.write, self._owners.masks, self._pads)  # type: ignore[arg-type]
        gravity = self._accelerometer.gravity
        self._diagnostics = Diagnostics(self._report, self._pads, gravity, self._scanner)
        # Made now, since the loop may not allocate.
        self._send_on_usb = self._host.send
        self._capture = Capture(self._report, self._pads, self._owners.masks)
        self._led = Pin(pins.LED, Pin.OUT)
        self._reader = wire.Reader()
        self._chunk = bytearray(32)
        self._chunk_at = self._chunk_end = 0
        self._echo = array("I", [0])
        self._lost = 0
        self._frames = 0  # since the accelerometer was read
        self._hear_at = 2  # of those
        self._chores_due = False
        self._began = time.ticks_us()
        bind(self, "_frame")

    def start(self) -> None:
        self._scanner.start()

    def step(self) -> None:
        now = time.ticks_us()
        if self._scanner.poll(now):
            self._began = now
            if self._on_usb:
                # With the one after it, this makes the two looks that `flush` needs.
                self._host.flush()
            self._frame()
        elif self._scanner.lost != self._lost:
            # A hand may have come and gone unseen, and the stamps have slipped.
            self._lost = self._scanner.lost
            self._report.changes.start_over()
        elif self._chores_due:
            self._chores()
        elif self._on_usb:
            self._host.flush()

    def stop(self) -> None:
        self._scanner.stop()

    def _frame(self) -> None:
        # A flickering pad could cost more than there is. Reading every other frame is better
        # than losing them all.
        changed = not (self._scanner.behind and self._frames & 1) and self._decode()
        self._report.frame(changed, self._tilt_flags)
        if self._capture.state:
            self._capture.frame()
        if self._diagnostics.frames_left:
            self._diagnostics.frame(time.ticks_diff(time.ticks_us(), self._began))
        self._frames += 1
        self._chores_due = True

    def _chores(self) -> None:
        """At most one job a frame."""
        self._chores_due = False
        if self._on_usb:
            self._host.flush()
        if self._frames >= 16:
            self._frames = 0
            self._hear_at = 2
            self._accelerometer.update()
            self._switch.update()
            self._tilt_flags = self._read_tilt_flags()
            self._led.value(not self._pads.touched)
        elif self._frames >= self._hear_at and self._ask_host():
            self._hear_host(self._host.reader)
        elif not self._on_usb and (self._chunk_at != self._chunk_end or self._uart.any()):
            self._listen()
        elif self._report.changes.owed:
            if self._report.has_room():
                self._report.resend_one()
        elif self._capture.state or self._diagnostics.frames_left:
            self._serve_doctor()

    def _serve_doctor(self) -> None:
        if not self._report.has_room():
            return
        if not (self._diagnostics.frames_left and self._diagnostics.send_one()):
            self._capture.send_one()

    def _read_tilt_flags(self) -> int:
        if not (self._accelerometer.present or self._switch.present):
            return report.NO_TILT_SENSOR
        return report.TILTED if self._accelerometer.tilted or self._switch.tilted else 0

    def _ask_host(self) -> bool:
        """It is expensive, so only every few frames, or once in 16 while there is a hub."""
        self._hear_at = self._frames + (4 if self._on_usb else 16)
        return self._host.receive()

    def _hear_host(self, line: wire.Reader) -> None:
        if not line.intact():
            return
        if self._on_usb:
            self._obey(line)
        elif line.says(b"C3 USB"):
            self._on_usb = True
            self._report.write = self._send_on_usb
            self._pads.fitted = EVEN_PADS  # which every layout has, until the host says more
            self._owners.forget()
            self._decode = self._owners.update_unnamed

    def _listen(self) -> None:
        if self._chunk_at == self._chunk_end:
            # Asking for more than has come would wait for the rest.
            waiting = min(self._uart.any(), len(self._chunk))
            self._chunk_at = 0
            self._chunk_end = self._uart.readinto(self._chunk, waiting) or 0
        self._chunk_at = self._reader.take(self._chunk, self._chunk_at, self._chunk_end)
        if self._reader.length and self._reader.intact():
            self._obey(self._reader)

    def _obey(self, line: wire.Reader) -> None:
        if (number := line.argument(b"C3 PING ")) >= 0:
            self._echo[0] = number
            self._report.send(b"A 4*", self._echo)
        elif (number := line.argument(b"C3 RESEND ")) >= 0:
            self._report.changes.ask_again(number)
        elif line.says(b"C3 FAST"):
            self._report.fast = True
        elif line.says(b"C3 SLOW"):
            self._report.fast = False
        elif line.says(b"C3 DIAG"):
            self._diagnostics.ask()
        elif line.says(b"C3 CAPTURE"):
            self._capture.arm(False)
        elif line.says(b"C3 CAPTURE NOW"):
            self._capture.arm(True)
        else:
            self._take_limits(line)

    def _take_limits(self, line: wire.Reader) -> None:
        for group in range(limits.GROUPS):
            if line.setting(group, self._pads.limits, group * limits.GROUP, limits.GROUP):
                self._echo[0] = group
                self._report.send(b"U 1*", self._echo)
                if group == limits.GROUPS - 1:
                    self._pads.take_limits()
                    self._scanner.take_turns(self._pads.turns)

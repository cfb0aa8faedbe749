"""The hub's main loop: it relays whole lines both ways, and adds its own about the plates."""

import time
from array import array

import board
import calibration
import codes
import codes_pio
import micropython
import pins
import rp2
import wire
from carousel import Carousel
from changes import Changes
from host import Host
from machine import Pin
from micropython import const
from plates import Plates
from supply import Supply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksMs

_LOCKED = const(1)
_CALIBRATED = const(2)
_PLATES_OUT = const(4)
_SYNC_LOST_MS = const(20)
_HEARTBEAT_MS = const(100)
_DIAGNOSTIC_BEATS = const(30)
_CALIBRATION_BEATS = const(8)
_HEARTBEAT_LINE = const(76)
_STATE_LINE = const(117)
_LIMITS_GROUP = const(3)  # the totem has those before it


@micropython.viper
def _is_later(ticks: int, than: int) -> bool:
    return (ticks - than) & 0x20000000 == 0


class Hub:
    def __init__(self) -> None:
        self._plates = Plates()
        self._plates.empties = array("I", calibration.load())
        self._calibration: calibration.Calibration | None = None
        self._recheck = calibration.Recheck()
        self._uart = board.open_uart()
        self._host = Host()
        self._led = Pin(pins.LED, Pin.OUT)
        self._plates_out = Pin(pins.PLATES_OUT, Pin.IN, Pin.PULL_DOWN)
        self._supply = Supply()
        self._changes = Changes(b"P 4 4 8 2 2 4*", 6, keep=16)
        self._changes.fields[5] = self._supply.lowest_mv()
        self._from_totem = wire.Reader()
        self._chunk = bytearray(256)
        self._line = bytearray(wire.MAX_LINE)
        self._fields = array("I", [0] * 16)
        self._locked = False
        self._checked_ms = self._beat_ms = time.ticks_ms()
        self._diagnostic_beats = self._calibration_beats = 0

        for plate in range(pins.PLATE_COUNT):
            Pin(pins.PLATE_BASE + plate, Pin.IN, Pin.PULL_DOWN)
        plates = Pin(pins.PLATE_BASE)
        self._machine = rp2.StateMachine(
            0,
            codes_pio.program(pins.SYNC_IN),
            freq=codes.PIO_HZ,
            in_base=plates,
            out_base=plates,
            jmp_pin=Pin(pins.SYNC_IN, Pin.IN, Pin.PULL_DOWN),
        )
        self._schedule = Carousel(codes.schedule(), to_pio=True)

    def start(self) -> None:
        self._machine.active(True)

    def step(self) -> None:
        now = time.ticks_ms()
        self._relay()
        self._host.flush()  # twice a pass, since its two looks must be half a frame apart
        self._check_plates(now)
        if time.ticks_diff(now, self._beat_ms) >= _HEARTBEAT_MS:
            self._beat_ms = now
            self._beat()
        if self._host.receive():
            self._obey(self._host.reader)
        self._host.flush()

    def stop(self) -> None:
        self._machine.active(False)
        self._schedule.stop()

    def _relay(self) -> None:
        # Asking for more than has come would wait for the rest.
        end = min(self._uart.any(), len(self._chunk))
        if end:
            end = self._uart.readinto(self._chunk, end) or 0
        at = 0
        while at < end:
            at = self._from_totem.take(self._chunk, at, end)
            if self._from_totem.length:
                self._pass_on(self._from_totem)

    def _pass_on(self, reader: wire.Reader) -> None:
        # Damaged lines too, so that the Pi can count them.
        self._host.send(reader.line, reader.length)
        kind = reader.line[0]
        if reader.length == (_STATE_LINE if kind == 0x53 else _HEARTBEAT_LINE) and reader.intact():
            ticks = reader.number(13, 8)
            # An S line that is sent again has an old stamp.
            if ticks >= 0 and (
                kind == 0x48 or (kind == 0x53 and _is_later(ticks, self._changes.fields[2]))
            ):
                self._changes.fields[2] = ticks

    def _check_plates(self, now: "_TicksMs") -> None:
        if self._machine.rx_fifo():
            self._locked = True
            self._checked_ms = now
            self._read_plate(self._machine.get())
        elif self._locked and time.ticks_diff(now, self._checked_ms) > _SYNC_LOST_MS:
            self._locked = False
            self._plates.forget()
        fields = self._changes.fields
        flags = (_LOCKED if self._locked else 0) | (_CALIBRATED if self._plates.empties[0] else 0)
        if self._plates_out.value():
            flags |= _PLATES_OUT
            self._plates.forget()
        if flags != fields[3] or self._plates.held != fields[4]:
            fields[3] = flags
            fields[4] = self._plates.held
            self._host.send(self._changes.add(), self._changes.length)
            self._led.value(self._locked)

    def _read_plate(self, word: int) -> None:
        plate = word >> 16 & 7
        self._plates.read(plate, codes.nanoseconds(word))
        self._supply.sample()  # once a frame is enough
        if self._calibration:
            self._calibration.read(plate, self._plates.times[plate])
            self._calibration.switched_out |= self._plates_out.value()

    def _beat(self) -> None:
        self._changes.fields[5] = self._supply.lowest_mv()
        self._send(b"Q 4 4 8 2 2 4*", self._changes.fields)
        self._recheck.beat(self._plates.times, self._plates.empties)
        if self._diagnostic_beats:
            self._diagnostic_beats -= 1
            for plate in range(8):
                self._fields[plate] = self._plates.times[plate]
                self._fields[8 + plate] = self._plates.empties[plate]
            self._send(b"L 44444444 44444444*", self._fields)
        if self._calibration:
            self._calibration_beats -= 1
            if self._calibration.done() or not self._calibration_beats:
                self._finish(self._calibration)

    def _finish(self, taken: calibration.Calibration) -> None:
        self._calibration = None
        result, faulty = taken.finish()
        if result == calibration.STORED:
            self._plates.empties = array("I", taken.times())
            self._recheck.start()
        self._send(b"K 1 2 44444444*", array("I", [result, faulty] + taken.times()))  # noqa: RUF005

    def _obey(self, line: wire.Reader) -> None:
        # The totem ignores what is not meant for it.
        self._uart.write(line.line, line.length)  # type: ignore[call-arg]
        if not line.intact():
            return
        if (number := line.argument(b"C3 REPLATE ")) >= 0:
            self._changes.ask_again(number)
            while self._changes.owed:
                self._host.send(self._changes.next_owed(), self._changes.length)
        elif line.says(b"C3 DIAG"):
            self._diagnostic_beats = _DIAGNOSTIC_BEATS
        elif line.says(b"C3 CALIBRATE"):
            self._calibration = calibration.Calibration()
            self._calibration_beats = _CALIBRATION_BEATS
        elif line.setting(_LIMITS_GROUP, self._plates.limits, 0, len(self._plates.limits)):
            self._fields[0] = _LIMITS_GROUP
            self._send(b"U 1*", self._fields)

    def _send(self, layout: bytes, fields: "array[int]") -> None:
        self._host.send(self._line, wire.render(self._line, layout, fields))

"""Whether the totem stands: by a LIS3DH accelerometer, a tilt switch, or both."""

from array import array

import pins
from machine import I2C, Pin
from micropython import const

_WHO_AM_I = const(0x0F)
_LIS3DH = const(0x33)
_CTRL_REG1 = const(0x20)
_OUT_X_L = const(0x28 | 0x80)  # the top bit steps through the registers
_RUNNING = const(0x57)  # CTRL_REG1: 100 Hz, all three axes
_START = b"\x20\x57"
_FORMAT = b"\x23\x88"  # CTRL_REG4: whole samples only, 12 bits, 2 g; so 16 counts are 1 mg
_CHECK_EVERY = const(64)  # readings, about a second
_AGREEING = const(2)
_BROKEN_AFTER = const(1200)  # readings, about 20 seconds

# Indexes of `limits`, which limits.py explains.
_TILTED = const(54)
_UPRIGHT = const(55)
_SWITCH_READINGS = const(56)


class Switch:
    """An open pin and a fallen switch look alike, so it is `present` once it has been closed.

    When it has long been open, its wire is taken for broken, or play could never go on.
    """

    def __init__(self, limits: "array[int]") -> None:
        self._pin = Pin(pins.TILT_SWITCH, Pin.IN, Pin.PULL_UP)
        self._limits = limits
        self._against = self._tilted_for = 0
        self.present = self.tilted = False

    def update(self) -> None:
        """Call every 16 frames. A ball rattles at every knock, so it must keep to its word."""
        self._tilted_for = self._tilted_for + 1 if self.tilted else 0
        if self._tilted_for == _BROKEN_AFTER:
            self.present = self.tilted = False
        standing = self.present and not self.tilted
        self._against = self._against + 1 if self._pin.value() == standing else 0
        if self._against >= self._limits[_SWITCH_READINGS]:
            self._against = 0
            self.present = True
            self.tilted = standing


class Accelerometer:
    def __init__(self, limits: "array[int]") -> None:
        self._limits = limits
        self.present = False
        self.tilted = False
        self.gravity = array("h", [0, 0, 0])  # thousandths of g
        self._bus = I2C(
            pins.I2C_ID, sda=Pin(pins.I2C_SDA), scl=Pin(pins.I2C_SCL), freq=400_000, timeout=1000
        )
        self._address = 0x18
        self._byte = bytearray(1)
        self._raw = array("h", [0, 0, 0])
        self._readings = 0
        self._against = 0
        for _ in range(2):
            self._try(True)

    def update(self) -> None:
        """Call every 16 frames. A sensor that is missing, or has lost power, is sought again."""
        self._readings = (self._readings + 1) % _CHECK_EVERY
        self._try(self._readings == 0)

    def _try(self, check: bool) -> None:
        try:
            if check:
                self._connect()
            elif self.present:
                self._bus.readfrom_mem_into(self._address, _OUT_X_L, self._raw)
                self._judge()
        except OSError:
            self._lose()

    def _register(self, register: int) -> int:
        self._bus.readfrom_mem_into(self._address, register, self._byte)
        return self._byte[0]

    def _connect(self) -> None:
        if self.present and self._register(_CTRL_REG1) == _RUNNING:
            return
        if self._register(_WHO_AM_I) != _LIS3DH:
            self._lose()
            return
        self._bus.writeto(self._address, _FORMAT)
        self._bus.writeto(self._address, _START)
        self.present = True

    def _lose(self) -> None:
        if not self.present:
            self._address ^= 1  # boards differ in how they tie SA0
        self.present = self.tilted = False
        for axis in range(3):
            self.gravity[axis] = 0

    def _judge(self) -> None:
        whole = 0
        for axis in range(3):
            self.gravity[axis] = self._raw[axis] >> 4
            whole += self.gravity[axis] * self.gravity[axis]
        # In a knock or in free fall the reading does not point down.
        if not 500 * 500 < whole < 1500 * 1500:
            return
        along = self.gravity[pins.UPRIGHT_AXIS]
        least = self._limits[_UPRIGHT if self.tilted else _TILTED]
        if (along * along * 256 < whole * least) == self.tilted:
            self._against = 0
            return
        self._against += 1
        if self._against == _AGREEING:
            self._against = 0
            self.tilted = not self.tilted

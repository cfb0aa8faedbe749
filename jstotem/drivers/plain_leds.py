"""A plain LED for each seat, from its GPIO through a resistor to ground."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from jstotem.errors import UserError


class PlainLeds:
    """Switches the LEDs on these GPIO numbers. `factory` is gpiozero's pin factory."""

    def __init__(self, numbers: Sequence[int], factory: Any) -> None:
        self._pins: list[Any] = []
        self._lit = [False] * len(numbers)
        for seat, number in enumerate(numbers, 1):
            try:
                pin = factory.pin(number)
                pin.output_with_state(False)
            except Exception as error:  # each back end has errors of its own
                self.close()
                raise UserError(
                    f"leds.plain: GPIO{number} (seat {seat}) cannot be used: {error}"
                ) from None
            self._pins.append(pin)

    def show(self, lit: Sequence[bool]) -> None:
        for pin, now, before in zip(self._pins, lit, self._lit, strict=True):
            if now != before:
                pin.state = now
        self._lit = list(lit)

    def close(self) -> None:
        for pin in self._pins:
            with suppress(Exception):
                pin.state = False

"""gpiozero mock pins whose edges are stamped where they happen, as the kernel does for lgpio."""

from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from jstotem.config import schema
from jstotem.config.schema import Switch


class StampedPin(MockPin):  # type: ignore[misc]
    """A mock input pin with a switch between it and ground."""

    _closed = False

    def drive_high(self) -> None:
        if not self._closed:  # a pull-up cannot lift a pin that its switch holds to ground
            super().drive_high()

    def switch(self, at_us: int, closed: bool) -> None:
        """Opens or closes the switch, and reports the edge with this stamp."""
        self._closed = closed
        if self._change_state(not closed):
            self.clear_states()  # MockPin would remember every edge of the evening
            self._last_change = at_us / 1e6
            if self.when_changed is not None and (closed or self.edges != "falling"):
                self._call_when_changed()


class Contacts:
    """The simulated switches of a table. Give `factory` to the code that reads the pins."""

    def __init__(self, config: schema.Buttons) -> None:
        self.factory: Any = MockFactory(pin_class=StampedPin)
        self._config = config

    def pin(self, switch: Switch) -> Any:
        return self.factory.pin(self._config.pins[switch])

    def switch(self, switch: Switch, at_us: int, closed: bool) -> None:
        """Opens or closes one switch, with this stamp on its edge."""
        self.pin(switch).switch(at_us, closed)

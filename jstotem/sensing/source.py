"""The seam between hardware and the game: all that the buttons or a totem must provide.

A source hands over stamped readings, and says how far it has been heard. The timeline releases
readings only up to the least of those times, so no later arrival can come before them.

`in_play` is true while the order of inputs decides something. At other times a source may stop
holding time back, and may slow down.
"""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from msgspec import Struct

from jstotem.config.schema import LayoutName
from jstotem.sensing.readings import Sensed


class Source(Protocol):
    def listen(self, now_us: int, *, in_play: bool) -> Iterable[tuple[int, Sensed]]:
        """All that has arrived since the last call, each with its stamp. It never waits."""

    def heard_until(self, now_us: int, *, in_play: bool) -> int:
        """Nothing is still to come from before this time. A source that is lost gives `now_us`."""

    def heard_by(self, at_us: int, *, in_play: bool) -> int | None:
        """When `heard_until` will reach `at_us` by itself.

        None if that takes an arrival, which must then wake the loop. No other heartbeat need.
        """

    @property
    def deadline(self) -> int | None:
        """When to call `listen` again even if nothing arrives."""

    def close(self) -> None: ...


class Abilities(Struct, frozen=True):
    names_hands: bool  # it has plates, and sends `Plates`
    feels_tilt: bool  # else only the switch at `buttons.tilt` does
    uncertainty_us: int  # two landings no further apart than this may be in either order
    naming_us: int = 0  # how much later a touch is stamped for turning out to have no name
    layout: LayoutName = "twenty-rings"
    touch_pf: float = 1.0  # the usual pad's threshold, which says how faint a hand can be


class Sensor(Source, Protocol):
    """A totem."""

    @property
    def abilities(self) -> Abilities: ...


@runtime_checkable
class WithPlates(Protocol):
    """What a sensor that names hands has besides."""

    def calibrate(self) -> None:
        """Measure the empty plates. `Calibrated` follows."""

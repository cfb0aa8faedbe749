"""What the table feels now: hands, tilt and plates, and the faults that those reveal."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from jstotem.config.schema import Config
from jstotem.rules.cards import Seat
from jstotem.rules.settings import Settings
from jstotem.sensing.gestures import STUCK_US
from jstotem.sensing.hands import HandChange, Hands
from jstotem.sensing.plates import PlateWatch
from jstotem.sensing.readings import Connections, Grasp, Lost, Plates, Reading, Touches, spots
from jstotem.sensing.source import Abilities
from jstotem.show.scene import Fault


class Senses:
    """The latest readings of the totem, the plates and the tilt switch, and what they add up to."""

    def __init__(
        self, config: Config, abilities: Abilities, no_plates: Callable[[], Collection[Seat]]
    ) -> None:
        self.abilities = abilities
        self.hands = Hands(abilities)
        self.lost: Lost | None = None
        self.heard = False  # from the totem, since it was last lost
        self.plates: Plates | None = None
        self.watch = PlateWatch()
        self.connections = Connections()
        self._no_plates = no_plates  # the seats that have chosen to play without
        self.switch_tilted = self.switch_stuck = False
        self.switch_doubted_at: int | None = None
        self._config = config
        self._touches = Touches()
        self._on_screens: dict[Seat, Grasp] = {}

    @property
    def tilted(self) -> bool:
        return self._touches.tilted or (self.switch_tilted and not self.switch_stuck)

    def tilt_switch(self, closed: bool, now: int) -> None:
        """Takes a change of the tilt switch."""
        self.switch_tilted = closed == (self._config.buttons.tilt_closed == "tilted")
        self.switch_stuck = False
        self.switch_doubted_at = now + STUCK_US if self.switch_tilted else None

    def doubt_switch(self) -> None:
        """Treats a switch that has long said "tilted" as broken, unless the totem agrees."""
        if self.lost and self.switch_doubted_at:  # its wires may be in the totem's cable
            self.switch_doubted_at += STUCK_US
            return
        self.switch_stuck = not self._touches.tilted
        self.switch_doubted_at = None

    @property
    def at_rest(self) -> bool:
        """Whether the totem is heard, upright and untouched."""
        return self.heard and not self.hands.on and not self.tilted

    def feel(
        self,
        now: int,
        reading: Reading | None,
        playing: Collection[Seat],
        rules: Settings,
        order: Sequence[Seat],
    ) -> list[HandChange]:
        """Takes a reading, and returns the changes of hands that follow from it.

        `reading` is None when nothing has arrived, but the hands are due to be weighed again.
        """
        match reading:
            case Touches():
                self._touches, self.lost, self.heard = reading, None, True
            case Plates():
                self.plates = reading
                if self.plates_work:
                    self.watch.see(reading.hands)
            case Lost():
                self._touches, self.lost, self.heard, self.plates = Touches(), reading, False, None
            case Grasp(seat, rings) if rings:
                self._on_screens[seat] = reading
            case Grasp(seat):
                self._on_screens.pop(seat, None)
        empty = self.empty_plates(playing) if self.plates_work else None
        touches = self._touches
        if self._on_screens:
            named = {seat: spots(grasp.rings) for seat, grasp in self._on_screens.items()}
            touches = replace(touches, named=touches.named | named)
        return self.hands.feel(now, touches, empty, rules, order)

    def connection_uncertainty_us(self, seat: Seat | None) -> int:
        """Returns how far out a browser's stamp for this hand may be. It is 0 for a real hand."""
        return self._on_screens[seat].uncertainty_us if seat in self._on_screens else 0

    @property
    def has_plates(self) -> bool:
        return self.abilities.names_hands and not (self.plates and self.plates.switched_out)

    @property
    def _plates_in(self) -> bool:
        return self.has_plates and any(seat not in self._no_plates() for seat in self._config.seats)

    @property
    def covered(self) -> frozenset[Seat]:
        """The seats whose plates feel a hand."""
        return self.plates.hands if self.plates and self.plates_work else frozenset()

    @property
    def plates_work(self) -> bool:
        """Whether the plates are in use, in step with the totem and calibrated."""
        plates = self.plates
        return self._plates_in and bool(plates and plates.locked and plates.calibrated)

    def empty_plates(self, playing: Collection[Seat]) -> list[Seat]:
        """Returns those of these seats that have no hand on a plate, or none if no plates work."""
        if self.plates is None or not self.plates_work:
            return []
        return [
            seat for seat in playing if seat not in self.plates.hands or seat in self._no_plates()
        ]

    def lifted(self, seats: Collection[Seat]) -> list[Seat]:
        """Returns those of these seats whose hand has left a working plate, the latest last."""
        empty = self.empty_plates(seats)
        return self.watch.lifted([seat for seat in empty if seat not in self._no_plates()])

    def without_plates(self, seats: Collection[Seat]) -> list[Seat]:
        """Returns those of these seats whose empty plates the table has stopped waiting for."""
        lifted = self.lifted(seats)
        return [
            s for s in self.empty_plates(seats) if s not in lifted and s not in self._no_plates()
        ]

    def awaited(self, seats: Collection[Seat]) -> list[Seat]:
        """Returns those of these seats whose hands must return to their plates before a flip."""
        needed = self._config.totem.plate_to_flip
        return [seat for seat in self.lifted(seats) if needed is True or seat in (needed or ())]

    def faults(self) -> list[Fault]:
        """Lists the faults that the latest readings reveal."""
        if self.lost:
            passing = self.lost.why in ("totem-rebooted", "totem-lost-line")
            return (
                [] if passing and not self.lost.detail else [Fault(self.lost.why, self.lost.detail)]
            )
        found = []
        feels_tilt = self.abilities.feels_tilt and not self._touches.no_accelerometer
        if self.heard and not feels_tilt and self._config.buttons.tilt is None:
            found.append(Fault("no-tilt-sensor"))
        if self._touches.stuck_pad:
            found.append(Fault("stuck-pad"))
        if self.plates and self.plates.low_supply:
            found.append(Fault("low-voltage"))
        if self._plates_in and self.plates and self.heard:
            if not self.plates.locked:
                found.append(Fault("plates-unsynced"))
            elif not self.plates.calibrated:
                found.append(Fault("plates-uncalibrated"))
        return found

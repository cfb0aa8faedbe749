"""Drives the hub board's LED lines: one for each seat, so a missing pod darkens no other.

Chip select 0 opens the ring's line, and chip select 1 that of the seat whose address is on three
GPIOs. The board pulls those up, which tells it from a hand-wired table's single chain.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from jstotem.config.schema import Config
from jstotem.drivers.leds import InParts, SpiPort, open_spidev
from jstotem.drivers.ws2812 import V5
from jstotem.show.pixels import SIDE

ADDRESS_GPIOS = (4, 26, 27)  # the seat's number less one, lowest bit first
_RING = 0  # in place of a seat
_LED_BYTES = 24  # one for each of its bits

SpiOpener = Callable[[str, int], SpiPort]
Opener = Callable[[str, int], SpiPort | InParts]


def opener(config: Config, factory: Any, open_spi: SpiOpener = open_spidev) -> Opener:
    """Gives a function that opens the LEDs: a line for each seat on a hub board, else one chain."""
    address = _claim_address(config, factory)
    if address is None:
        return open_spi

    def open_star(path: str, frame_bytes: int) -> InParts:
        with ExitStack() as undo:
            ring = open_spi(path, frame_bytes)
            undo.callback(ring.close)
            seats = open_spi(f"{path.removesuffix('.0')}.1", frame_bytes)
            undo.pop_all()
        return _Star(config, ring, seats, address)

    return open_star


def _claim_address(config: Config, factory: Any) -> list[Any] | None:
    if set(ADDRESS_GPIOS) & {*config.buttons.pins.values(), *config.leds.plain}:
        return None
    try:
        if not _is_hub_board(factory):
            return None
        address = [factory.pin(number) for number in ADDRESS_GPIOS]
        for pin in address:
            pin.output_with_state(False)
    except Exception:  # each back end has errors of its own; something else has the pins
        return None
    return address


def _is_hub_board(factory: Any) -> bool:
    # Not GPIO4, which is the usual place for other add-ons.
    probes = [factory.pin(number) for number in ADDRESS_GPIOS[1:]]
    for pin in probes:
        pin.input_with_pull("down")
    return all(pin.state for pin in probes)


class _Star(InParts):
    """Splits each frame of a whole chain among the ring's line and the seats' lines."""

    at_seats = V5

    def __init__(
        self, config: Config, ring: SpiPort, seats: SpiPort, address: Sequence[Any]
    ) -> None:
        self._leds, self._ring, self._seats, self._address = config.leds, ring, seats, address
        self._shown: dict[int, bytes] = {}

    def write_parts(self, data: bytes) -> Iterator[None]:
        parts = self._split(data)
        # What changed goes first. The rest follows, for a pod that has just been plugged in.
        for seat in sorted(parts, key=lambda seat: parts[seat] == self._shown.get(seat)):
            if seat == _RING:
                self._ring.writebytes2(parts[seat])
            else:
                for bit, pin in enumerate(self._address):
                    pin.state = seat - 1 >> bit & 1
                self._seats.writebytes2(parts[seat])
            self._shown[seat] = parts[seat]
            yield

    def _split(self, frame: bytes) -> dict[int, bytes]:
        """Gives each line's part of a frame, with the frame's own lead-in and latch."""
        lead_in, bits, latch = frame.partition(frame.strip(b"\0"))
        ring = self._leds.ring * _LED_BYTES
        pod = (self._leds.panel * SIDE * SIDE + self._leds.strip) * _LED_BYTES
        pods = [bits[at : at + pod] for at in range(ring, len(bits), pod)]
        parts = enumerate([bits[:ring], *pods], _RING)
        return {seat: lead_in + part + latch for seat, part in parts if part}

    def close(self) -> None:
        with ExitStack() as both:
            both.callback(self._ring.close)
            both.callback(self._seats.close)

"""What the readings suggest about the wiring. A note is something that a hand could also cause."""

from collections.abc import Iterator

from jstotem.doctor import header
from jstotem.doctor.findings import Finding, Level, named
from jstotem.doctor.totems.pico.link_checks import CALIBRATE
from jstotem.doctor.totems.pico.listener import Listener
from jstotem.sources.pico import lines, service_lines

_PAD_FAULTS = {
    service_lines.NEVER_FALLS: (
        "never falling",
        "Look for a missing 680k, or a short to 3.3 V, at {}.",
    ),
    service_lines.NEVER_RISES: ("never rising", "Look for a bridge to ground at {}."),
    service_lines.STUCK: ("stuck on", "Clean and dry the copper, and the board at {}."),
}
_QUICK_PLATE = 0.8  # of its calibrated time


def of_the_totem(heard: Listener) -> Iterator[Finding]:
    """Looks for broken or joined pads, a bad tilt sensor and too much noise."""
    if heard.pads:
        yield from _pads(heard)
        yield from _totem(heard)
        yield from heard.noise()


def of_the_plates(heard: Listener) -> Iterator[Finding]:
    """Looks for plates that are shorted, loose, joined or badly calibrated."""
    hub = heard.hub.get()
    if heard.config.totem.plates and hub and hub.times_plates:
        yield from _plates(heard)
        if hub.flags & lines.CALIBRATED:
            yield from _hands(heard)


def _pads(heard: Listener) -> Iterator[Finding]:
    every = range(heard.config.totem.pads)
    noun = "pad" if heard.sides == 2 else "ring"
    pin = "totem pin" if heard.config.totem.sensor == "hub" else "Pico pin"

    def pins(pads: list[int]) -> str:
        return named(pin, (header.pico(heard.gp(pad)) for pad in pads))

    for state, (text, fix) in _PAD_FAULTS.items():
        if pads := [pad for pad in every if (read := heard.reading(pad)) and read.state == state]:
            names, where = named(noun, map(heard.pad_name, pads)), pins(pads)
            if len(pads) == len(every):
                names, where = f"every {noun}", f"the GND pins and every {noun}'s pin"
            elif state == service_lines.NEVER_FALLS and pads == list(range(1, 20, 2)):
                fix = 'If the totem has ten rings, set layout = "ten-rings" under [totem].'
            yield Finding("fault", f"{noun}s", f"{names}: {text}", fix.format(where))
    for pair in heard.touches.twins:
        low, high = sorted(pair)
        # A finger can lie on both halves of a ring, or on two narrow rings.
        one_finger = low // 2 == high // 2 if heard.sides == 2 else high - low < heard.abreast
        if not one_finger:
            text = f"{heard.pad_name(low)} and {heard.pad_name(high)} always answer together"
            fix = (
                f"If you touched only one, their copper or wires touch, or {pins([low, high])} do."
            )
            yield Finding("note", f"{noun}s", text, fix)


def _totem(heard: Listener) -> Iterator[Finding]:
    assert heard.pads is not None
    if heard.pads.no_accelerometer:
        level: Level = "fault" if heard.config.buttons.tilt is None else "skip"
        fix = "SDA goes to totem pin 31, SCL to 32 and VIN to 36."
        text = "the LIS3DH does not answer"
        if heard.config.totem.sensor == "pico":
            text = "no tilt switch has closed yet, and no LIS3DH answers"
            fix = (
                "Stand the totem up. A switch joins Pico pins 34 and 33, and must be closed when"
                " upright: try it the other way up. A LIS3DH has SDA on 31, SCL on 32, VIN on 36."
            )
        yield Finding(level, "tilt", text, fix)
    elif not heard.was_upright:
        fix = (
            "If it stands, the LIS3DH is on edge or the tilt switch is loose: stick it down level."
        )
        yield Finding("note", "tilt", "the totem has been tilted from the start", fix)
    if (vitals := heard.vitals.get()) and vitals.lost_frames:
        text = f"frames that it was too busy to read, since it started: {vitals.lost_frames}"
        fix = "Each loss pauses a game. If the count rises, please report it."
        yield Finding("note", "totem", text, fix)


def _plates(heard: Listener) -> Iterator[Finding]:
    seats, history = heard.config.seats, heard.plates
    if timed := heard.plate_times.get():
        times = {seat: (timed.times[seat - 1], timed.empties[seat - 1]) for seat in seats}
        if shorted := [seat for seat, (now, _) in times.items() if now == 0]:
            pins = named("hub pin", (header.pico(seat - 1) for seat in shorted))
            fix = f"Look for a short to ground at {pins}, or a TVS diode the wrong way round."
            yield Finding("fault", "plates", f"{named('plate', shorted)}: never rising", fix)
        if quick := [s for s, (now, empty) in times.items() if 0 < now < empty * _QUICK_PLATE]:
            text = f"{named('plate', quick)}: quicker than when calibrated, so a hand may be missed"
            yield Finding("fault", "plates", text, f"Has a lead come off? {CALIBRATE}")
    if held := sorted(history.always_on & set(seats)):
        text = f"{named('plate', held)}: a hand from the start"
        yield Finding("note", "plates", text, f"If there is none, dry it. {CALIBRATE}")
    if spare := sorted(seat for seat in history.on if seat not in seats):
        text = f"{named('plate', spare)}: a hand, but the config has only {len(seats)} seats"
        yield Finding("note", "plates", text, "Move its lead at the hub, or add to buttons.seats.")
    for pair in history.twins:
        text = f"{named('plate', sorted(pair))} always feel a hand together"
        yield Finding("note", "plates", text, "If you touched only one, part their leads.")


def _hands(heard: Listener) -> Iterator[Finding]:
    if heard.pads is None:
        return
    by_seat, unidentified = heard.pads.named, heard.pads.unnamed
    if bare := [s for s in by_seat if s not in heard.plates.on]:
        text = f"{named('plate', bare)}: empty, yet that seat's code is on a pad"
        fix = f"If a hand is on it, its empty time is wrong. {CALIBRATE}"
        yield Finding("note", "hands", text, fix)
    if unidentified and not by_seat:
        fix = (
            "If it is your hand on the plate, the pad's cover may be too thin, or a charger noisy."
            if heard.plates.on
            else "Put your other hand on a plate. If it is on one, check that plate's lead."
        )
        yield Finding("note", "hands", "a touch with no seat", fix)

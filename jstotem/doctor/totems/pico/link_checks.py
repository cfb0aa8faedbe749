"""Checks the link step by step, from the computer's port out to the totem."""

import errno
import os
from collections.abc import Iterator

from jstotem.doctor.findings import STOP_SERVICE, Finding
from jstotem.doctor.totems.pico.listener import CURRENT_US, Listener
from jstotem.drivers.clock import now_us
from jstotem.sources.pico import lines, port

CALIBRATE = "With every plate empty, run: jstotem doctor --calibrate"
SYNC_WIRE = "Check breakaway contact 3, on the way from totem pin 29 to hub pin 14."
NO_SYNC = Finding("fault", "sync", "the hub gets no sync, so no hand has a seat", SYNC_WIRE)
_CONTACTS = "Clean the breakaway's contacts, and flex the tether while you watch."


def to_the_starter(heard: Listener) -> Iterator[Finding]:
    """Checks that a starter's Pico answers on USB, with this release's protocol."""
    if trouble := heard.tap.trouble:
        yield _port(heard, trouble, "totem", "Plug the Pico in, with a cable that has data wires.")
    elif heard.hub.get():
        fix = 'For the full table, give --config a file with totem.sensor = "hub".'
        yield Finding("fault", "totem", "this Pico is a hub, not a starter", fix)
    elif outdated := _outdated(heard, "totem"):
        yield outdated
    elif heard.totem.get():
        yield Finding("ok", "totem", f"heard, with protocol {lines.VERSION}")
    else:
        text = "the port is open, but no totem answers on it"
        yield Finding("fault", "totem", text, "Run: jstotem flash totem")


def to_the_hub(heard: Listener) -> Iterator[Finding]:
    """Checks that the hub answers on USB, with this release's protocol."""
    if trouble := heard.tap.trouble:
        fix = (
            "Plug the hub into the Pi's USB socket (not PWR IN), with a cable that has data wires."
        )
        yield _port(heard, trouble, "hub", fix)
    elif outdated := _outdated(heard, "hub"):
        yield outdated
    elif heard.hub.get():
        yield Finding("ok", "hub", f"heard, with protocol {lines.VERSION}")
    else:
        said = "nothing that a hub would say" if heard.tap.bytes_heard else "nothing"
        fix = (
            'For a one-Pico starter, set totem.sensor = "pico".'
            " Else make sure that the Pico on USB is the hub, then run: jstotem flash hub"
        )
        yield Finding("fault", "hub", f"the port is open, but says {said}", fix)


def to_the_totem(heard: Listener) -> Iterator[Finding]:
    """Checks the wires between the hub and the totem, in both directions."""
    hub = heard.hub.get()
    if outdated := _outdated(heard, "totem"):
        yield outdated
    elif heard.totem.get():
        settled = heard.pads is not None and now_us() - heard.up_since > CURRENT_US
        if settled and hub and not heard.echo.get():
            fix = "Check breakaway contact 5, on the way from hub pin 11 to totem pin 27."
            yield Finding("fault", "totem", "heard, but commands do not reach it", fix)
        else:
            yield Finding("ok", "totem", f"heard, with protocol {lines.VERSION}")
    elif hub is None:
        yield Finding("skip", "totem", "it is heard only through the hub")
    elif heard.own_words.get():
        fix = "Hub pins 11 and 12 are joined: look for a short between breakaway contacts 4 and 5."
        yield Finding("fault", "totem", "the hub hears its own words instead", fix)
    elif hub.flags & lines.LOCKED:
        fix = "Check breakaway contact 4, on the way from totem pin 26 to hub pin 12."
        yield Finding("fault", "totem", "its sync arrives, so it runs, but its lines do not", fix)
    else:
        fix = (
            "Join the breakaway, and plug in both ends of the tether. Totem pin 39 should have"
            " about 4.6 V."
            " If it has, plug the totem into USB and run: jstotem flash totem"
        )
        yield Finding("fault", "totem", "not heard, and no sync comes from it", fix)


def plates(heard: Listener) -> Iterator[Finding]:
    """Checks that the hub gets the totem's sync, and that its plates are calibrated."""
    hub = heard.hub.get()
    if not heard.config.totem.plates:
        yield Finding("skip", "plates", "totem.plates is false")
    elif hub is None or not (heard.totem.get() or hub.flags & lines.LOCKED):
        yield Finding("skip", "plates", "they need the hub and the totem")
    elif hub.flags & lines.PLATES_OUT:
        yield Finding("skip", "plates", "they are switched out, so no hand has a seat")
    else:
        if not hub.flags & lines.LOCKED:
            yield NO_SYNC
        if hub.flags & lines.CALIBRATED:
            yield Finding("ok", "plates", "calibrated")
        else:
            yield Finding("fault", "plates", "not calibrated, so no hand has a seat", CALIBRATE)


def supply(heard: Listener) -> Iterator[Finding]:
    """Checks the Pi's supply voltage, as the hub board measures it."""
    if (hub := heard.hub.get()) is None:
        return
    if not hub.supply_mv:
        yield Finding("skip", "supply", "not measured by this hub, which is not the hub board")
    elif hub.supply_mv < lines.LEAST_SUPPLY_MV:
        text = f"the Pi has {hub.supply_mv / 1000:.2f} V, and needs {lines.LEAST_SUPPLY_MV / 1000}"
        fix = "Charge the pack. Unplug one seat at a time to find a short, or lower leds.limit_ma."
        yield Finding("fault", "supply", text, fix)
    else:
        yield Finding("ok", "supply", f"the hub measures {hub.supply_mv / 1000:.2f} V at the Pi")


def quality(heard: Listener) -> Iterator[Finding]:
    """Reports the restarts, drops and damaged lines seen so far."""
    hub = heard.config.totem.sensor == "hub"
    contacts = _CONTACTS if hub else "Flex the USB cable while you watch, and try another."
    if heard.restarts:
        fix = "Unless you unplugged it or it lost frames, its 5 V fails at times. " + contacts
        yield Finding("note", "link", f"totem restarts: {heard.restarts}", fix)
    elif heard.drops:
        text = f"drops, each of which would pause a game: {heard.drops}"
        yield Finding("note", "link", text, contacts)
    if heard.bad_lines and (heard.hub.get() or heard.totem.get()):
        # Parting the breakaway cuts a line or two; a bad wire keeps doing so.
        often = heard.bad_lines >= 5 and heard.bad_lines * 100 > heard.good_lines
        text = f"{heard.bad_lines:,} of {heard.bad_lines + heard.good_lines:,} lines came damaged"
        yield Finding("fault" if often else "note", "link", text, contacts)


def _port(heard: Listener, trouble: str, board: str, plug_in: str) -> Finding:
    machine, fix = heard.machine, plug_in
    if trouble.endswith(port.HELD):
        others = "Close `jstotem play`, Thonny or whatever else talks to the Pico."
        fix = f"That is usually the game. {STOP_SERVICE}" if machine.model else others
    elif trouble.endswith(os.strerror(errno.EACCES)):
        fix = "This user must be in the port's group, which is usually dialout."
    elif machine.has_pico_in_bootsel:
        trouble = "a Pico is plugged in, but waits for MicroPython"
        fix = f"Put MicroPython on it (docs/firmware.md), then run: jstotem flash {board}"
    elif heard.config.totem.port.lower() != "auto":
        fix += ' Check the name in totem.port or after --totem; "auto" looks for it.'
    else:
        fix += " A new one needs MicroPython first (docs/firmware.md)."
    return Finding("fault", "port", trouble, fix)


def _outdated(heard: Listener, board: str) -> Finding | None:
    if (version := heard.other_versions[board].get()) is None:
        return None
    text = f"its firmware speaks protocol {version}, and this program {lines.VERSION}"
    return Finding("fault", board, text, f"With that Pico on USB, run: jstotem flash {board}")

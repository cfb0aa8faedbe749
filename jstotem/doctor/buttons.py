"""The buttons' rows in the live view, and what their presses suggest about the wiring."""

from collections.abc import Iterator

from rich.text import Text

from jstotem.config.schema import Switch
from jstotem.doctor import header
from jstotem.doctor.findings import Finding, named
from jstotem.doctor.probe import Probe
from jstotem.doctor.rows import ON, QUIET, TRIED, UNKNOWN, Cell, columns


def hints(probe: Probe) -> Iterator[Finding]:
    """Finds buttons that are stuck or joined, and a tilt switch of the other kind."""
    config, history = probe.config.buttons, probe.switches

    def which(switches: frozenset[Switch]) -> tuple[str, str]:
        ordered = [switch for switch in config.pins if switch in switches]
        pins = (header.PI[config.pins[switch]] for switch in ordered)
        return named("button", ordered), named("Pi pin", pins)

    if not probe.buttons.switches.alive:
        yield Finding("fault", "buttons", "the GPIO thread has died", "Start the doctor again.")
    if down := history.always_on - {"tilt"}:
        names, pins = which(down)
        fix = f"Look for a short to ground at {pins}, or a switch wired on its NC contact."
        yield Finding("fault", "buttons", f"{names}: down from the start", fix)
    for pair in history.twins:
        names, pins = which(pair)
        fix = f"If you pressed only one, {pins} are joined."
        yield Finding("note", "buttons", f"{names} always go down together", fix)
    if config.tilt is not None and not history.times["tilt"]:
        closed = "tilt" in history.on
        if closed == ("tilt" in history.always_on) == (config.tilt_closed == "tilted"):
            other = "upright" if config.tilt_closed == "tilted" else "tilted"
            fix = (
                f"If the totem stands, check the switch on Pi pin {header.PI[config.tilt]}."
                f' For the other kind, set buttons.tilt_closed = "{other}".'
            )
            yield Finding("note", "tilt", "the tilt switch has read tilted from the start", fix)


def rows(probe: Probe) -> list[Text]:
    """Gives the live view's rows with each button's seat, pin and state."""
    pins = probe.config.buttons.pins
    return [
        columns("seat", [(str(switch), "bold") for switch in pins]),
        columns("Pi pin", [(str(header.PI[gpio]), QUIET) for gpio in pins.values()]),
        columns("button", [_button(probe, switch) for switch in pins]),
    ]


def _button(probe: Probe, switch: Switch) -> Cell:
    closed, times = switch in probe.switches.on, probe.switches.times[switch]
    if probe.gpio_fault:
        return UNKNOWN
    if switch == "tilt":
        tilted = closed == (probe.config.buttons.tilt_closed == "tilted")
        return ("TILTED", ON) if tilted else ("upright", "")
    if closed:
        return "DOWN", ON
    return (f"up {min(times, 999)}", TRIED) if times else ("up", "")

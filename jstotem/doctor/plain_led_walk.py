"""`--leds` for plain LEDs: lights each seat's in turn, and asks whether that one lit."""

from contextlib import closing
from typing import Any

from jstotem.config.schema import Config
from jstotem.doctor import header
from jstotem.doctor.findings import Finding
from jstotem.doctor.terminal import Terminal
from jstotem.drivers.plain_leds import PlainLeds

_ANSWERS = {"y": "yes, and no other", "n": "none is lit", "o": "another is lit"}


async def walk(terminal: Terminal, config: Config, pins: Any) -> bool:
    """Lights each LED in turn, and gives whether every one lit at its own seat."""
    found = []
    with closing(PlainLeds(config.leds.plain, pins)) as leds:
        for seat, gpio in enumerate(config.leds.plain, 1):
            leds.show([each == seat for each in config.seats])
            answer = await terminal.ask(f"Is the LED of seat {seat} lit?", _ANSWERS)
            pin = f"pin {header.PI[gpio]} (GPIO{gpio})"
            if answer == "n":
                fix = f"Its long leg goes through the resistor to {pin}, and its short leg to GND."
                found.append(Finding("fault", "LEDs", f"seat {seat} stays dark", fix))
            elif answer == "o":
                fix = f"Only seat {seat} belongs on {pin}. Move the wire, or change leds.plain."
                found.append(Finding("fault", "LEDs", f"seat {seat} lights another LED", fix))
    terminal.say()
    well = Finding("ok", "LEDs", "each is lit" if terminal.attended else "each was switched on")
    return terminal.tell(found or [well])

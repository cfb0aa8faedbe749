"""Small helpers that captions, calls and speech share."""

from decimal import Decimal

from jstotem.show.scene import Fault, Scene
from jstotem.show.words.language import Names, Words


def milliseconds(time_us: int) -> Decimal:
    """Converts to milliseconds, with enough decimals that a small time is not shown as 0."""
    digits = 3 if time_us < 100 else 1 if time_us < 10_000 else 0
    return Decimal(f"{round(time_us / 1000, digits):g}")


def seconds(time_us: int) -> Decimal:
    """Converts to seconds, with two decimals."""
    return Decimal(f"{time_us / 1e6:.2f}")


def sentences(*parts: str) -> str:
    """Joins sentences with spaces, and skips empty ones."""
    return " ".join(part for part in parts if part)


def names_in(scene: Scene) -> Names:
    return {seat.seat: seat.name for seat in scene.seats}


def explain(fault: Fault, words: Words) -> str:
    """Gives a fault's cause and its fix."""
    text = words.say("fault", fault.kind, board="hub" if fault.detail == "hub" else "totem")
    if fault.switches:
        buttons = [
            words.say("fault-detail", "seat" if isinstance(switch, int) else switch, seat=switch)
            for switch in fault.switches
        ]
        return sentences(words.say("fault-detail", "stuck", buttons=words.listed(buttons)), text)
    if not fault.detail or fault.kind == "totem-version":
        return text
    key = "damaged-file" if fault.kind == "damaged-file" else "other"
    return sentences(text, words.say("fault-detail", key, detail=fault.detail.rstrip(".")))

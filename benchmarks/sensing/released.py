"""The sensing of commit 8e56711, which took a ring for a finger, on the benchmark's hands.

Its own code runs from a checkout, on the copper that it was built with. Only the rules are today's.
"""

import importlib
import sys
from collections.abc import Iterator
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any

from jstotem.rules.inputs import Touch
from tests.support.sensing import frames, grabs, refereeing, totems

TOTEMS = {
    "full": grabs.TOTEMS["full-half-rings"],
    "pico": grabs.TOTEMS["pico-ten-rings"],
    "mpr121": grabs.TOTEMS["mpr121"],
}


@cache
def _rigs(folder: str) -> Any:
    """Its packages have the same names as today's, so those step aside while it is imported."""

    def take_out() -> dict[str, Any]:
        names = [n for n in sys.modules if n.split(".")[0] in ("jstotem", "tests", "hardware")]
        return {name: sys.modules.pop(name) for name in names}

    today = take_out()
    sys.path.insert(0, folder)
    rigs = importlib.import_module("tests.support.sensing.starters")
    trial = importlib.import_module("tests.support.sensing.trial")
    sys.path.remove(folder)
    take_out()
    sys.modules.update(today)
    return SimpleNamespace(**vars(rigs), trial=trial)


def sensed(folder: str, grab: grabs.Grab, rng: Random) -> Iterator[Touch]:
    old = _rigs(folder)
    for touch in _touches(old, grab, rng):
        yield Touch(*(getattr(touch, name) for name in touch.__struct_fields__))


def _touches(old: Any, grab: grabs.Grab, rng: Random) -> Iterator[Any]:
    if grab.totem.sensor == "hub":
        scanned = [
            old.trial.Frame(ends, times, plate and (plate[0], (plate[1] - 1) / 1000))
            for ends, times, plate in frames.scan(grab, rng.getrandbits(32))
        ]
        yield from old.trial._sensed(grab, scanned)
        return
    if grab.totem.sensor == "pico":
        decoder, uncertainty_us = old.firmware.Decoder(starter=True, turns=True), 1600
        scan = frames.scan(grab, rng.getrandbits(32))
        felt = ((f.ends, old.masks.touches(decoder.feed(f.times))) for f in scan)
    else:
        rings, uncertainty_us = old.Rings([1.0] * 10, [0.65] * 10, 0.08), 8000
        updates = totems.chip_updates(grab, rng, old.driver.Driver)
        felt = ((at - 3.5, old.Touches(unnamed=old.spots(rings.feel(f)))) for at, f in updates)
    hands = old.Hands(old.Abilities(False, True, uncertainty_us))
    for ms, touches in felt:
        now = refereeing.game_us(ms)
        yield from (change.touch(now) for change in hands.feel(now, touches, None))

"""`--trial`: finds out, with two bare Picos, whether hands can be told apart through the body.

docs/build.md says what to wire. Both people's hands are busy, so each step ends by itself.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

from jstotem.config.schema import Buttons, Config, Totem
from jstotem.doctor.findings import Finding, healthy, named, troubles
from jstotem.doctor.terminal import QUIT, Quit, Terminal
from jstotem.doctor.totems.base import TotemDoctor
from jstotem.rules.cards import Seat
from jstotem.sensing.readings import Spots

STRIPS = {"A": (0, 1), "B": (14, 15)}  # the totem's inputs under each of the trial's two pads
ROUNDS = 5  # with each person on one pad, and as many again on the other
MOST_UNNAMED = 1  # of the 20 touches. The table asks whose those were
REST_S, HOLD_S, PATIENCE_S = 3, 0.3, 60
_PICTURE = "Compare the wiring with hardware/starters/trial-wiring.svg."
_BETTER = (
    "Move away from mains leads and metal, keep whole palms on the plates, and do not touch each"
    " other or the computer."
)

Outcome: TypeAlias = Literal["right", "unnamed", "wrong"]


class _Stopped(Exception):
    """The trial cannot go on. With `failed` the sensing is to blame, and not the set-up."""

    def __init__(self, *why: Finding, failed: bool = False) -> None:
        self.why, self.failed = why, failed


def config(port: str) -> Config:
    """Gives the trial's config: the full table with two seats, and the default thresholds."""
    buttons = Buttons(backend="mock", seats=Buttons().seats[:2])
    return Config(buttons=buttons, totem=Totem(port=port))


async def lead(terminal: Terminal, totem: TotemDoctor) -> bool:
    """Leads the trial to its verdict, and gives whether that is to order the boards."""
    try:
        await _check_battery(terminal)
        await _check_wiring(terminal, totem)
        outcomes = await _BenchTrial(terminal, totem).run()
    except _Stopped as stopped:
        terminal.tell(stopped.why)
        return _conclude(terminal, order=False if stopped.failed else None)
    order = not outcomes["wrong"] and outcomes["unnamed"] <= MOST_UNNAMED
    text = (
        f"of {outcomes.total()} touches, {outcomes['right']} went to the right person,"
        f" {outcomes['unnamed']} to nobody and {outcomes['wrong']} to the wrong one"
    )
    terminal.tell([Finding("ok" if order else "fault", "hands", text, "" if order else _BETTER)])
    return _conclude(terminal, order=order)


def _conclude(terminal: Terminal, *, order: bool | None) -> bool:
    terminal.say()
    if order is None:
        terminal.say("No verdict yet. Put that right, and run the trial again.", "bold")
    elif order:
        terminal.say("Verdict: order the boards.", "bold green")
        terminal.say("Two people were told apart here. LEDs and long leads are still untried.")
    else:
        terminal.say("Verdict: do not order the boards.", "bold red")
        terminal.say("If a second trial agrees, build a starter, which needs no plates.")
    return bool(order)


async def _check_battery(terminal: Terminal) -> None:
    """Makes sure that the computer is off the mains, since the plates are bare metal."""
    import psutil  # not before it is needed, to keep start-up short

    fix = "Unplug its charger, screen and network cable, or use a Pi on a battery pack."
    on_mains = _Stopped(Finding("fault", "supply", "this computer must run on a battery", fix))
    if (battery := psutil.sensors_battery()) and battery.power_plugged:
        raise on_mains
    question = "Is this computer on a battery, with no cable to anything that runs on mains?"
    if await terminal.ask(question, {"y": "yes", "n": "no"}) == "n":
        raise on_mains


async def _check_wiring(terminal: Terminal, totem: TotemDoctor) -> None:
    if not healthy(contact := list(totem.contact())):
        raise _Stopped(*contact, Finding("note", "wiring", "the trial has no breakaway", _PICTURE))
    terminal.tell(contact)
    await totem.until(totem.levels, REST_S)
    if (levels := totem.levels()) is None:
        raise _lost(totem)
    if broken := [f"GP{pin}" for pins in STRIPS.values() for pin in pins if levels[pin] is None]:
        text = f"the totem's {named('pin', broken)}: no resistor to ground, or a short"
        raise _Stopped(Finding("fault", "pads", text, _PICTURE))
    if terminal.attended:
        terminal.say("Keep everyone's hands away from the plates and the pads.")
        terminal.say("Press Enter to begin, or q to quit.", "bold")
        if await terminal.key() == QUIT:
            raise Quit
    if not await totem.calibrate(terminal):
        raise _Stopped()


def _lost(totem: TotemDoctor) -> _Stopped:
    lost = Finding("fault", "totem", "its readings stopped", _PICTURE)
    return _Stopped(*troubles(totem.contact()) or [lost])


class _BenchTrial:
    def __init__(self, terminal: Terminal, totem: TotemDoctor) -> None:
        self._terminal, self._totem = terminal, totem

    async def run(self) -> Counter[Outcome]:
        if await self._wait(self._touched, REST_S):
            text = f"{named('pad', self._touched())} felt a touch with nobody near"
            fix = "Tape its wires down, then unplug the hub and plug it in again."
            raise _Stopped(Finding("fault", "pads", text, fix))
        self._terminal.say()
        self._terminal.say(
            "Two people: lay a palm each on plates 1 and 2, and keep it there.", "bold"
        )
        if not await self._wait(lambda: not self._empty_plates(), PATIENCE_S):
            text = f"no palm was felt on {named('plate', self._empty_plates())}"
            fix = f"It takes both palms at once. Check that the foil meets its wire. {_PICTURE}"
            raise _Stopped(Finding("fault", "plates", text, fix), failed=True)
        outcomes = await self._rounds({"A": 1, "B": 2}) + await self._rounds({"A": 2, "B": 1})
        return Counter(outcomes)

    async def _rounds(self, seats: Mapping[str, Seat]) -> list[Outcome]:
        say = self._terminal.say
        say()
        say(f"Plate {seats['A']} takes pad A, and plate {seats['B']} takes pad B.", "bold")
        say("With your free hands, press a finger on your pads together, and hold.")
        rounds = [await self._round(number, seats) for number in range(1, ROUNDS + 1)]
        swapped = {"A": {seats["B"]}, "B": {seats["A"]}}
        if all(owners == swapped for owners in rounds):
            fix = "See that you each have the plate and the pad that were asked for."
            raise _Stopped(Finding("fault", "hands", "they were swapped every time", fix))
        return [_outcome(owners[pad], seats[pad]) for owners in rounds for pad in STRIPS]

    async def _round(self, number: int, seats: Mapping[str, Seat]) -> dict[str, set[Seat]]:
        """Runs one round, and gives every seat that each pad was assigned to."""
        if not await self._wait(lambda: len(self._touched()) == len(STRIPS), PATIENCE_S):
            text = f"no finger was felt on {named('pad', sorted({*STRIPS} - {*self._touched()}))}"
            fix = "Press flat across both strips. The cover must be no thicker than a bank card."
            raise _Stopped(Finding("fault", "pads", text, fix), failed=True)
        owners: dict[str, set[Seat]] = {pad: set() for pad in STRIPS}

        def note_owners() -> None:
            for seat, spots in self._totem.pads.named.items() if self._totem.pads else ():
                for pad in _pads_of(spots):
                    owners[pad].add(seat)

        await self._wait(note_owners, HOLD_S)
        words = (f"pad {pad} {_outcome(owners[pad], seats[pad])}" for pad in STRIPS)
        again = ", and press again" if number < ROUNDS else ""
        self._terminal.say(f"  {number} of {ROUNDS}: {', '.join(words)}. Let go{again}.")
        if not await self._wait(lambda: not self._touched(), PATIENCE_S):
            text = f"{named('pad', self._touched())} still feels a touch"
            raise _Stopped(Finding("fault", "pads", text, "Tape its wires down."))
        return owners

    def _touched(self) -> list[str]:
        felt = self._totem.pads
        return _pads_of(felt.unnamed.union(*felt.named.values())) if felt else []

    def _empty_plates(self) -> list[Seat]:
        config, levels = self._totem.config, self._totem.plate_levels()
        least = config.thresholds.plate_percent / 100 - 1
        return [seat for seat in config.seats if levels.get(seat, 0) < least]

    async def _wait(self, condition: Callable[[], object], limit_s: float) -> bool:
        """Waits for a condition, and gives whether it came true in time."""
        totem = self._totem
        came = await totem.until(
            lambda: totem.pads is None or totem.too_noisy or condition(), limit_s
        )
        if totem.too_noisy:
            fix = "Move away from chargers, lamps and mains leads."
            raise _Stopped(Finding("fault", "noise", "there is too much to tell hands apart", fix))
        if totem.pads is None:
            raise _lost(totem)
        return came


def _pads_of(spots: Spots) -> list[str]:
    inputs = {2 * spot.ring + spot.side for spot in spots}
    return [pad for pad, strips in STRIPS.items() if inputs.intersection(strips)]


def _outcome(owners: set[Seat], seat: Seat) -> Outcome:
    if not owners:
        return "unnamed"
    return "right" if owners == {seat} else "wrong"

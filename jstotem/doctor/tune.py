"""`--tune`: leads a builder through some touches and grabs on a live graph."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable

from rich.text import Text

from jstotem.doctor import fit, rows
from jstotem.doctor.fit import Fit, Margin, Trial
from jstotem.doctor.levels import Levels
from jstotem.doctor.terminal import QUIT, Quit, Terminal
from jstotem.doctor.totems.base import SAMPLE_S, TotemDoctor
from jstotem.drivers.clock import now_us
from jstotem.rules.cards import Seat

REST_S = 3
GRABS = 3
STEADY = 5  # readings that make a touch
UNATTENDED_S = 90  # the longest that a step waits when nobody can skip it
LOST_S = 3


class TotemLost(Exception):
    """The totem's readings stopped during tuning."""


class Tuning:
    """The steps of tuning. Each ends by itself, so that both hands are free for the totem."""

    def __init__(
        self, terminal: Terminal, totem: TotemDoctor, show: Callable[[Text], None]
    ) -> None:
        self._terminal, self._totem, self._show = terminal, totem, show
        self._marks: dict[int, rows.Cell] = {}
        self._progress = ""
        self._steps = 4 if totem.plate_levels() else 3
        self._step = 0

    async def run(self) -> Fit:
        """Measures the noise, fingertips, grabs and any plates, and fits thresholds to them."""
        rest: list[Levels] = []
        empty: dict[Seat, list[float]] = defaultdict(list)
        everything = "the totem and the plates" if self._steps == 4 else "the totem"
        async for levels in self._readings(f"Keep every hand away from {everything}.", skip=False):
            rest.append(levels)
            for seat, level in self._totem.plate_levels().items():
                empty[seat].append(level)
            self._progress = f"{REST_S - len(rest) * SAMPLE_S:.0f} s"
            if len(rest) * SAMPLE_S >= REST_S:
                break
        trial = Trial(rest, self._totem.sides)
        await self._tips(trial)
        await self._grabs(trial)
        return trial.fit(self._totem.config.thresholds, await self._plates(empty))

    async def _tips(self, trial: Trial) -> None:
        sound = {pad for pad, noise in enumerate(trial.noise) if noise}
        part = "ring" if self._totem.sides == 1 else "pad"
        async for levels in self._readings(
            f"Rest one fingertip lightly on each {part} in turn, until it is marked ok."
        ):
            trial.add_tip(levels)
            done = {pad for pad, series in trial.tips.items() if len(series) >= STEADY}
            self._marks = dict.fromkeys(done, ("ok", rows.TRIED))
            self._progress = f"{len(done)} of {len(sound)}" if done < sound else "Now let go."
            if done == sound and not trial.is_held(levels):
                break
        self._marks = {}

    async def _grabs(self, trial: Trial) -> None:
        held: list[Levels] = []
        async for levels in self._readings(
            "Grab it low, hold for a second and let go. Then in the middle, then high."
        ):
            if trial.is_held(levels):
                held.append(levels)
            else:
                if len(held) >= STEADY:
                    trial.add_grab(held)
                held = []
            done = f"{len(trial.grabs)} of {GRABS}"
            self._progress = "Now let go." if len(held) >= STEADY else done
            if len(trial.grabs) == GRABS:
                break

    async def _plates(self, empty: dict[Seat, list[float]]) -> dict[Seat, Margin]:
        if not empty:
            return {}
        held: dict[Seat, list[float]] = {seat: [] for seat in empty}
        noise = {seat: fit.noise_of(empty[seat], fit.LEAST_PLATE_NOISE) for seat in empty}
        async for _ in self._readings(
            "Two people: each lay a palm on a plate, and move on until all are marked ok."
        ):
            now = self._totem.plate_levels()
            felt = [seat for seat in held if now.get(seat, 0) >= 2 * noise[seat]]
            # A lone body slows its plate far less than one in a game, and has its own threshold.
            for seat in felt if len(felt) > 1 else ():
                held[seat].append(now[seat])
            self._progress = "  ".join(
                f"{seat}: {'ok' if len(taken) >= STEADY else f'{max(now.get(seat, 0), 0):+.0%}'}"
                for seat, taken in held.items()
            )
            if all(len(taken) >= STEADY for taken in held.values()):
                break
        return {seat: fit.plate_margin(empty[seat], held[seat]) for seat in empty}

    async def _readings(self, order: str, *, skip: bool = True) -> AsyncIterator[Levels]:
        terminal, totem = self._terminal, self._totem
        self._step += 1
        self._progress = ""
        title = f"Step {self._step} of {self._steps}"
        if not terminal.attended:
            terminal.say(f"{title}. {order}")
        keys = Text(" q quit " + "  Enter skip the rest of this step " * skip, "reverse")
        began = heard = now_us()
        while terminal.attended or now_us() - began < UNATTENDED_S * 1e6:
            head = [Text(title, "bold"), Text(order), Text(self._progress, "cyan"), Text()]
            self._show(Text("\n").join([*head, *totem.graph(self._marks), Text(), keys]))
            key = await terminal.key(SAMPLE_S)
            totem.raise_error()
            if key == QUIT:
                raise Quit
            if skip and key in ("\n", "\r"):
                return
            if levels := totem.levels():
                heard = now_us()
                yield levels
            elif now_us() - heard > LOST_S * 1e6:
                raise TotemLost


async def lead(terminal: Terminal, totem: TotemDoctor) -> Fit | None:
    """Leads the builder through tuning. Gives the fit, or None if the totem was lost."""
    if terminal.attended:
        terminal.say("Stand the totem where you play, and take your hands away.")
        terminal.say("Press Enter to begin, or q to quit.", "bold")
        if await terminal.key() == QUIT:
            raise Quit
    try:
        if not await totem.until(totem.levels, LOST_S):
            return None
        with terminal.screen() as show:
            return await Tuning(terminal, totem, show).run()
    except TotemLost:
        return None

"""The versions of the recording format. A game keeps the rules of the one it was dealt in.

Each ruling that a format changed is behind a test of `game.format`. The inputs and settings of
format 1 are listed here, so any other belongs to a later format.
"""

from typing import Final

from jstotem.rules import inputs
from jstotem.rules.cards import Seat
from jstotem.rules.inputs import Input, Touch, Wait

FORMAT: Final = 3  # of a new deal

FORMAT_1_UNCERTAINTY_US: Final = 1600  # it knew one totem, and did not record this
FORMAT_1_INPUTS: Final = frozenset(
    {
        inputs.Flip,
        inputs.Touch,
        inputs.Tilt,
        inputs.Answer,
        inputs.Challenge,
        inputs.Pause,
        inputs.Leave,
        inputs.MarkMistake,
        inputs.Wait,
        inputs.End,
    }
)
FORMAT_3_INPUTS: Final = frozenset({inputs.AnswerBy, inputs.Disagree})

FORMAT_1_SETTINGS: Final = frozenset(
    {
        "cards",
        "ending",
        "color_match",
        "flip_gap_ms",
        "countdown_ms",
        "hold_ms",
        "tie_ms",
        "after_call_ms",
        "grace_ms",
        "fall_ms",
        "fumble_ms",
        "blame_ms",
        "answer_ms",
        "stall_ms",
    }
)


def first_format(kind: type[Input]) -> int:
    """Gives the oldest format that has this kind of input."""
    return 1 if kind in FORMAT_1_INPUTS else 3 if kind in FORMAT_3_INPUTS else 2


class Format1Inputs:
    """Converts live inputs for a game of format 1 that was resumed after an upgrade."""

    def __init__(self) -> None:
        self._unnamed: dict[tuple[Seat | None, int], tuple[int, ...]] = {}
        self._named: set[Seat] = set()

    def convert(self, move: Input) -> Input:
        """Merges all doubtful hands into one, and turns a newer input into a Wait."""
        if type(move) not in FORMAT_1_INPUTS:
            return Wait(move.at)
        if isinstance(move, inputs.Pause):
            self._unnamed.clear()
            self._named.clear()
        if not isinstance(move, Touch):
            return move
        key = move.seat, move.hand
        # A hand stays as it landed: a named one that let go only as unidentified would never leave.
        doubtful = self._unnamed.get(key) or (move.off_plate and move.seat not in self._named)
        if move.seat is not None and not doubtful:
            (self._named.add if move.rings else self._named.discard)(move.seat)
            return Touch(move.at, move.seat, move.rings, move.fingers)
        self._unnamed[key] = move.rings
        return Touch(move.at, None, tuple(sorted(set().union(*self._unnamed.values()))))

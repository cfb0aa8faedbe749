"""The photo finish: why a contested grab was called as it was."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from jstotem.rules import verdict
from jstotem.rules.events import WINS, Call
from jstotem.rules.inputs import Touch
from jstotem.rules.totem import Grab, Hand
from jstotem.rules.verdict import Verdict
from jstotem.show.landings import Landing, landings
from jstotem.show.scene import Scene
from jstotem.show.words.language import Words
from jstotem.show.words.lookup import milliseconds, names_in

Outcome: TypeAlias = Literal["won", "mistake", "beaten", "late"]


class Snapshot(Struct, frozen=True):
    """A hand's grip at one moment."""

    ms: float  # since the first hand landed
    rings: tuple[int, ...]
    fingers: int
    counted: bool = True  # if not, the page must not give that number


class PhotoHand(Struct, frozen=True):
    """One hand in a photo finish."""

    seat: int | None
    name: str
    outcome: Outcome
    margin_ms: float  # behind the first hand to land
    too_close: bool  # the sensor cannot tell whether this hand or another landed first
    margin: str  # those two, in words
    reaction_ms: int | None  # since the last reveal
    grips: tuple[Snapshot, ...]  # from its landing to the grip that was judged


class Photo(Struct, frozen=True):
    """All that the page needs to draw a photo finish."""

    at: int  # the call's time, which tells two like photos apart
    why: str
    judged_ms: float
    end_ms: float  # later than that if a hand came after the judging
    hands: tuple[PhotoHand, ...]  # in order of landing


def photo_of(scene: Scene, words: Words) -> Photo | None:
    """Gives the photo finish of the last call, or of the grab that the table is asking about."""
    prompt, names = scene.prompt, names_in(scene)
    if prompt and prompt.kind == "who" and prompt.grab and not prompt.challenge:
        return _photo(prompt.grab, None, scene.touches, names, scene.uncertainty_us, words)
    if scene.call is None:
        return None
    return photo_finish(scene.call, scene.touches, names, scene.uncertainty_us, words)


def photo_finish(
    call: Call,
    touches: Sequence[Touch],
    names: Mapping[int, str],
    uncertainty_us: int,
    words: Words,
) -> Photo | None:
    """Gives a call's photo finish, or None for a fall or a hand that was plainly alone."""
    if not isinstance(call.cause, Grab):
        return None
    return _photo(call.cause, call, touches, names, uncertainty_us, words)


def _photo(
    grab: Grab,
    call: Call | None,
    touches: Sequence[Touch],
    names: Mapping[int, str],
    uncertainty_us: int,
    words: Words,
) -> Photo | None:
    won = verdict.of_grab(grab)
    if won.rival is None and (not grab.too_close or (call and verdict.of_call(call))):
        return None
    named = verdict.hand_of(call) if call else won.best
    hands, felt = sorted(won.hands, key=lambda hand: hand.landed), landings(touches)
    shown = []
    for hand in hands:
        margin = hand.landed - grab.landed
        other = hands[0] if margin or len(hands) == 1 else hands[hand is hands[0]]
        within = uncertainty_us + hand.uncertainty_us + other.uncertainty_us
        close = len(hands) > 1 and (margin or hands[1].landed - grab.landed) <= within
        outcome: Outcome = "late" if hand in grab.late else "beaten"
        seat, reaction = hand.seat, None
        if hand is named:
            outcome = "mistake" if call and call.kind not in WINS else "won"
            seat = (call and call.seat) or seat
        if call and call.revealed_at is not None and hand.landed >= call.revealed_at:
            reaction = round((hand.landed - call.revealed_at) / 1000)
        shown.append(
            PhotoHand(
                seat,
                _label(won, hand, words) if seat is None else words.seat_name(seat, names),
                outcome,
                margin / 1000,
                close,
                _margin(margin, within if close else None, words),
                reaction,
                _grips(hand, felt, grab),
            )
        )
    judged_ms = (grab.judged - grab.landed) / 1000
    end_ms = max(hand.margin_ms * (hand.margin_ms >= judged_ms) + judged_ms for hand in shown)
    why = _why(call, won, names, uncertainty_us, words)
    return Photo(call.at if call else grab.judged, why, judged_ms, end_ms, tuple(shown))


def _grips(hand: Hand, felt: Sequence[Landing], grab: Grab) -> tuple[Snapshot, ...]:
    """Gives a hand's grips as it closed. It may have been felt as another seat's (5.8)."""
    until = grab.judged if hand.landed < grab.judged else hand.landed + grab.judged - grab.landed
    same = [
        each
        for each in felt
        if (each.at(until).landed, each.at(until).rings) == (hand.landed, hand.rings)
    ]
    landing = min(same, key=lambda each: each.at(until).seat != hand.seat, default=None)
    grips = landing.grips if landing else [(hand.landed, hand)]
    return tuple(
        Snapshot((at - grab.landed) / 1000, held.rings, held.fingers, held.counted)
        for at, held in grips
        if at <= until
    )


def _why(
    call: Call | None, won: Verdict, names: Mapping[int, str], uncertainty_us: int, words: Words
) -> str:
    name = _label(won, won.best, words)
    if call:
        if call.kind == "void":
            return words.record("why_unsure" if call.reason == "too-close" else "why_void")
        if (seat := call.seat or won.best.seat) is not None:
            name = words.seat_name(seat, names)
        if call.kind not in WINS:
            return words.record("why_mistake", name=name)
        if verdict.of_call(call) is None:
            return words.record("why_claim", name=name)
    if won.why == "fingers" and not won.counted:
        return words.record("why_more_fingers", name=name)
    if won.rival and won.why == "fingers":
        return words.record(
            "why_fingers", name=name, most=won.best.fingers, fewer=won.rival.fingers
        )
    if won.why == "base":
        return words.record("why_base", name=name)
    if won.why == "dead-heat":
        return words.record("why_seat", name=name)
    if won.within(uncertainty_us):
        key = "why_connection" if won.connection_us else "why_too_close"
        return words.record(key, name=name, ms=milliseconds(uncertainty_us + won.connection_us))
    return words.record(f"why_{won.why}", name=name, ms=milliseconds(won.margin))


def _margin(margin: int, within: int | None, words: Words) -> str:
    if within is not None:
        return words.record("margin_too_close", ms=milliseconds(within))
    return (
        words.record("margin_behind", ms=milliseconds(margin))
        if margin
        else words.record("margin_first")
    )


def _label(won: Verdict, hand: Hand, words: Words) -> str:
    if hand.unsure and won.rival is None:
        return words.record("hand_unsure")
    place = won.place(hand)
    return (
        words.record(f"hand_{place}", number=won.height(hand) + 1)
        if place
        else words.record("unknown_hand")
    )

"""Questions about a Scene that the lights, the words and the sounds must all answer alike."""

from typing import Literal, cast, get_args

from jstotem.rules import verdict
from jstotem.rules.cards import Seat
from jstotem.rules.events import REGRABS, Arrow, Call
from jstotem.rules.totem import Grab, Hand
from jstotem.rules.verdict import Verdict
from jstotem.sensing.readings import Why
from jstotem.show.scene import PLAIN_PAUSES, Fault, FaultKind, Prompt, Scene, SeatScene

STOPS_PLAY = frozenset({*get_args(Why), "buttons-dead"})


def playing(seat: SeatScene) -> bool:
    """Whether a seat is in the game, and is not out, gone or sitting out."""
    return seat.joined and not (seat.left or seat.away) and seat.place is None


def waits_for_deal(scene: Scene, seat: SeatScene) -> bool:
    """Whether a seat is not in this game, but will be in the next."""
    absent = not seat.joined or seat.left or (seat.away and scene.phase == "result")
    return scene.phase != "lobby" and seat.next_deal and absent


def fresh_call(scene: Scene) -> Call | None:
    """Gives the last call until play moves on, and None after that."""
    if scene.on_duty or not (scene.real_cards or not (scene.may_flip or scene.count)):
        return None
    return scene.call


def nameless(scene: Scene) -> Call | None:
    """Gives a fresh call that names nobody, as with real cards. It is shown at every seat."""
    call = fresh_call(scene)
    return call if call and call.seat is None and call.kind != "void" else None


def regrab(call: Call | None) -> bool:
    """Whether a call is of a grab that could not be decided, and is played again."""
    return call is not None and call.reason in REGRABS and isinstance(call.cause, Grab)


def to_flip(scene: Scene) -> Seat | None:
    """Gives the seat whose flip the table would take this instant, or None."""
    held_up = scene.prompt or scene.waiting or scene.hands or scene.tilted or scene.plates_block
    if scene.phase != "play" or not scene.may_flip or held_up:
        return None
    return scene.turn if scene.lesson is None or scene.lesson.stage == "flip" else None


def anti_riot(call: Call) -> Literal["fingers", "more-fingers", "base"] | None:
    """Says what settled a tie. `more-fingers` is `fingers` with counts too unsure to show."""
    won = verdict.of_call(call)
    if won is None or (won.why != "fingers" and won.why != "base"):
        return None
    return "more-fingers" if won.why == "fingers" and not won.counted else won.why


def rival_hand(call: Call, seat: Seat | None) -> Hand | None:
    """Gives a seat's hand among those that grabbed at the same time, or None."""
    if seat == call.seat:
        return verdict.hand_of(call)
    hands = call.cause.hands if isinstance(call.cause, Grab) else ()
    return next((hand for hand in hands if hand.seat == seat), None)


def contest(prompt: Prompt) -> Verdict | None:
    """Gives the verdict on a grab with rival hands, while the table asks whose the best was."""
    if prompt.kind != "who" or prompt.challenge or prompt.grab is None:
        return None
    won = verdict.of_grab(prompt.grab)
    return won if won.rival else None


def offered_share(prompt: Prompt) -> dict[Seat, int]:
    """Gives each loser's part of the stake in the option on offer."""
    shares = [option for option in prompt.options if isinstance(option, dict)]
    if not shares:
        return {}
    return {seat: 0 for share in shares for seat in share} | (
        prompt.own_split or shares[prompt.selected]
    )


def offered_arrow(prompt: Prompt) -> Arrow | None:
    """Gives the arrow of a choice, if that is the option on offer."""
    return prompt.arrow if prompt.options and prompt.options[prompt.selected] == "arrow" else None


def menu_value(scene: Scene) -> int | None:
    """Gives the open menu item's setting from 0 to 100, or None if the item has no level."""
    options = scene.options
    switches = {
        "children": options.children,
        "real-cards": options.rules.cards == "real",
        "color-blind": options.color_blind,
        "plates": any(seat.uses_plate for seat in scene.seats),
    }
    if scene.menu in switches:
        return 100 * switches[scene.menu]
    return options.volume if scene.menu == "volume" else None


def stopper(scene: Scene) -> Fault | None:
    """Gives the fault that keeps the table from playing, if there is one now."""
    return next((fault for fault in scene.faults if fault.kind in STOPS_PLAY), None)


def warnings(scene: Scene) -> list[Fault]:
    """Gives the faults that do not stop play."""
    return [fault for fault in scene.faults if fault.kind not in STOPS_PLAY]


def past_cause(scene: Scene) -> Fault | None:
    """Gives the fault that paused the game, which may be over by now."""
    reason = scene.pause_reason
    if scene.phase != "paused" or reason is None or reason in PLAIN_PAUSES:
        return None
    return Fault(cast(FaultKind, reason))

"""Turns a Scene into the `state` event: the table at one moment, with no words."""

from typing import Literal

from jstotem.events import types
from jstotem.rules import verdict
from jstotem.rules.cards import Seat
from jstotem.rules.events import WINS, Call
from jstotem.rules.totem import Grab
from jstotem.show.scene import Prompt, Scene, SeatScene
from jstotem.show.score import Played, Score


def state_of(scene: Scene) -> types.State:
    """Gives all that a program needs to draw the table, if it has seen no earlier event."""
    return types.State(
        phase=scene.phase,
        real_cards=scene.real_cards,
        lesson=scene.lesson is not None,
        players=tuple(_player(seat) for seat in scene.seats if seat.joined),
        pot=scene.pot,
        turn=scene.turn,
        question=_question(scene.prompt) if scene.prompt else None,
        call=_call(scene.call, scene) if scene.call else None,
        pause=types.Pause(scene.pause_reason) if scene.phase == "paused" else None,
        result=_result(scene.played) if scene.played else None,
        score=_score(scene.score),
        faults=tuple(dict.fromkeys(fault.kind for fault in scene.faults)),
    )


def _player(seat: SeatScene) -> types.Player:
    return types.Player(
        seat.seat, seat.name or None, seat.bot, _status(seat), seat.top, seat.draw, seat.face_up
    )


def _status(seat: SeatScene) -> Literal["playing", "sitting-out", "out", "left"]:
    if seat.left:
        return "left"
    if seat.place is not None:
        return "out"
    return "sitting-out" if seat.away else "playing"


def _question(prompt: Prompt) -> types.Question:
    asked = None if prompt.kind == "who" else prompt.seat
    return types.Question(prompt.kind, prompt.about, asked, prompt.challenge)


def _call(call: Call, scene: Scene) -> types.Call:
    def name(number: Seat | None) -> str | None:
        return next((seat.name or None for seat in scene.seats if seat.seat == number), None)

    grab = call.cause if isinstance(call.cause, Grab) else None
    felt = verdict.of_grab(grab) if grab else None
    race = felt if felt and felt.rival else None
    reason: str | None = call.reason or ("fumble" if scene.fumbled else None)
    if felt and call.kind in WINS:
        reason = felt.why if call.seat is None or verdict.of_call(call) else "claim"
    return types.Call(
        number=call.number + 1,
        kind=call.kind,
        seat=call.seat,
        name=name(call.seat),
        reason=reason,
        margin_ms=race.margin / 1000 if race else None,
        order_sure=not race.within(scene.uncertainty_us) if race else None,
        hands=_hands(call, grab) if grab else (),
        taken=tuple(types.Taker(seat, name(seat), n) for seat, n in call.taken.items() if n),
        to_pot=call.to_pot,
    )


def _hands(call: Call, grab: Grab) -> tuple[types.Hand, ...]:
    named, shown_at = verdict.hand_of(call), call.revealed_at
    return tuple(
        types.Hand(
            seat=call.seat if hand is named else hand.seat,
            landed_ms=(hand.landed - grab.landed) / 1000,
            reaction_ms=(
                None
                if shown_at is None or hand.landed < shown_at
                else (hand.landed - shown_at) / 1000
            ),
            fingers=hand.fingers if hand.counted else None,
            late=hand in grab.late,
        )
        for hand in grab.hands + grab.late
    )


def _result(game: Played) -> types.Result:
    ranked = sorted(game.players, key=lambda player: (player.place is None, player.place))
    return types.Result(
        tuple(types.Placed(p.seat, p.name or None, p.place, game.points(p)) for p in ranked)
    )


def _score(score: Score) -> types.Score:
    players = tuple(
        types.Ranked(p.seat, p.name or None, score.rank(p), p.points, p.wins)
        for p in score.ranked()
    )
    return types.Score(score.games, score.closed, players)

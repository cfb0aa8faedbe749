"""The rules' entry points: `start` a game from its deal, then `step` it with each input.

`step` returns a new Game and leaves the old one as it was. `game.happened` tells what that step
brought about, and `game.deadline` when something will happen by itself. A deadline at or before
an input's time runs before that input.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from jstotem.rules import (
    breaks,
    endings,
    grabs,
    matches,
    owners,
    questions,
    real_cards,
    totem,
    turns,
)
from jstotem.rules.cards import ALL_FLIP, FAST_GRAB, Seat
from jstotem.rules.deal import Deal
from jstotem.rules.events import OnDuty
from jstotem.rules.inputs import (
    Answer,
    AnswerBy,
    Challenge,
    ComeBack,
    Disagree,
    Finish,
    Flip,
    Input,
    Leave,
    MarkMistake,
    Pause,
    Propose,
    Show,
    SitOut,
    Tilt,
    Touch,
    Withdraw,
)
from jstotem.rules.settings import us
from jstotem.rules.state import Game, Table

Due: TypeAlias = tuple[int, Callable[[Game], None]]


def start(deal: Deal) -> Game:
    """Gives the game as dealt, at time 0."""
    seats = tuple(sorted(deal.draw))
    draw = {seat: deal.draw[seat] for seat in seats}
    # Until someone flips, ties go round from the seat that starts.
    flipper = seats[seats.index(deal.first) - 1]
    table = Table(seats, draw, dict.fromkeys(seats, ()), deal.pot, deal.first, flipper)
    game = Game(deal.settings, table, format=deal.format)
    endings.end_game_if_due(game)
    _note_deadline(game)
    return game


def step(game: Game, move: Input) -> Game:
    """Gives the game after an input, and after every deadline that fell due before it."""
    if move.at < game.now:
        raise ValueError(f"time ran backwards, from {game.now} to {move.at} microseconds")
    game = replace(game, table=replace(game.table), happened=())
    while game.deadline is not None and game.deadline <= move.at:
        due = _next_due(game)
        assert due is not None
        game.now, happen = due
        happen(game)
        _note_deadline(game)
    game.now = move.at
    _apply(game, move)
    _note_deadline(game)
    return game


def whose_turn(game: Game) -> Seat | None:
    """Gives the seat that flips next, or None if there is none."""
    return real_cards.whose_turn(game) if game.real_cards else turns.whose_turn(game.table)


def counting_down(game: Game) -> bool:
    """Whether `game.deadline` is the end of a countdown (4.1, 5.7, 7.2)."""
    due = None if real_cards.asks_nothing(game) else _next_due(game)
    return due is not None and due[1] in (turns.all_flip, _back_on_duty, _regrab)


def _apply(game: Game, move: Input) -> None:
    match move:
        case Touch():
            if game.format < 2:
                move = Touch(move.at, move.seat, move.rings, move.fingers)
            _move_totem(game, totem.touched(game.totem, move))
        case Flip():
            (real_cards.flip if game.real_cards else turns.flip)(game, move.seat)
        case Show():
            turns.show(game, move.until)
        case Tilt():
            _move_totem(game, totem.tilted(game.totem, move))
        case Answer():
            real_cards.aside(game, partial(questions.answer, given=move))
        case Propose():
            questions.propose(game, Answer(move.at, move.seat, move.choice, move.share))
        case AnswerBy():
            questions.answer_by(game, move.until)
        case Disagree():
            questions.disagree(game)
        case Challenge():
            real_cards.aside(game, questions.challenge)
        case Withdraw():
            real_cards.aside(game, questions.withdraw)
        case Leave():
            endings.leave(game, move.seat)
        case SitOut():
            breaks.sit_out(game, move.seat)
        case ComeBack():
            breaks.come_back(game, move.seat)
        case Finish():
            endings.finish(game, move.seat)
        case MarkMistake():
            real_cards.mark_mistake(game)
        case Pause():  # it forgets the hands, and every wait starts afresh (7.5)
            game.totem = totem.Totem()
            game.quiet_since = game.asked_at = game.now


def _move_totem(game: Game, moved: totem.Totem) -> None:
    if moved.at_rest and not game.totem.at_rest:
        game.quiet_since = game.now
    game.totem = moved


def _note_deadline(game: Game) -> None:
    due = _next_due(game)
    game.deadline = due[0] if due else None


def _next_due(game: Game) -> Due | None:
    table = game.table
    due = _due_at_the_totem(game)
    if table.question:
        runs_out = questions.runs_out(game)
        if due is None or runs_out < due[0]:
            due = runs_out, partial(real_cards.aside, deed=questions.run_out)
    # A hand that landed in time is still handling the totem, so settling waits for it.
    if table.settles_until is not None and not game.totem.hands:
        settles = max(table.settles_until, game.now)
        if due is None or settles < due[0]:
            due = settles, real_cards.settled
    return due


def _due_at_the_totem(game: Game) -> Due | None:
    table, settings = game.table, game.settings
    if (knock_over := totem.knock_over_due(game.totem, settings)) is not None:
        return knock_over, grabs.judge_fall
    if table.question and not real_cards.unhindered(game):
        return None
    if game.totem.at_rest:
        return None if table.over else _due_when_quiet(game)
    if table.on_duty:
        if (handling := real_cards.handling_ends(game)) is not None:
            return max(handling, game.now), real_cards.go_off_duty
        grab = totem.grab_due(owners.presumed(game), settings, partial(matches.hand_excused, game))
        if grab is not None:
            # A touch can show that a hand has counted for longer than was known.
            return max(grab, game.now), grabs.judge_grab
    return None


def _due_when_quiet(game: Game) -> Due | None:
    table, settings = game.table, game.settings
    if table.regrab:
        return game.quiet_since + us(settings.countdown_ms), _regrab
    if table.waiting == ALL_FLIP:
        return game.quiet_since + us(settings.countdown_ms), turns.all_flip
    if table.waiting == FAST_GRAB or game.real_cards:
        if table.on_duty:
            return None
        if real_cards.asks_nothing(game):
            return real_cards.on_duty_at(game), _back_on_duty
        return game.quiet_since + us(settings.countdown_ms), _back_on_duty
    if not table.anyone_can_draw:
        return game.quiet_since + us(settings.stall_ms), endings.stall
    return None


def _back_on_duty(game: Game) -> None:
    if real_cards.unhindered(game):
        real_cards.go_on_duty(game)
    else:
        game.go_on_duty()
    game.tell(OnDuty(game.now))


def _regrab(game: Game) -> None:
    """The cards that are showing count as just revealed (5.7)."""
    table = game.table
    table.regrab = False
    table.before_reveal = None
    table.revealed_at = game.quiet_since = game.now
    _back_on_duty(game)

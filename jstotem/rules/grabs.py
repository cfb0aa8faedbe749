"""Judges what the totem felt: grabs (5.4 to 5.6, 4.6), falls (6.2) and fumbles (6.3)."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from jstotem.rules import arrows, calls, matches, owners, real_cards, totem
from jstotem.rules.cards import Seat
from jstotem.rules.events import Question, TakenBack
from jstotem.rules.inputs import Choice
from jstotem.rules.settings import us
from jstotem.rules.state import Game, Judged
from jstotem.rules.totem import By, Fall, Grab


def judge_grab(game: Game) -> None:
    """Ranks the hands on the totem, and then makes a call or asks whose the best one was."""
    fetching = real_cards.may_be_fetching(game)
    real_cards.begin_judging(game)
    table = game.table
    excused = partial(matches.hand_excused, game)
    order = table.clockwise_from(table.flipper)
    grab = totem.grab(owners.presumed(game), game.settings, excused, order)
    grab = replace(grab, judged=game.now)
    if game.format < 3:
        grab = replace(grab, too_close=_unsure_cut(grab))
    game.judged = Judged(grab, before=replace(table))
    entitled = matches.entitled(game)
    mistaken = [
        seat
        for hand in grab.hands
        if (seat := hand.seat) is not None
        and (seat not in entitled or owners.broke_house_rule(game, seat, hand))
    ]
    best = grab.hands[0].seat
    if fetching:
        calls.make(game, "grab", grab, None, grab.by)
    elif mistaken:
        calls.penalty(game, mistaken[0], grab, claimed=False)
    elif grab.too_close:
        calls.void(game, grab, "too-close")
        table.regrab = not game.real_cards
    elif best is None and real_cards.asks_nothing(game):
        calls.make(game, "grab", grab, None, grab.by)
    elif best is None:
        calls.ask(game, Question("who", grab))
    else:
        _win_totem(game, best, grab, grab.by)


def _unsure_cut(grab: Grab) -> bool:
    """Whether a grab is too close in formats 1 and 2, which doubt only unidentified hands."""
    unnamed = [hand for hand in grab.hands if hand.seat is None]
    in_doubt = grab.hands[0].seat is None or len(unnamed) > 1
    return in_doubt and any(hand.unsure for hand in unnamed)


def judge_claim(game: Game, seat: Seat, cause: Grab | Fall) -> None:
    """Judges a seat that owns up as the only hand, or blames it for the fall (5.6, 6.2)."""
    if isinstance(cause, Fall):
        calls.penalty(game, seat, cause, claimed=True)
    elif matches.excused(game, seat, cause.landed):
        calls.void(game, cause, "excused")
    elif seat in matches.entitled(game) and not owners.broke_house_rule(game, seat, cause.hands[0]):
        _win_totem(game, seat, cause, "claim")
    else:
        calls.penalty(game, seat, cause, claimed=True)


def _win_totem(game: Game, seat: Seat, grab: Grab, by: By) -> None:
    table = game.table
    duel = matches.match_of(seat, matches.duels(table))
    symbols_too = table.symbols_too and matches.match_of(seat, matches.symbol_matches(table))
    if game.real_cards:
        calls.make(game, "grab", grab, seat, by)
    elif symbols_too:
        calls.ask(game, Question("choice", grab, seat, by, arrow="color-match"))
    elif duel and (table.waiting or matches.fast_grab_on(table)):
        calls.ask(game, Question("choice", grab, seat, by, arrow=table.waiting or "three-colors"))
    elif duel:
        calls.duel(game, seat, duel, grab, by)
    else:
        calls.fast_grab(game, seat, grab, by)


def choose(game: Game, question: Question, choice: Choice) -> None:
    """Applies the choice of a winner who had both a duel and an arrow (4.6)."""
    table, seat, grab, by = game.table, question.seat, question.cause, question.by
    assert seat is not None and isinstance(grab, Grab)
    if table.symbols_too and choice == "duel":
        table.color_match_owner = None
    duel = matches.match_of(seat, matches.duels(table))
    if duel and (choice == "duel" or table.symbols_too):
        calls.duel(game, seat, duel, grab, by)
    elif matches.fast_grab_on(table):
        calls.fast_grab(game, seat, grab, by)
    else:
        calls.void(game, grab, "chose-arrow")


def judge_fall(game: Game) -> None:
    """Penalises a knock-over, or asks who it was. A fumble first takes back its grab."""
    game.totem, fall = totem.knock_over(game.totem, game.settings)
    if _is_fumble(game, fall):
        take_back(game, "fumble")
    elif not game.table.on_duty:
        return  # off duty, the totem may be handled freely (5.1)
    fetching = real_cards.may_be_fetching(game)
    real_cards.begin_judging(game)
    arrows.end_color_match_on_knock_over(game)
    game.judged = Judged(fall, before=replace(game.table))
    if fall.blame is not None and game.table.in_game(fall.blame) and not fetching:
        calls.penalty(game, fall.blame, fall, claimed=False)
    elif real_cards.asks_nothing(game):
        calls.make(game, "knock-over", fall)
    else:
        calls.ask(game, Question("who", fall))


def _is_fumble(game: Game, fall: Fall) -> bool:
    """Whether it fell straight after the grab, or out of that grab's tug of war (6.3)."""
    cause, held, soon = game.judged and game.judged.cause, game.totem, us(game.settings.fumble_ms)
    if not isinstance(cause, Grab):
        return False
    if fall.started - cause.landed <= soon:
        return True
    if game.format < 3 or held.tug_ended is None or held.held_since > cause.judged:
        return False
    # A winner who had it alone for a moment, and then laid it down, did not drop it.
    had_it_alone = held.let_go_at - held.tug_ended > us(game.settings.fall_ms)
    return not had_it_alone and fall.started - held.let_go_at <= soon


def take_back(game: Game, why: Literal["fumble", "challenge"]) -> None:
    """Restores the table as it was before the last grab or fall was judged."""
    assert game.judged is not None
    game.table = replace(game.judged.before)
    game.tell(TakenBack(game.now, why, game.table.calls))

"""What must hold for any deal and any inputs."""

import pickle
from collections import Counter

from hypothesis import find, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from jstotem.rules import engine, matches
from jstotem.rules import inputs as do
from jstotem.rules import recording as files
from jstotem.rules.replay import Recording, replay, result, states
from jstotem.show.review import review
from jstotem.show.story import story
from jstotem.show.words import ENGLISH
from tests.support.any_game import any_game

games = any_game()
either_cards = any_game(("virtual", "virtual", "real"))


def cards_in(table):
    return Counter(sum([*table.draw.values(), *table.face_up.values()], table.pot))


@given(games)
@settings(max_examples=450)
def test_no_card_is_lost_or_duplicated(recording):
    expected = Counter(sum(recording.deal.draw.values(), recording.deal.pot))
    before = engine.start(recording.deal)
    for move in recording.inputs:
        before = engine.step(before, do.Wait(move.at))
        after = engine.step(before, move)
        for seat in after.table.left[len(before.table.left) :]:
            expected -= Counter(before.table.draw[seat] + before.table.face_up[seat])
        assert cards_in(after.table) == expected
        before = after


@given(either_cards)
@settings(max_examples=225)
def test_a_step_leaves_the_old_state_alone_and_time_runs_forward(recording):
    game = engine.start(recording.deal)
    for move in recording.inputs:
        kept = pickle.loads(pickle.dumps(game))  # a deep copy, at a fraction of the cost
        after = engine.step(game, move)
        assert game == kept
        times = [game.now, *(event.at for event in after.happened), after.now]
        assert times == sorted(times)
        game = after


@given(games)
@settings(max_examples=450)
def test_the_game_can_always_go_on(recording):
    """Left alone, with whoever may flip flipping, the table soon moves a card or ends."""
    game, _ = replay(recording)
    game = engine.step(game, do.Pause(game.now))
    if not any(map(game.table.in_game, game.table.seats)):
        for seat in game.table.away:
            game = engine.step(game, do.ComeBack(game.now, seat))
    start = game.table
    for _ in range(4):
        game = engine.step(game, do.Wait(game.now + 60_000_000))
        if game.table.waiting == "fast-grab":
            seat = next(seat for seat in game.table.seats if game.table.in_game(seat))
            game = engine.step(game, do.Touch(game.now, seat, (1,)))
            game = engine.step(game, do.Touch(game.now + 900_000, seat, ()))
        elif seat := engine.whose_turn(game):
            game = engine.step(game, do.Flip(game.now, seat))
    assert game.table.over or game.table.revealed_at != start.revealed_at


@given(either_cards)
@settings(max_examples=225)
def test_a_recording_read_back_gives_the_same_game(recording):
    assert files.parse(files.dump(recording), "game").recording == recording


@given(either_cards)
@settings(max_examples=175)
def test_any_game_can_be_told_and_reviewed(recording):
    game, events = replay(recording)
    assert not any("{" in line for line in story(recording, game, events, ENGLISH))
    steps = review(recording, False, ENGLISH).steps
    assert len(steps) == game.table.calls
    for photo in filter(None, (step.photo for step in steps)):
        assert all(hand.grips for hand in photo.hands)
        assert sum(hand.outcome in ("won", "mistake") for hand in photo.hands) <= 1


@given(games, st.integers(1, 7))
@settings(max_examples=225)
def test_rotating_the_seats_rotates_the_result(recording, by):
    def turned(seat):
        return seat if seat in (None, 9) else (seat - 1 + by) % 8 + 1

    def moved(move):
        if getattr(move, "share", None):
            move = replace(move, share={turned(s): n for s, n in move.share.items()})
        return replace(move, seat=turned(move.seat)) if hasattr(move, "seat") else move

    deal = recording.deal
    draw = {turned(seat): pile for seat, pile in deal.draw.items()}
    rotated = Recording(
        replace(deal, draw=draw, first=turned(deal.first)), list(map(moved, recording.inputs))
    )
    plain, other = result(*replay(recording)), result(*replay(rotated))
    assert other["draw"] == {str(turned(int(s))): pile for s, pile in plain["draw"].items()}
    assert other["out"] == [turned(seat) for seat in plain["out"]]
    assert [c.get("seat") for c in other["calls"]] == [
        turned(c.get("seat")) for c in plain["calls"]
    ]


def test_these_games_reach_the_rare_rules():
    seen = Counter()

    @given(games)
    @settings(max_examples=350)
    def count(recording):
        for game in states(recording):
            seen.update(getattr(e, "kind", None) or type(e).__name__ for e in game.happened)
            seen.update(e.why for e in game.happened if type(e).__name__ == "TakenBack")
            seen[game.table.question and game.table.question.kind] += 1
            seen["symbols too"] += game.table.symbols_too and bool(matches.entitled(game))

    count()
    rare = "color-duel fast-grab void fumble challenge choice share Stalled LastCardPenalty OnDuty"
    assert [name for name in [*rare.split(), "symbols too", "GameOver"] if not seen[name]] == []


def test_a_failing_game_shrinks_to_one_that_can_be_read():
    found = []

    def has_a_duel(recording):
        if "duel" in [call["call"] for call in result(*replay(recording))["calls"]]:
            found.append(recording)
        return recording in found

    smallest = find(games, has_a_duel)
    assert len(smallest.inputs) <= 10 < max(len(recording.inputs) for recording in found)

"""Reveals that reach the screens late (2.4), and stamps that came over a network."""

import pytest

from jstotem.errors import UserError
from jstotem.rules import recording, verdict
from jstotem.rules.events import standing_calls
from jstotem.rules.inputs import Flip, Show, Touch, Wait
from jstotem.rules.reactions import Reactions
from jstotem.rules.replay import states
from tests.support.deals import DUEL, dump_any_format, scripted
from tests.support.play import Play


def shown_after(play, ms):
    return play.do(Show, play.game.now + ms * 1000)


@pytest.mark.parametrize("after, calls", [(700, []), (701, ["mistake 2"])])
def test_the_grace_for_a_covered_match_runs_from_when_the_cover_is_seen(after, calls):
    assert shown_after(Play(DUEL).flip(1, 2, 1), 400).grab(2, after=after).calls == calls


def test_the_wait_between_flips_runs_from_then_too():
    play = shown_after(Play(DUEL).flip(1), 400)
    assert play.do(Flip, 2, after=1399)["turn"] == 2
    assert play.do(Flip, 2, after=1)["turn"] == 1


def test_a_recording_keeps_both_and_its_reaction_times_leave_the_wait_out():
    game = scripted(DUEL)
    game.inputs += [Flip(0, 1), Flip(2_000_000, 2), Show(2_100_000, 2_400_500)]
    game.inputs += [Touch(2_900_500, 1, (3,), uncertainty_us=7000), Wait(4_000_000)]
    loaded = recording.parse(recording.dump(game), "game").recording
    assert loaded.inputs == game.inputs
    reactions = Reactions()
    for state in states(loaded):
        reactions.note(state)
    assert reactions.of(state.table.last_call) == {1: 500_000}


@pytest.mark.parametrize("format, problem", [(2, "needs `until`"), (1, '"jstotem": 2')])
def test_a_show_that_cannot_be_used_is_named(format, problem):
    text = dump_any_format(scripted(DUEL, format=format)) + b'{"t": 0, "type": "show"}\n'
    with pytest.raises(UserError, match=problem):
        recording.parse(text, "game")


@pytest.mark.parametrize("apart, within", [(13, True), (13.1, False)])
def test_both_connections_add_to_the_uncertainty_of_a_margin(apart, within):
    play = Play(DUEL).flip(1, 2).do(Touch, 1, (3,), uncertainty_us=2000, after=400)
    play.do(Touch, 2, (3,), uncertainty_us=10_000, after=apart).wait(100)
    assert verdict.of_call(standing_calls(play.events)[0]).within(1000) is within

"""Any deal and any inputs, drawn so that Hypothesis can shrink a game that fails.

A seed makes the game, and a mask says which of its seats, cards and inputs to keep. Hypothesis
shrinks by clearing the mask. Drawing each input by itself is slower, gives many near copies of one
game, and runs into Hypothesis's limit on shrinks while the game is still long.

Blind inputs are nearly all ignored, so each is made to suit the state. It has dice of its own, and
so stays much the same when an earlier one is left out.
"""

from bisect import bisect
from itertools import accumulate, compress

from hypothesis import strategies as st

from jstotem.rules import engine
from jstotem.rules import inputs as do
from jstotem.rules.cards import ARROWS
from jstotem.rules.deal import Deal
from jstotem.rules.replay import Recording
from jstotem.rules.settings import Settings

FEW_CARDS = [*(f"{n}-{color}" for n in (1, 2, 3) for color in ("green", "orange")), *ARROWS]
GAPS_MS = (0, 1, 40, 41, 80, 200, 300, 500, 1000, 1500, 2000, 5000, 10_000)
BYSTANDER = 9
MOST_INPUTS, MOST_SEATS, MOST_CARDS = 150, 6, 6
MASK_BYTES = MOST_INPUTS + MOST_SEATS + (MOST_SEATS + 1) * MOST_CARDS


class Dice:
    """The random choices for one input, thrown beforehand."""

    def __init__(self, rng):
        self._bytes = iter(rng.randbytes(12))

    def pick(self, options):
        return options[next(self._bytes) * len(options) // 256]

    def one_in(self, odds):
        return self.pick(range(odds)) == odds - 1

    def sample(self, options, count):
        left = list(options)
        return tuple(left.pop(self.pick(range(len(left)))) for _ in range(count))

    def weighted(self, *options):
        ends = list(accumulate(weight for weight, _ in options))
        fraction = (next(self._bytes) * 256 + next(self._bytes)) / 65536
        return options[bisect(ends, fraction * ends[-1])][1]


@st.composite
def any_game(draw, cards=("virtual",)):
    mask = iter(draw(st.binary(min_size=MASK_BYTES, max_size=MASK_BYTES)))
    rng = draw(st.randoms(use_true_random=True))
    throws = list(compress([Dice(rng) for _ in range(rng.randint(0, MOST_INPUTS))], mask))
    recording = Recording(_deal(rng, mask, rng.choice(cards)))
    game = engine.start(recording.deal)
    for dice in throws:
        recording.inputs.append(_input(dice, game))
        game = engine.step(game, recording.inputs[-1])
    return recording


def _deal(rng, mask, cards):
    times = {key: rng.choice((0, 50, 3000)) for key in ("countdown_ms", "fumble_ms", "stall_ms")}
    rules = Settings(
        cards,
        rng.choice(("last-two", "first-out")),
        rng.choice(("until-arrow", "until-grab", "until-covered")),
        **(times if rng.random() < 0.2 else {}),
    )

    def kept(items, least):
        some = tuple(compress(items, mask))
        return some if len(some) >= least else tuple(items[:least])

    def pile(least):
        if cards == "real":
            return ()
        return kept(rng.choices(FEW_CARDS, k=rng.randint(least, MOST_CARDS)), least)

    seats = sorted(rng.sample(range(1, BYSTANDER), rng.randint(2, MOST_SEATS)))
    piles = {seat: pile(1) for seat in seats}
    seats = kept(seats, 2)
    return Deal(rules, {seat: piles[seat] for seat in seats}, seats[0], pile(0))


def _input(dice, game):
    table, hands, question = game.table, game.totem.hands, game.table.question
    at = game.now + dice.pick(GAPS_MS) * 1000 + dice.one_in(3)
    seat = dice.pick([*table.seats, BYSTANDER])
    asked = question.seat if question and question.seat else seat

    def rings():
        return dice.sample(range(10), 3)

    def let_go():
        hand = dice.pick(hands)
        return do.Touch(at, hand.seat, (), hand=hand.number)

    def unnamed():
        return do.Touch(at, None, rings(), hand=dice.pick(range(3)), unsure=dice.pick(range(5)) > 2)

    def share():
        return {dice.pick(question.losers): question.stake} if question.losers else {}

    timed = (do.Wait, do.Challenge, do.Challenge, do.Pause, do.MarkMistake)
    return dice.weighted(
        (6, lambda: do.Flip(at, engine.whose_turn(game) or seat)),
        (3, lambda: do.Touch(at, None if dice.one_in(3) else seat, rings())),
        (1, unnamed),
        (6 if game.totem.tilted else 0.7, lambda: do.Tilt(at, not game.totem.tilted)),
        (1, lambda: dice.pick(timed)(at)),
        (0.1, lambda: do.Leave(at, seat)),
        (0.2, lambda: do.SitOut(at, seat)),
        (0.02, lambda: do.Finish(at, dice.pick((None, seat)))),
        (len(table.away), lambda: do.ComeBack(at, seat)),
        (8 * len(hands), let_go),
        (3 * bool(question), lambda: do.Answer(at, asked)),
        (3 * bool(question), lambda: do.Answer(at, asked, dice.pick(("duel", "arrow")))),
        (3 * bool(question), lambda: do.Answer(at, asked, share=share())),
        (bool(question), lambda: do.Propose(at, asked, share=share())),
        (bool(question), lambda: do.Propose(at, asked, "arrow")),
    )()

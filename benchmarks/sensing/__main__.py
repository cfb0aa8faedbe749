"""python -m benchmarks.sensing: prints the tables of docs/sensing.md."""

import argparse
import os
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

# The matrices are small, so threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tests.support.sensing import grabs, starters, trial
from tests.support.sensing.refereeing import Outcome

_PLATES = "plates"
# More grabs where the target is finer.
_COUNTS = {
    "clean": 1000,
    "skin contact after landing": 300,
    "six players, each off the plate 5% of the time": 600,
    "the same, two players": 300,
    "two players, were the table earthed": 200,
    "a free ring between two hands": 300,
    "two adults at random heights": 1000,
    "one hand": 200,
    "one hand, a finger lifted": 200,
}
_OTHERS = 100


def _outcome(totem: str, case: str, seed: int, number: int) -> Outcome:
    rng = Random(f"{seed} {case} {number}")
    if totem == _PLATES:
        grab = grabs.CASES[case](rng)
        return trial.judge(grab, list(trial.frames(grab, rng.getrandbits(32))))
    grab = grabs.PLATELESS_CASES[case](rng)
    return starters.judge(grab, starters.TOTEMS[totem](grab, rng))


def _percentages(verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts)
    parts = (100 * counts[v] / counts.total() for v in ("right", "unsure", "wrong"))
    return " / ".join(f"{round(part, 2):g}" for part in parts)


def _row(case: str, outcomes: list[Outcome]) -> str:
    wrong = [outcome for outcome in outcomes if outcome.winner == "wrong"]
    cells = [
        case,
        str(len(outcomes)),
        _percentages(verdict for outcome in outcomes for verdict in outcome.hands),
        _percentages(outcome.winner for outcome in outcomes),
        f"{sum(outcome.on_the_line for outcome in wrong)} of {len(wrong)}" if wrong else "",
    ]
    return f"| {' | '.join(cells)} |"


def _precision(outcomes: list[Outcome]) -> str:
    late = sorted(error for outcome in outcomes for error in outcome.landing_errors)
    rings = [error for outcome in outcomes for error in outcome.ring_errors]
    return (
        f"Clean grabs: landings placed {late[0]:+.1f} to {late[-1]:+.1f} ms "
        f"(median {late[len(late) // 2]:+.1f}); "
        f"rings counted exactly for {rings.count(0)} of {len(rings)} hands."
    )


def main() -> None:
    totems, cases = [_PLATES, *starters.TOTEMS], [*grabs.CASES, *grabs.PLATELESS_CASES]
    parser = argparse.ArgumentParser(description="Simulated grabs, from the circuit to the call")
    parser.add_argument("--grabs", type=int, help="in each case")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--totem", action="append", choices=totems)
    parser.add_argument("--case", action="append", choices=cases, metavar="NAME")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    if any(count is not None and count < 1 for count in (arguments.grabs, arguments.jobs)):
        parser.error("--grabs and --jobs must be at least 1")
    tables = {}
    for totem in arguments.totem or totems:
        own = grabs.CASES if totem == _PLATES else grabs.PLATELESS_CASES
        if chosen := [case for case in arguments.case or own if case in own]:
            tables[totem] = chosen
    if not tables:
        parser.error("that --totem has no such --case")

    print("Percent right / unsure / wrong.")
    notes = []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for totem, chosen in tables.items():
            print(f"\n| {totem} | grabs | each hand | the winner | wrong winners on the line |")
            print("|---|---|---|---|---|")
            for case in chosen:
                numbers = range(arguments.grabs or _COUNTS.get(case, _OTHERS))
                outcomes = list(pool.map(partial(_outcome, totem, case, arguments.seed), numbers))
                print(_row(case, outcomes), flush=True)
                if case == "clean":
                    notes.append(_precision(outcomes))
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()

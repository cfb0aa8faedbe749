"""python -m benchmarks.sensing: prints the tables of docs/sensing.md."""

import argparse
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

# The matrices are small, so threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks.sensing import released
from tests.support.sensing import grabs, refereeing
from tests.support.sensing.refereeing import Outcome

_GROUPS = {
    "hands": grabs.HANDS,
    "noise": grabs.NOISE,
    "phantoms": grabs.PHANTOMS,
    "plates": grabs.PLATES,
}
# More grabs where the figure matters most.
_COUNTS = {"whole grips": 400, "mixed grips": 400, "one hand": 200, "60 to 90 ms apart": 400}
_COUNTS |= dict.fromkeys(grabs.PHANTOMS, 20)
_OTHERS = 100


def _outcome(totem: str, case: str, seed: int, release: str | None, number: int) -> Outcome:
    rng = Random(f"{seed} {case} {number}")
    if release:
        grab = grabs.CASES[case](rng, released.TOTEMS[totem])
        return refereeing.score(grab, released.sensed(release, grab, rng))
    return refereeing.judge(grabs.CASES[case](rng, grabs.TOTEMS[totem]), rng)


def _percent(marks: list[bool]) -> str:
    return f"{100 * sum(marks) / len(marks):.1f}" if marks else ""


def _row(case: str, outcomes: list[Outcome]) -> str:
    winners = Counter(outcome.winner for outcome in outcomes)
    parts = (100 * winners[each] / len(outcomes) for each in ("right", "unsure", "wrong"))
    counts = [right for outcome in outcomes for right in outcome.counts]
    told = [right for outcome in outcomes for right in outcome.told]
    late = sorted(ms for outcome in outcomes for ms in outcome.late_ms)
    apart = sorted(max(o.late_ms) - min(o.late_ms) for o in outcomes if len(o.late_ms) > 1)
    cells = [
        case,
        len(outcomes),
        " / ".join(f"{round(part, 1):g}" for part in parts),
        _percent(counts),
        f"{_percent(told)} of {100 * len(told) // len(counts)}%" if told else "",
        f"{sum(o.penalty for o in outcomes)}, {sum(o.phantom for o in outcomes)}",
        f"{late[0]:+.1f}, {late[len(late) // 2]:+.1f}, {late[-1]:+.1f}" if late else "",
        ", ".join(f"{apart[int(p * (len(apart) - 1))]:.1f}" for p in (0.5, 0.99, 1) if apart),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulated grabs, from the circuit to the call")
    parser.add_argument("--grabs", type=int, help="in each case")
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--totem", action="append", choices=grabs.TOTEMS)
    cases = [*_GROUPS, *grabs.CASES]
    parser.add_argument("--case", action="append", choices=cases, metavar="NAME", help="or a group")
    parser.add_argument("--release", metavar="FOLDER", help="score that checkout of 8e56711")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    if any(count is not None and count < 1 for count in (arguments.grabs, arguments.jobs)):
        parser.error("--grabs and --jobs must be at least 1")
    if arguments.release and set(arguments.totem or ()) - released.TOTEMS.keys():
        parser.error(f"that release has only {', '.join(released.TOTEMS)}")
    chosen = [case for name in arguments.case or _GROUPS for case in _GROUPS.get(name, [name])]

    with ProcessPoolExecutor(arguments.jobs) as pool:
        for totem in arguments.totem or ("full", "pico", "mpr121"):
            print(
                f"\n| {totem} | grabs | winner, % right / unsure / wrong | fingers, % right"
                " | when told | penalties, phantoms | stamp late, ms: least, median, most"
                " | margin out, ms: median, 99%, most |\n" + "|---" * 8 + "|"
            )
            for case in chosen:
                if case not in grabs.PLATES or totem in ("full", "full-half-rings"):
                    run = partial(_outcome, totem, case, arguments.seed, arguments.release)
                    numbers = range(arguments.grabs or _COUNTS.get(case, _OTHERS))
                    print(_row(case, list(pool.map(run, numbers, chunksize=5))), flush=True)


if __name__ == "__main__":
    main()

"""The pace figures of the code in this folder as JSON, or the transcript of an evening."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, Literal, TypeVar
from unittest.mock import patch

from benchmarks.pace.listener import Listener, length_us
from benchmarks.pace.people import SEATS, People, WithTheirOwnCards, WithTheTablesCards
from jstotem.config import schema
from jstotem.controller.actions import Player
from jstotem.drivers.voice import Voice
from jstotem.rules.settings import Settings
from tests.support import table as rig

P = TypeVar("P", bound=People)
DUELS = 40  # in a game with real cards
LONGEST_S = 3600
NAMES = ("Ana", "Ben", "Chloe", "Dev")

parser = argparse.ArgumentParser(prog="python -m benchmarks.pace", description=__doc__)
parser.add_argument("--games", type=int, default=2)
parser.add_argument("--seed", type=int, default=200)
parser.add_argument("--language", default="en")
parser.add_argument("--transcript", choices=["real", "virtual"], help="of an evening on a starter")
parser.add_argument("--released", action="store_true", help="this folder holds the baseline")
options = parser.parse_args()


@contextmanager
def seated(kind: type[P], sensor: Literal["hub", "pico"], seed: int) -> Iterator[P]:
    sections = {
        "totem": schema.Totem(sensor=sensor),
        "rules": Settings(cards="real" if kind is WithTheirOwnCards else "virtual"),
        "buttons": schema.Buttons(backend="mock", seats=(5, 6, 12, 13)),
        "leds": schema.Leds(enabled=False),
        "sound": schema.Sound(output="none", language=options.language),
    }
    open_table: Any = rig.Table
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(Voice, "prepare"),  # it renders in real time, and this clock jumps
        open_table(Path(folder), seed=seed, **sections) as table,
    ):
        if not options.released:
            table.game_loop.announcer.length_us = partial(length_us, language=options.language)
        table.wait(2000)
        yield kind(table, Random(seed), Listener(options.language), released=options.released)


def press(people: People, *switches: int | str, hold: bool = False) -> None:
    for switch in switches:
        people.table.call(partial(people.press, switch, hold=hold))
        people.table.wait(1500)


def play_to_the_end(people: People) -> None:
    for _ in range(LONGEST_S // 5):
        people.table.wait(5000)
        if people.table.scene.phase == "result":
            return people.table.wait(8000)  # type: ignore[no-any-return]
    raise RuntimeError(f"the game did not end: {people.table.scene}")


def real_cards(seeds: range) -> dict[str, str]:
    games, first_presses = [], []
    for seed in seeds:
        with seated(WithTheirOwnCards, "pico", seed) as people:
            if not people.table.scene.on_duty:
                press(people, *SEATS, "table")
                people.table.until(lambda scene: scene.on_duty)
            people.play(10)
            first_presses.append(people.presses)
            people.play(DUELS - 10)
            games.append(people)
    missed, heard = sum(g.missed for g in games), sum(g.on_duty for g in games)
    return {
        "real cards: presses from power-on through ten duels": f"{mean(first_presses):.1f}",
        f"  questions in {DUELS} duels": f"{mean(g.questions for g in games):.1f}",
        "  grabs missed while on duty": f"{missed} of {heard}",
        "  grabs that came while off duty": f"{sum(g.off_duty for g in games)}",
        f"  speech in {DUELS} duels, s": f"{mean(g.ears.seconds for g in games):.1f}",
    }


def tables_cards(seeds: range) -> dict[str, str]:
    games: dict[str, list[People]] = {"hub": [], "pico": []}
    for sensor in ("hub", "pico"):
        for seed in seeds:
            with seated(WithTheTablesCards, sensor, seed) as people:
                press(people, *SEATS, "table")
                play_to_the_end(people)
                games[sensor].append(people)
    plates, bare = (
        mean(r.flipped_at - r.landed for game in games[s] for r in game.scrambles if r.flipped_at)
        for s in games
    )
    clear = [
        (race.may_flip_at - race.landed, race.presses)
        for game in games["pico"]
        for race in game.scrambles
        if race.clear and race.may_flip_at and race.claimed_at
        if race.claimed_at - race.landed <= 1
    ]
    times, presses = zip(*clear, strict=True)
    said = [each for game in games["pico"] for each in game.ears.sentences]
    return {
        "no plates: a clear duel to the next allowed flip, s": (
            f"{mean(times):.2f}, at most {max(times):.2f}"
        ),
        "  duels that took a second press": f"{sum(n > 1 for n in presses)} of {len(clear)}",
        "  from a grab to the next flip, s": f"{bare:.2f} ({plates:.2f} with plates): "
        f"{bare / plates:.2f} times",
        "  sentences cut off": f"{sum(each.cut_off for each in said)} of {len(said)}",
    }


def evening(cards: str) -> str:
    kind: type[People] = WithTheirOwnCards if cards == "real" else WithTheTablesCards
    with seated(kind, "pico", options.seed) as people:
        if isinstance(people, WithTheirOwnCards):
            people.play(5)
        for seat, name in zip(SEATS, NAMES, strict=True):
            press(people, seat)
            people.table.act(Player(seat, name))
        for game in range(options.games):
            press(people, "table", hold=game > 0 and cards != "real")
            if isinstance(people, WithTheirOwnCards):
                people.play(DUELS // 4)
                press(people, "table", hold=True)
                press(people, people.rng.choice(SEATS))
                people.table.wait(15_000)
            else:
                play_to_the_end(people)
        return people.ears.transcript()


if options.transcript:
    print(evening(options.transcript))
else:
    seeds = range(options.seed, options.seed + options.games)
    print(json.dumps(real_cards(seeds) | tables_cards(seeds), indent=1))

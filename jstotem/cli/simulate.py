"""The `jstotem simulate` command, in which bots play whole games."""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random, randrange
from statistics import median
from typing import Any

import click

from jstotem.errors import UserError


@click.command()
@click.option("--players", type=click.IntRange(2, 80), default=4, show_default=True)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--seed", type=int, help="The same seed plays the same games.")
@click.option("--record", type=click.Path(path_type=Path), help="Add the games to this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print the totals as JSON.")
def simulate(
    players: int, games: int, seed: int | None, record: Path | None, as_json: bool
) -> None:
    """Let bots play whole games in simulated time."""
    totals = _play(players, games, randrange(1_000_000) if seed is None else seed, record)
    click.echo(json.dumps(totals) if as_json else _in_words(totals))


def _play(players: int, games: int, seed: int, record: Path | None) -> dict[str, Any]:
    from jstotem.rules.endings import places
    from jstotem.rules.events import WINS, standing_calls
    from jstotem.rules.recording import dump
    from jstotem.storage.database import Database
    from jstotem.storage.games import new_files
    from jstotem.virtual.simulate import play_game

    calls: Counter[str] = Counter()
    won_by: Counter[str | None] = Counter()
    wins = dict.fromkeys(range(1, players + 1), 0)
    minutes = []
    finished = 0
    paths = record and new_files(Database(record))
    for number in _with_progress(range(games)):
        recording, game, events = play_game(players, Random(f"{seed} {number}"))
        finished += game.table.over
        minutes.append(game.now / 60e6)
        made = standing_calls(events)
        calls.update(call.kind for call in made)
        won_by.update(call.by for call in made if call.kind in WINS)
        for seat, place in places(game.table).items():
            wins[seat] += game.table.over and place == 1
        if paths:
            try:
                next(paths).write_bytes(dump(recording))
            except OSError as error:
                raise UserError(f"{record}: cannot record there: {error.strerror}") from None
    return {
        "players": players,
        "games": games,
        "seed": seed,
        "finished": finished,
        "median_minutes": round(median(minutes), 1),
        "calls": dict(calls.most_common()),
        "won_by": dict(won_by.most_common()),
        "wins": wins,
    }


def _with_progress(numbers: range) -> Iterable[int]:
    if not sys.stderr.isatty():
        return numbers
    from rich.console import Console
    from rich.progress import track

    return track(numbers, "Playing", console=Console(stderr=True), transient=True)


def _in_words(totals: dict[str, Any]) -> str:
    def listed(key: str) -> str:
        return ", ".join(f"{name} {number:,}" for name, number in totals[key].items())

    wins = ", ".join(f"seat {seat}: {n:,}" for seat, n in totals["wins"].items() if n)
    return (
        f"{totals['finished']:,} of {totals['games']:,} games finished,"
        f" with {totals['players']} bots and seed {totals['seed']}.\n"
        f"Median game:  {totals['median_minutes']} minutes of simulated play\n"
        f"Calls:        {listed('calls')}\n"
        f"Totem won by: {listed('won_by')}\n"
        f"Games won:    {wins}"
    )

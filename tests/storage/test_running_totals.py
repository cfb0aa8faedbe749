"""The totals follow each change. They must come to what a count from nothing gives."""

import json
from contextlib import suppress
from random import Random

import pytest

from jstotem.errors import UserError
from jstotem.records import changes, replies
from jstotem.show.words import ENGLISH
from jstotem.storage.records import Records
from tests.support.evening import one_duel, save
from tests.support.records import listed, values

# As recordings have them: with an id or without, and with a name or without.
PEOPLE = [("", "Ana"), ("", "ANA"), ("", ""), ("b", "Ben"), ("c", "Cy"), ("u", ""), ("v", "")]
NAMES = ["Ana", "Ben", "Cy", "Dev", "Eve", "Seat 1"]


def any_game(rng, number):
    (one, winner), (other, loser) = rng.sample(PEOPLE, 2)
    header = f'"jstotem": 2, "id": "g{number}", "players": {json.dumps({1: one, 2: other})}'
    return one_duel(winner, loser, 200 + number).replace(b'"jstotem": 1', header.encode())


def any_change(book, rng):
    player, game = rng.choice(sorted(book.people)), rng.choice(book.find())
    make, *args = rng.choice(
        [
            *[(changes.rename, player, rng.choice(NAMES), True)] * 3,
            (changes.move, game, rng.choice((1, 2)), rng.choice(NAMES)),
            (changes.delete, game),
            *[(changes.undo, rng.choice([0, *book.roster.standing][-2:]))] * 2,
        ]
    )
    book.add(make(book, *args))


@pytest.mark.parametrize("seed", range(4))
def test_after_any_games_and_corrections(tmp_path, seed):
    rng, records = Random(seed), Records(tmp_path)
    for number in range(1, 41):
        save(tmp_path, [any_game(rng, number)], first=number)
        with suppress(UserError):
            records.change(any_change, rng)
        if number % 4 == 0:
            running = records.ask(replies.standings, ENGLISH).players
            (tmp_path / "records.db").unlink()
            assert running == values(tmp_path).players
            records = Records(tmp_path)
    assert len(records.roster().changes) > 10 and len(listed(tmp_path)) > 20

"""Folders of games, for the tests of the records."""

import shutil

from click.testing import CliRunner
from msgspec.structs import replace

from jstotem.cli import main
from jstotem.records import replies
from jstotem.show.words import ENGLISH
from jstotem.storage.database import Database
from jstotem.storage.games import new_files
from jstotem.storage.records import Records
from tests.support.evening import one_duel
from tests.support.programs import ROOT


def duels(count):
    """Games of one size, each of them different."""
    return [one_duel(reaction=200 + n) for n in range(count)]


def standings(directory, **options):
    return Records(directory, **options).ask(replies.standings, ENGLISH)


def listed(directory):
    """The games, oldest first."""
    return Records(directory).ask(lambda book: [book.game(key) for key in book.find()[::-1]])


def edit(directory, make, *args):
    """`make` is one of `records.changes`."""
    Records(directory).change(lambda book: book.add(make(book, *args)))


def next_file(directory):
    return next(new_files(Database(directory)))


def wins(directory):
    return {player.name: player.wins for player in standings(directory).players}


def values(directory):
    """The records, without what was noticed on the way."""
    return replace(standings(directory), warnings=[])


def names(directory):
    return [game.name for game in listed(directory)]


def recordings(directory):
    return sorted(path.stem for path in directory.glob("*.jsonl"))


def released(folder, release="1a15e83"):
    """A copy of the games that a release left, three of them pruned."""
    return shutil.copytree(ROOT / "tests/released" / release / "state", folder) / "games"


def jstotem(*args, status=0, **options):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def rows(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]

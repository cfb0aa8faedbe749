"""Folders of games, for the tests of the records."""

import shutil

from click.testing import CliRunner
from msgspec.structs import replace

from jstotem.cli import main
from jstotem.storage.records import Records
from tests.support.evening import one_duel
from tests.support.programs import ROOT


def duels(count):
    """Games of one size, each of them different."""
    return [one_duel(reaction=200 + n) for n in range(count)]


def wins(directory):
    return {player.name: player.wins for player in Records(directory).standings().players}


def values(directory):
    """The records, without what was noticed on the way."""
    return replace(Records(directory).standings(), warnings=[])


def names(directory):
    return [game.name for game in Records(directory).book().games]


def recordings(directory):
    return sorted(path.stem for path in directory.glob("*.jsonl"))


def released(folder):
    """A copy of the games that 0.1.0 left, three of them pruned."""
    return shutil.copytree(ROOT / "tests/released/0.1.0/state", folder) / "games"


def jstotem(*args, status=0, **options):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def rows(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]

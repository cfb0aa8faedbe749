"""Finds and locks a table's state directory, which only one table may use at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from jstotem.errors import UserError
from jstotem.storage import files
from jstotem.storage.locks import locked


def state_of(games: Path) -> Path | None:
    """Gives the state directory that a folder of games is in, or None if it is in none."""
    games = games.resolve() if games.name != "games" else games.absolute()
    return games.parent if games.name == "games" else None


@contextmanager
def only_table(state: Path, advice: str) -> Iterator[None]:
    """Locks a state directory. If it is in use, raises a UserError that ends in `advice`.

    Two tables on one folder would overwrite each other's preferences and games.
    """
    lock = state / "lock"
    with suppress(OSError):  # a table plays on without its disk
        files.make_directory(lock)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(lock, wait=False))
        except BlockingIOError:
            raise UserError(f"a table is already running on {state}; {advice}") from None
        yield

"""The commands for the records: `players`, `games`, `undo`, `backup` and `restore`."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import Any

import click

from jstotem.cli.stats_tables import game_line, players_with_last_games, print_players
from jstotem.config.load import installed_is_barred
from jstotem.errors import UserError
from jstotem.records import changes, search
from jstotem.records.book import Book, Indexing, called, say
from jstotem.records.edits import Change, Merge
from jstotem.show.words import ENGLISH
from jstotem.storage.backup import back_up
from jstotem.storage.paths import SERVICE_STATE, default_games_directory
from jstotem.storage.records import Records
from jstotem.storage.restore import restore as restore_from

MOST_CORES = 4

dir_option = click.option(
    "--dir",
    "directory",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="A folder of recordings.  [default: this table's]",
)
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def opened(directory: Path | None) -> Records:
    """Opens a folder's records, reads any new recordings, and prints any warnings."""
    if directory is not None and not directory.is_dir():
        why = "is a file" if directory.exists() else "does not exist"
        raise UserError(f"{directory} {why}; give the folder that holds the recordings")
    cores = min(os.cpu_count() or 1, MOST_CORES)
    records = Records(_games_in(directory), in_steps=sys.stderr.isatty(), cores=cores)
    with ExitStack() as stack:
        bar = None
        while True:
            try:
                warnings = records.ask(lambda book: book.warnings)
                break
            except Indexing as progress:
                done, total = progress.args
                bar = bar or stack.enter_context(_bar(say("indexing"), length=total))
                bar.update(done - bar.pos)
        if bar:
            bar.update(total - bar.pos)
    records.in_steps = False
    for warning in warnings:
        left_out = "" if warning in records.database.damage else "left out "
        click.echo(f"warning: {left_out}{warning}", err=True)
    return records


def _games_in(directory: Path | None) -> Path:
    if directory is None:
        games = default_games_directory()
        if games.parent == SERVICE_STATE and installed_is_barred():
            why = "this user cannot read the table's config"
            click.echo(f"warning: {why}, so its games are taken to be in {games}", err=True)
        return games
    is_state = (directory / "games").is_dir() and not any(directory.glob("*.jsonl"))
    return directory / "games" if is_state else directory


def _bar(label: str, **options: Any) -> Any:
    return click.progressbar(label=label, file=sys.stderr, show_pos=True, **options)


def _tracked(items: list[Any]) -> Iterable[Any]:
    with _bar(say("copying"), iterable=items) if sys.stderr.isatty() else nullcontext(items) as bar:
        yield from bar


def _confirm(question: str) -> None:
    try:
        agreed = click.confirm(question)
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise UserError("nothing was changed: nobody answered; add --yes to go ahead") from None
    if not agreed:
        raise click.Abort


@click.group()
def players() -> None:
    """List the players, or put a name right."""


@players.command("list")
@dir_option
def list_players(directory: Path | None) -> None:
    """List everyone who has played."""
    print_players(opened(directory).ask(players_with_last_games))


@players.command()
@click.argument("old")
@click.argument("new")
@click.option("--merge", is_flag=True, help="NEW has played too, and is the same person.")
@yes_option
@dir_option
def rename(old: str, new: str, merge: bool, yes: bool, directory: Path | None) -> None:
    """Give a player another name. They keep their records and head start.

    In a terminal it asks first.
    """
    records = opened(directory)
    player = records.ask(changes.player_called, old)
    try:
        wish = records.ask(changes.rename, player, new, merge)
    except changes.NameTaken as error:
        raise UserError(f"{error} {say('merge_flag')}") from None
    if sys.stdin.isatty() and not yes:
        question = "ask_merge" if isinstance(wish, Merge) else "ask_rename"
        _confirm(say(question, old=called(player, wish.old), new=wish.new or new))
    _make(records, changes.rename, player, new, merge)


def _make(records: Records, change: Callable[..., Change], *args: object) -> None:
    def make(book: Book) -> Change:
        book.add(made := change(book, *args))
        return made

    click.echo(f"{changes.told(records.change(make))} {say('undo_command')}")


@click.group()
def games() -> None:
    """List the games, delete one, or give one to the right player."""


@games.command("list")
@click.argument("query", metavar="[SEARCH]", default="")
@dir_option
def list_games(query: str, directory: Path | None) -> None:
    """List the games, oldest first: all of them, or those of a player or a date."""

    def lines(book: Book) -> list[str]:
        found = [game_line(book, game) for game in reversed(search.games(book, query, ENGLISH))]
        return found or [say("nothing_found" if book.count() else "no_games")]

    click.echo("\n".join(opened(directory).ask(lines)))


@games.command()
@click.argument("game")
@click.argument("old")
@click.argument("new")
@dir_option
def move(game: str, old: str, new: str, directory: Path | None) -> None:
    """Count the part that OLD has in GAME for NEW, who really played it."""
    records = opened(directory)
    _make(records, changes.move, game, records.ask(changes.seat_of_player, game, old), new)


@games.command()
@click.argument("game")
@yes_option
@dir_option
def delete(game: str, yes: bool, directory: Path | None) -> None:
    """Take a game out of the records. GAME is its number, or as `games list` names it."""
    records = opened(directory)
    found = records.ask(lambda book: book.game(game))
    if not yes:
        click.echo(records.ask(game_line, found.id))
        _confirm(say("ask_delete", game=found.title))
    _make(records, changes.delete, found.id)


@click.command()
@click.argument("change", type=int, required=False)
@click.option("--list", "only_list", is_flag=True, help="List the changes, with their numbers.")
@dir_option
def undo(change: int | None, only_list: bool, directory: Path | None) -> None:
    """Take back a rename, a merge, a move or a deletion: number CHANGE, or else the last."""
    records = opened(directory)
    standing = records.roster().standing
    if only_list:
        lines = [f"{number:>4}  {changes.told(each)}" for number, each in standing.items()]
        click.echo("\n".join(lines) or say("nothing_to_undo"))
        return
    if change is None and not standing:
        raise UserError(say("nothing_to_undo"))
    number = max(standing) if change is None else change
    records.change(lambda book: book.add(changes.undo(book, number)))
    click.echo(say("undone", change=changes.told(standing[number])))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it is there.")
@dir_option
def backup(file: Path, force: bool, directory: Path | None) -> None:
    """Put the table's games, records and settings in one zip file."""
    if file.exists() and not file.is_file():
        raise UserError(f"{file} is no file; give a name for one, such as {file / 'table.zip'}")
    if file.exists() and file.stat().st_size and not force:
        raise UserError(f"{file} is there already; give another name, or add --force")
    records = opened(directory)
    for problem in back_up(records, file, track=_tracked):
        click.echo(f"warning: not in the backup: {problem}", err=True)
    games = records.ask(lambda book: book.count())
    click.echo(say("backed_up", directory=records.directory, file=file, games=games))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@dir_option
def restore(file: Path, directory: Path | None) -> None:
    """Add a backup's games and records to this table's, and take over its settings."""
    records = Records(directory) if directory and not directory.exists() else opened(directory)
    restored = restore_from(file, records, _tracked)
    click.echo(say("restored", directory=records.directory, games=restored.games))
    for name in restored.renamed:
        click.echo(say("restored_as", file=name))
    for path in restored.replaced:
        click.echo(say("restored_over", file=path))
    for copy, installed in restored.to_install.items():
        click.echo(say("restored_config", file=copy, installed=installed))

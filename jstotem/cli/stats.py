"""The `jstotem stats` command, which prints the players' records."""

from pathlib import Path

import click
import msgspec

from jstotem.cli.language import lang_option
from jstotem.cli.records import opened
from jstotem.cli.stats_tables import print_standings
from jstotem.errors import UserError
from jstotem.records import export, replies
from jstotem.show.words import words_in


@click.command()
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print everything as one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each player, as CSV.")
@lang_option
def stats(directory: Path | None, as_json: bool, as_csv: bool, lang: str) -> None:
    """Show the players' records.

    DIR is a folder of recordings. Without it, the games of this table are used.
    """
    if as_json and as_csv:
        raise UserError("--json and --csv cannot be used together; give one of them")
    words = words_in("en" if as_json or as_csv else lang)
    standings = opened(directory).ask(replies.standings, words)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(standings)))
    elif as_csv:
        click.echo(export.as_csv(standings).encode(), nl=False)
    else:
        print_standings(standings, words)

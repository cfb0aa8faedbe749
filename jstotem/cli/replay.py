"""The `jstotem replay` command, which tells a recorded game."""

import json
from pathlib import Path

import click

from jstotem.cli.language import lang_option


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the calls and the final table.")
@lang_option
def replay(file: Path, as_json: bool, lang: str) -> None:
    """Referee a recorded game again, and tell it."""
    from jstotem.rules import replay
    from jstotem.storage.folder import load_recording

    loaded = load_recording(file)
    if loaded.torn_line:
        click.echo(f"jstotem: {file}, line {loaded.torn_line}: cut short, and dropped", err=True)
    game, events = replay.replay(loaded.recording)
    if as_json:
        click.echo(json.dumps(replay.result(game, events)))
        return

    from jstotem.show.story import story
    from jstotem.show.words import words_in

    click.echo("\n".join(story(loaded.recording, game, events, words_in(lang))))

"""The command line. Each command imports what it needs when it runs, to keep start-up short."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from jstotem import __version__
from jstotem.cli import config, doctor, flash, replay, simulate, tables, watch, wifi
from jstotem.errors import UserError

# The module of each command that is imported only when it is asked for.
_LATE = dict.fromkeys(("players", "games", "undo", "backup", "restore"), "records")
_LATE["stats"] = "stats"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *_LATE])

    def get_command(self, ctx: click.Context, name: str) -> Any:
        if name in _LATE:
            return getattr(import_module(f"jstotem.cli.{_LATE[name]}"), name)
        return self.commands.get(name)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):  # a name may have letters that a terminal lacks
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except UserError as error:
            for line in str(error).splitlines():
                click.echo(f"jstotem: {line}", err=True)
            ctx.exit(error.exit_status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="jstotem")
def main() -> None:
    """An electronic referee for Jungle Speed. No hardware? Try `jstotem play`."""


for command in (
    tables.play,
    tables.run,
    watch.watch,
    simulate.simulate,
    replay.replay,
    config.config,
    flash.flash,
    doctor.doctor,
    wifi.wifi,
):
    main.add_command(command)

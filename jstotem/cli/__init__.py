"""The command line. Each command imports what it needs when it runs, to keep start-up short."""

import io
import sys
from typing import Any

import click

from jstotem.cli import config, doctor, flash, records, replay, simulate, stats, tables, watch, wifi
from jstotem.errors import UserError


class _Commands(click.Group):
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
@click.version_option(package_name="jstotem")
def main() -> None:
    """An electronic referee for Jungle Speed. No hardware? Try `jstotem play`."""


for command in (
    tables.play,
    tables.run,
    watch.watch,
    simulate.simulate,
    replay.replay,
    stats.stats,
    records.players,
    records.games,
    records.undo,
    records.backup,
    records.restore,
    config.config,
    flash.flash,
    doctor.doctor,
    wifi.wifi,
):
    main.add_command(command)

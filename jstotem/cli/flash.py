"""The `jstotem flash` command, which puts the firmware on a Pico."""

from typing import Literal

import click


@click.command()
@click.argument("board", type=click.Choice(["totem", "hub"], case_sensitive=False))
@click.option("--port", help="The Pico's serial port, if more than one is plugged in.")
def flash(board: Literal["totem", "hub"], port: str | None) -> None:
    """Put the firmware on a Pico that runs MicroPython."""
    from jstotem.sources.pico.flash import flash

    flash(board, port)

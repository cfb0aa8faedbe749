"""`jstotem config check`, and the options that several commands use to choose a config."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from jstotem.config.schema import Config

# Not `readable`, whose message would not say why the installed file cannot be read.
CONFIG_FILE = click.Path(path_type=Path, readable=False)

config_option = click.option(
    "--config",
    "path",
    type=CONFIG_FILE,
    help="[default: /etc/jstotem/config.toml, else the reference build]",
)
totem_option = click.option(
    "--totem",
    is_flag=False,
    flag_value="auto",
    metavar="[PORT]",
    help="Use a one-Pico starter on this computer's USB. Name its port if there are several.",
)


@click.group()
def config() -> None:
    """Work with config files."""


@config.command()
@click.argument("file", type=CONFIG_FILE)
def check(file: Path) -> None:
    """Report everything that is wrong with a config file.

    A warning names what the table will do without, and leaves the exit status 0.
    """
    from jstotem.config.load import load

    table = load(file)
    verdict = "can be used" if warn(table, file) else "is good"
    click.echo(
        f"{file} {verdict}: {len(table.seats)} seats, {table.buttons.backend} buttons,"
        f" {table.rules.cards} cards."
    )


def warn(table: "Config", file: Path) -> bool:
    """Prints the warnings about a config that has loaded, and says whether there were any."""
    found = list(warnings(table, file))
    for warning in found:
        click.echo(f"jstotem: warning: {file}: {warning}", err=True)
    return bool(found)


def warnings(table: "Config", file: Path) -> Iterator[str]:
    """Yields what is wrong with the sounds and the MQTT set-up. None of it stops the table."""
    from importlib.util import find_spec

    from jstotem.config.load import INSTALLED
    from jstotem.config.mqtt import NO_LIBRARY
    from jstotem.drivers import tones

    installed = file.absolute() == INSTALLED
    if folder := table.sound.folder:
        replaced, problems = tones.try_out(folder)
        yield from (f"sound.folder: {problem}" for problem in problems)
        if not (replaced or problems):
            yield "sound.folder: it has no file named after a sound, such as win.mp3"
        if installed and Path(folder).resolve().parts[1:2] in (("home",), ("root",), ("tmp",)):
            yield f"sound.folder: the service cannot see it there; use {INSTALLED.parent}/sounds"
    if table.mqtt.broker and not find_spec("paho"):
        yield NO_LIBRARY
    if table.mqtt.password and sys.platform != "win32" and file.stat().st_mode & 0o004:
        fix = f"sudo chgrp jstotem {file}; sudo chmod 640" if installed else "chmod 600"
        yield f"mqtt.password: every user of this machine can read it; run: {fix} {file}"

"""The `--lang` option of the commands that print in the players' language."""

import click

from jstotem.config.languages import LANGUAGES

lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    help="The language to write in. JSON and CSV are the same in all.",
)

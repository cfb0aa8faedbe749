"""The commands that run a table: `jstotem play` in a browser, and `jstotem run` on a Pi."""

import errno
import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jstotem.cli.config import CONFIG_FILE, config_option, totem_option, warn
from jstotem.config.languages import LANGUAGES
from jstotem.errors import UserError

if TYPE_CHECKING:
    from jstotem.show.words import Words
    from jstotem.wiring.browser_table import BrowserTable

USUAL_PORT = 8080


@click.command()
@click.option(
    "--players",
    type=click.IntRange(2, 8),
    help="Seats taken, bots too.  [default: as last time; at first 4, or 2 with --totem]",
)
@click.option(
    "--bots", type=click.IntRange(0, 8), help="[default: all seats but one; none with --friends]"
)
@click.option("--seed", type=int, help="The same seed gives the same deals.")
@click.option("--port", type=click.IntRange(0, 65_535), help="[default: 8080, or any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--friends", is_flag=True, help="Let phones on the local network join, by a QR code.")
@click.option("--host", metavar="ADDRESS", help="With --friends: listen only here.  [default: all]")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language of the voice and the page.  [default: as last time]",
)
@click.option(
    "--config",
    "path",
    type=CONFIG_FILE,
    help="Take [sound], [mqtt] and web.names from this config file;"
    " with --totem, also [totem] and [thresholds].",
)
@totem_option
def play(
    players: int | None,
    bots: int | None,
    seed: int | None,
    port: int | None,
    no_browser: bool,
    lang: str | None,
    friends: bool,
    host: str | None,
    path: Path | None,
    totem: str | None,
) -> None:
    """Play in your browser: at a virtual table, or with a real totem."""
    import threading
    import webbrowser

    from msgspec.structs import replace

    from jstotem.config.laptop import on_a_laptop
    from jstotem.config.load import load
    from jstotem.config.schema import Config, Web
    from jstotem.controller.actions import Prefer
    from jstotem.show.words import words_in
    from jstotem.wiring import logs, process
    from jstotem.wiring.browser_table import laptop_table, virtual_config, virtual_table

    if bots and totem is not None:
        raise UserError("a bot cannot grab a real totem; leave out --bots or --totem")
    if host is not None and not friends:
        raise UserError("--host opens the table to others, so it needs --friends")
    if host is not None and not host.strip():
        raise UserError("--host needs one of this computer's addresses")
    address = (host or "0.0.0.0").strip().strip("[]") if friends else Web().host
    seats = players or (min(8, bots + 1) if bots else 4)
    robots = (0 if friends else seats - 1) if bots is None else bots
    if robots > seats:
        raise UserError(f"--bots {robots} is more than --players {seats}, which counts bots too")

    usual = 0 if friends else None  # friends seat themselves
    asked = usual if players is None and not bots and (friends or bots is None) else seats
    words = words_in(lang or "en")
    own = load(path) if path else Config()
    if path:
        warn(own, path)

    async def serve(on_port: int) -> None:
        web = Web(host=address, port=on_port, names=own.web.names)
        starter = Config(totem=own.totem, thresholds=own.thresholds)
        config = virtual_config(on_port) if totem is None else on_a_laptop(starter, totem)
        config = replace(config, web=web, sound=own.sound, mqtt=own.mqtt)
        async with (
            virtual_table(config, asked, robots, seed)
            if totem is None
            else laptop_table(config, players or usual, seed)
        ) as table:
            url = table.url
            if lang:
                table.game_loop.act(Prefer(language=lang))
                url += f"?lang={lang}"
            click.echo(words.text("play.address", url=url))
            if friends:
                _invite(table, words)
            if table.game_loop.controller.game:
                click.echo(words.text("play.resumed"))
            if not no_browser:
                # In a thread, since a text-mode browser would not return.
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            await process.run_until_stopped(table.game_loop)
            if table.game_loop.controller.game and not table.game_loop.controller.game.table.over:
                click.echo(words.text("play.saved"))

    with logs.keeping_a_log():
        for on_port in (USUAL_PORT, 0) if port is None else (port,):
            try:
                return process.run(serve(on_port))
            except (OSError, UnicodeError) as error:
                if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
                    continue
                if host is None:
                    raise
                raise UserError(
                    f"--host {host} is not an address of this computer: {error}"
                ) from None
        raise UserError(f"port {port} is in use or not allowed; choose another with --port")


def _invite(table: "BrowserTable", words: "Words") -> None:
    from jstotem.drivers import network
    from jstotem.web import guard, qr

    if guard.is_loopback(table.game_loop.config.web.host):  # for a tunnel, or a second window
        host, port = table.page.listening[0]
        table.game_loop.addresses = lambda: [network.netloc(host, port)]
    if url := table.page.seating.join_url:
        click.echo(words.text("play.friends", url=url))
        qr.show(url)
        if others := [each.rpartition(":")[0] for each in table.game_loop.addresses()[1:]]:
            click.echo(words.text("play.other-addresses", addresses=", ".join(others)))
    else:
        click.echo(words.text("play.no-network"))


@click.command()
@config_option
def run(path: Path | None) -> None:
    """Referee the real table."""
    # Until the table is ready, collections would only walk through the imports, over and over.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)

    from jstotem.config.load import load

    config = load(path)

    from jstotem.wiring import logs, process
    from jstotem.wiring.real_table import real_table

    async def serve() -> None:
        async with real_table(config) as table:
            click.echo(
                "The table is ready" + (f"; its page is at {table.url}" if table.url else "")
            )
            await process.run_until_stopped(table.game_loop)

    logs.start_logging()
    process.run(serve())

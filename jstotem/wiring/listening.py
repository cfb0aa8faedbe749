"""Opens the page on the right addresses for each kind of table."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack

from jstotem.config import wifi
from jstotem.config.schema import Web
from jstotem.errors import UserError
from jstotem.web.server import Page
from jstotem.wiring.game_loop import GameLoop

RETRY_S = 2.0
log = logging.getLogger(__name__)


async def with_loopback(page: Page, web: Web) -> str:
    """Opens the page for `jstotem play`, and returns its address.

    It always listens on loopback too, because the browser there is the one that controls the table.
    """
    # Windows and macOS let 0.0.0.0 have a port that another program holds on loopback, and would
    # send the browser to that program.
    socket.create_server(("127.0.0.1", web.port)).close()
    urls = [await page.start(each) for each in _meant_by(web.host)]
    if any(at in ("0.0.0.0", "127.0.0.1") for at, _ in page.listening):
        return urls[0]
    return await page.start("127.0.0.1")


async def keep_trying(stack: AsyncExitStack, page: Page, game_loop: GameLoop) -> str | None:
    """Opens the page for a real table, and returns its address if it has one yet.

    The table starts before its network does, so an address that fails is tried again and again.
    """
    web = game_loop.config.web
    missing = [*_meant_by(web.host)]
    own = _own_wifi()
    if own and not {"0.0.0.0", wifi.ADDRESS} & set(missing):
        missing.append(wifi.ADDRESS)
    reported = None

    async def attempt() -> str | None:
        nonlocal reported
        urls, errors = [], []
        for host in missing.copy():
            try:
                urls.append(await page.start(host))
                missing.remove(host)
            except (OSError, UnicodeError) as error:
                errors.append(f"{host}:{web.port}: {error}")
        # One is enough: the Pi is either on the home's Wi-Fi or on its own.
        if (trouble := None if page.listening else errors[0]) != reported:
            game_loop.report("web", reported := trouble)
        return next(iter(urls), None)

    async def retry() -> None:
        while missing:
            await asyncio.sleep(RETRY_S)
            await attempt()

    url = await attempt()
    if own:
        port = page.listening[0][1] if page.listening else web.port
        page.seating.offer_wifi(own, f"http://{wifi.ADDRESS}:{port}/")
    stack.callback(asyncio.create_task(retry()).cancel)
    return url


def _own_wifi() -> wifi.Wifi | None:
    try:
        return wifi.load()
    except UserError as error:  # the game needs no network
        log.warning("%s", error)
        return None


def _meant_by(host: str) -> tuple[str, ...]:
    return (host, "0.0.0.0") if host == "::" else (host,)  # asyncio keeps "::" to IPv6

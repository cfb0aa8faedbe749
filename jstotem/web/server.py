"""The page's server. It shows browsers the table, and passes on what they may ask of it."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web
from yarl import URL

from jstotem import __version__
from jstotem.config.schema import Config
from jstotem.controller.table_kind import TableKind
from jstotem.records.passes import Passes
from jstotem.show import sounds
from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from jstotem.show.sounds import own
from jstotem.web import assets, guard, limits, records
from jstotem.web.access import Access
from jstotem.web.audience import Audience
from jstotem.web.browser import Browser
from jstotem.web.events import EventStream
from jstotem.web.feed import Feed, shows_code
from jstotem.web.language import words_for
from jstotem.web.register import Register
from jstotem.web.routing import Router
from jstotem.web.seating import Seating
from jstotem.web.sharing import Sharing
from jstotem.web.table import Table
from jstotem.web.voice import Clips

log = logging.getLogger(__name__)


class Page:
    """The HTTP and WebSocket server of one table. `publish` feeds it, and `start` opens it."""

    def __init__(self, config: Config, kind: TableKind, table: Table, passes: Passes) -> None:
        self._config, self._kind, self._table = config.web, kind, table
        self._own_sounds = own.find(config.sound.folder).files
        voice = Clips(table.speech)
        self._feed = Feed(voice)
        self._audience = Audience(self._feed)
        self._register = Register(passes, self._note_passes)
        self._access = access = Access(self._register, table.guests)
        self.events = EventStream(access.may_read)
        sharing = Sharing(self._register, table.addresses)
        self.seating = Seating(self._register, self._audience, self._feed, table, sharing.address)
        self._router = Router(self._feed, self._audience, self._register, self.seating, table, kind)
        self._sender: asyncio.Task[None] | None = None
        app = web.Application(middlewares=[guard.guard(config.web), access.middleware()])
        app.on_response_prepare.extend([guard.add_headers, access.remember])
        app.add_routes([web.get("/ws", self._connect), *assets.routes(voice, access.may_read)])
        app.add_routes(assets.own_sound_routes(self._own_sounds))
        app.add_routes([web.get("/api/events", self.events.serve, allow_head=False)])
        app.add_routes([*access.routes(), *sharing.routes(access, self.seating.announce)])
        app.add_routes(records.routes(table.archive, access.may_control))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def start(self, host: str | None = None) -> str:
        """Listens at the config's host, or at one more, and returns the page's address there.

        Raises OSError if it cannot, and may then be tried again.
        """
        host = host or self._config.host
        if self._sender is None:
            await self._runner.setup()
            self._sender = asyncio.create_task(self._audience.serve())
        port = self.listening[0][1] if self.listening else self._config.port
        site = web.TCPSite(self._runner, host, port)
        try:
            await site.start()
        except BaseException:
            await site.stop()
            raise
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return str(URL.build(scheme="http", host=host, port=self.listening[0][1], path="/"))

    @property
    def listening(self) -> list[tuple[str, int]]:
        """Each host and port on which the server is listening."""
        return [address[:2] for address in self._runner.addresses]

    async def stop(self) -> None:
        if self._sender is None:
            return
        sender, self._sender = self._sender, None
        sender.cancel()
        with suppress(asyncio.CancelledError):
            await sender
        for browser in self._audience.browsers:
            browser.drop()
        self.events.close()
        await self._runner.cleanup()
        self._router.end_pairing()

    def publish(self, scene: Scene, picture: Picture, cues: Sequence[Cue]) -> None:
        """Queues a frame. It is on the referee's hot path, so it encodes and sends nothing."""
        if shows_code(self._feed.scene) and not shows_code(scene):
            self._router.end_pairing()
        self._feed.put(scene, picture, cues)
        self._audience.wake()

    def _note_passes(self, passes: Passes) -> None:
        """Saves the passes, and makes a revoked key stop working on open connections too."""
        self._table.keep_passes(passes)
        self.events.drop_revoked()
        self._audience.wake()

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        ws = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES + 1,  # the least that aiohttp refuses
            heartbeat=limits.PING_SECONDS,
            autoping=False,  # so that pings count against the allowance too
            compress=False,
            timeout=1,
        )
        await ws.prepare(request)
        if request.transport is None:
            return ws
        address, local = request.remote or "", guard.is_local(request)
        seat_token = request.query.get("seat")
        seated = seat_token is not None and self.seating.seat_of(seat_token) is not None
        if not (seated or self._audience.has_room(address, local=local)):
            # After the handshake, because a page cannot see why a handshake failed.
            await ws.close(code=WSCloseCode.TRY_AGAIN_LATER, message=b"too many browsers")
            return ws
        words, has_key = words_for(request), partial(self._access.may_read, request)
        browser = Browser(ws, request.transport, address, words, local=local, has_key=has_key)
        self._audience.browsers.append(browser)
        try:
            await browser.tell(
                "hello",
                version=__version__,
                virtual=self._kind.played_on_page,
                virtual_totem=self._kind.virtual_totem,
                control=local,
                sounds=sorted(sounds.NAMES),
                own_sounds={name: len(files) for name, files in self._own_sounds.items()},
            )
            self._router.greet(browser, seat_token)
            self._audience.wake()
            await self._listen(browser)
        finally:
            self._audience.browsers.remove(browser)
            self._router.release(browser)
            attended = any(other.plays for other in self._audience.browsers)
            if browser.may_control and not attended:
                self._table.deserted()
        return ws

    async def _listen(self, browser: Browser) -> None:
        clock = asyncio.get_running_loop().time
        allowance = limits.Allowance(clock())
        async for message in browser.ws:
            if message.type is WSMsgType.ERROR:
                log.warning("Dropped the browser at %s: %s", browser.address, message.data)
            elif not allowance.spend(clock()):
                log.warning("Dropped the browser at %s: too many messages", browser.address)
                await browser.ws.close(code=WSCloseCode.POLICY_VIOLATION, message=b"too fast")
            elif message.type is WSMsgType.PING:
                with suppress(ConnectionError):
                    await browser.ws.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                await self._router.handle(browser, message.data)
                if browser.seen is None and browser.may_read:  # it has just shown a key
                    self._audience.wake()
            await asyncio.sleep(0)  # a burst of messages must not keep an input waiting
        if isinstance(browser.ws.exception(), TimeoutError):
            log.warning("Dropped the browser at %s: it has stopped answering", browser.address)

"""`GET /api/events`: the table's events as a stream of server-sent events."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from msgspec.json import encode

from jstotem.events.changes import Changes
from jstotem.events.types import Event
from jstotem.show.scene import Scene
from jstotem.web import guard, limits

log = logging.getLogger(__name__)
_COMMENT = b":\n\n"  # which a client ignores, but for learning that the table is still there


def _framed(event: Event) -> bytes:
    return b"data: " + encode(event) + b"\n\n"


class _Listener:
    def __init__(self, request: web.Request, transport: asyncio.Transport) -> None:
        self.request, self.local = request, guard.is_local(request)
        self.response = web.StreamResponse(
            headers={
                "Content-Type": "text/event-stream; charset=utf-8",
                "Cache-Control": "no-store",
                "X-Accel-Buffering": "no",  # or nginx would hold the events back
            }
        )
        self.response.force_close()
        self.greeted = False
        self.gone = asyncio.Event()
        self.transport = transport
        # So that no write ever waits: a listener is dropped long before it has this much unread.
        transport.set_write_buffer_limits(high=16 * limits.SEND_BUFFER_BYTES)
        limits.limit_send_buffer(transport)

    async def send(self, data: bytes) -> None:
        if self.gone.is_set():
            return
        if self.transport.get_write_buffer_size() > limits.SEND_BUFFER_BYTES:
            log.warning("Dropped the listener at %s: it has stopped reading", self.request.remote)
            self.transport.abort()
            self.gone.set()
            return
        try:
            await self.response.write(data)
        except ConnectionError:
            self.gone.set()


class EventStream:
    """Sends the events to every listener. While there is none, it does no work.

    `may_read` says whether a listener's request would still be let in.
    """

    def __init__(self, may_read: Callable[[web.Request], bool]) -> None:
        self._may_read = may_read
        self._listeners: list[_Listener] = []
        self._latest: Scene | None = None
        self._unsent: deque[Scene] = deque()
        self._news = asyncio.Event()
        self._sender: asyncio.Task[None] | None = None

    def show(self, scene: Scene) -> None:
        """Queues a scene at the moment that the players see it. It is on the referee's hot path."""
        if self._listeners and scene is not self._latest:
            self._unsent.append(scene)
            self._news.set()
        self._latest = scene

    def drop_revoked(self) -> None:
        """Ends the stream of each listener whose key is no longer valid."""
        for listener in self._listeners:
            if not self._may_read(listener.request):
                listener.gone.set()

    def close(self) -> None:
        for listener in self._listeners:
            listener.gone.set()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        """Streams the events to one listener, starting with the table's present state."""
        if request.transport is None or not self._has_room(request):
            raise web.HTTPServiceUnavailable(text="The table has too many listeners.")
        listener = _Listener(request, request.transport)
        if not self._listeners:
            self._unsent = deque([self._latest] if self._latest else [])
            self._sender = asyncio.create_task(self._send())
        self._listeners.append(listener)
        try:
            with suppress(ConnectionError):
                await listener.response.prepare(request)
                self._news.set()
                while not listener.gone.is_set():
                    try:
                        async with asyncio.timeout(limits.LISTENER_BEAT_SECONDS):
                            await listener.gone.wait()
                    except TimeoutError:
                        await listener.send(_COMMENT)
        finally:
            self._listeners.remove(listener)
            if self._sender and not self._listeners:
                self._sender.cancel()
        return listener.response

    def _has_room(self, request: web.Request) -> bool:
        local = guard.is_local(request)
        open_now = [each for each in self._listeners if not each.transport.is_closing()]
        return sum(each.local == local for each in open_now) < limits.LISTENERS

    async def _send(self) -> None:
        try:
            await self._pass_on_news()
        except Exception:  # the listeners reconnect, and start again from the state
            log.exception("Could not send the events")
            self.close()

    async def _pass_on_news(self) -> None:
        changes: Changes | None = None
        while True:
            await self._news.wait()
            self._news.clear()
            events: list[Event] = []
            while self._unsent:
                scene = self._unsent.popleft()
                changes = changes or Changes(scene)
                events += changes.to(scene)
            self.drop_revoked()  # a seat's token ends with no word to this stream
            data = b"".join(map(_framed, events))
            for listener in list(self._listeners):
                if changes and listener.response.prepared and (data or not listener.greeted):
                    await listener.send(data if listener.greeted else _framed(changes.state))
                    listener.greeted = True
                    # One write per turn of the loop, so an input never waits behind a whole round.
                    await asyncio.sleep(0)

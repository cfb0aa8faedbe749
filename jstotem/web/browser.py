"""One connected browser."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress

from aiohttp import web
from msgspec.json import encode

from jstotem.rules.cards import Seat
from jstotem.show.words import Words
from jstotem.web import limits
from jstotem.web.feed import Seen
from jstotem.web.moves import MoveReceiver


class Browser:
    """A page's WebSocket, and what that page is allowed to do.

    `has_key` says whether the key that it connected with is still valid.
    """

    def __init__(
        self,
        ws: web.WebSocketResponse,
        transport: asyncio.Transport,
        address: str,
        words: Words,
        *,
        local: bool,
        has_key: Callable[[], bool],
    ) -> None:
        self.ws = ws
        self.address = address
        self.local = local
        self.words = words
        self.may_control = local
        self.token = ""  # by which it is paired
        self.hosting = False  # it is told of each change in who is let in
        self.invited = False  # it has the join code, and is choosing a seat
        self.seat: Seat | None = None  # it is this seat's phone, and nothing more
        self.seat_token = ""
        self.receiver: MoveReceiver | None = None
        self.seen: Seen | None = None
        self.behind_since: float | None = None
        self.locked_out = False  # it has been told that it may not read the table
        self._has_key = has_key
        self._transport = transport
        self._posted: set[asyncio.Task[object]] = set()
        limits.limit_send_buffer(transport)

    @property
    def behind(self) -> bool:
        """Whether the browser has yet to take what it was sent before."""
        return self._transport.get_write_buffer_size() > 0

    @property
    def plays(self) -> bool:
        """Whether the browser controls the table or has a seat, and so does more than watch."""
        return self.may_control or self.seat is not None

    @property
    def may_read(self) -> bool:
        return self.plays or self.invited or self._has_key()

    def lock_out(self) -> None:
        """Tells the browser, once, that it may not read the table."""
        if self.seen is not None or not self.locked_out:
            self.locked_out, self.seen = True, None
            self.post({"type": "locked"})

    async def send(self, data: bytes) -> None:
        with suppress(ConnectionError):  # its reader sees the same, and tidies up
            await self.ws.send_bytes(data)

    async def tell(self, kind: str, **fields: object) -> None:
        """Sends a message of this kind, and waits until it is written."""
        await self.send(encode({"type": kind, **fields}))

    def post(self, message: dict[str, object]) -> None:
        """Sends a message without waiting, so that a stalled browser holds up nobody else."""
        if len(self._posted) >= limits.MESSAGE_BURST:
            self.drop()
        else:
            self._start(self.send(encode(message)))

    def hang_up(self) -> None:
        """Closes the connection after what has already been posted."""
        self._start(self.ws.close())

    def _start(self, job: Coroutine[None, None, object]) -> None:
        task = asyncio.create_task(job)
        self._posted.add(task)
        task.add_done_callback(self._posted.discard)

    def drop(self) -> None:
        """Cuts the connection at once."""
        self._transport.abort()

    def let_go(self) -> None:
        """Releases every button and hand that the browser holds."""
        if self.receiver is not None:
            receiver, self.receiver = self.receiver, None
            receiver.close()

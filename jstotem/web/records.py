"""Serves the records page and its API.

Anyone who may watch the table may read the records. Only a device that controls the table may
change them, take a backup or tell the table the time.
"""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta, Struct
from msgspec.structs import astuple

from jstotem.errors import UserError
from jstotem.records import changes, replies
from jstotem.records.book import Book, Indexing, NotFound
from jstotem.records.edits import Edit
from jstotem.show.words import Words
from jstotem.web.language import words_for

T = TypeVar("T")
PAGE = Path(__file__).with_name("static") / "records" / "index.html"
MAX_WAITING = 32
CHUNK = 64 * 1024  # copying a whole export at once would keep an input waiting
_STATUS = {NotFound: 404, replies.StillOn: 409, changes.NameTaken: 409}
_Text = Annotated[str, Meta(max_length=300)]


class RecordStore(Protocol):
    """The stored records. Every method blocks, and a `job` is a function of `records.replies`."""

    def ask(self, job: Callable[..., T], *args: Any) -> T:
        """Runs a job that reads the records."""

    def change(self, job: Callable[..., T], *args: Any) -> T:
        """Runs a job that changes the records."""

    def version(self) -> str:
        """Returns a text that changes whenever the records may have."""


class Archive(Protocol):
    """What the records page needs from the running table."""

    @property
    def records(self) -> RecordStore: ...

    def back_up(self, file: Path) -> None:
        """Writes a backup to this file. It blocks."""

    def tell_time(self, date: datetime) -> None:
        """Takes the date and time from a browser."""


class _Search(Struct):
    q: _Text = ""
    player: _Text = ""
    skip: Annotated[int, Meta(ge=0)] = 0
    count: Annotated[int, Meta(ge=1)] = replies.GAMES_AT_ONCE
    color_blind: bool = False
    game: str = ""


class _Time(Struct):
    now: Annotated[datetime, Meta(tz=True)]


# Each path's reply, from the book, the query and the reader's words.
_READING: dict[str, Callable[[Book, _Search, Words], bytes | replies.Download]] = {
    "records.json": lambda book, _, __: replies.everything(book),
    "records.csv": lambda book, _, __: replies.spreadsheet(book),
    "players": lambda book, s, words: replies.players(book, s.q, words),
    "player": lambda book, s, words: replies.player(book, s.player, words),
    "games": lambda book, s, words: replies.games(book, s.q, s.player, s.skip, s.count, words),
    "games/{game}": lambda book, s, words: replies.game(book, s.game, s.color_blind, words),
    "games/{game}/recording": lambda book, s, _: replies.recording(book, s.game),
    "changes": lambda book, _, words: replies.changed(book, words),
}
# Each change, and the keys of the JSON that asks for it.
_CHANGING: dict[Callable[..., Edit], list[Any]] = {
    changes.rename: [("player", _Text), ("name", _Text), ("merge", bool, False)],
    changes.move: [("game", _Text), ("seat", int), ("name", _Text)],
    changes.delete: [("game", _Text)],
    changes.undo: [("change", int)],
}


def routes(archive: Archive, controls: Callable[[web.Request], bool]) -> list[web.RouteDef]:
    """Returns the records' routes. `controls` says whether a request may change anything."""
    clerk = _Clerk(archive, controls)
    gets: dict[str, Handler] = {"control": clerk.control, "records/version": clerk.version}
    gets |= {path: partial(clerk.read, reply) for path, reply in _READING.items()}
    posts: dict[str, Handler] = {"backup": clerk.backup, "time": clerk.time}
    for make, keys in _CHANGING.items():
        wish = msgspec.defstruct("Wish", keys)
        posts[f"changes/{make.__name__}"] = partial(clerk.change, make, wish)
    return [
        web.get("/records", _page),
        *(web.get(f"/api/{path}", partial(clerk.serve, each)) for path, each in gets.items()),
        *(web.post(f"/api/{path}", partial(clerk.serve, each)) for path, each in posts.items()),
    ]


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(PAGE, headers={"Content-Type": "text/html; charset=utf-8"})


class _Clerk:
    """Serves one request at a time, off the loop, so that onlookers cannot crowd out the game."""

    def __init__(self, archive: Archive, controls: Callable[[web.Request], bool]) -> None:
        self._archive, self._controls = archive, controls
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def serve(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        words = words_for(request)
        if request.method == "POST" and not self._controls(request):
            return _json({"error": words.record("may_only_watch")}, 403)
        if self._waiting >= MAX_WAITING:
            return _json({"error": words.record("busy")}, 503)
        self._waiting += 1
        try:
            return await handler(request)
        except Indexing as progress:
            return _json(dict(zip(("done", "total"), progress.args, strict=True)), 202)
        except UserError as error:
            return _json({"error": words.error(error)}, _STATUS.get(type(error), 422))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return _json({"error": str(error)}, 400)
        finally:
            self._waiting -= 1

    async def control(self, request: web.Request) -> web.StreamResponse:
        return _json({"control": self._controls(request)})

    async def version(self, request: web.Request) -> web.StreamResponse:
        return _json({"version": await self._ask(request, self._archive.records.version)})

    async def read(self, reply: Callable[..., Any], request: web.Request) -> web.StreamResponse:
        search = msgspec.convert({**request.query, **request.match_info}, _Search, strict=False)
        body = await self._ask(
            request, self._archive.records.ask, reply, search, words_for(request)
        )
        return await _send(request, *(body if isinstance(body, replies.Download) else [body]))

    async def change(self, make: object, wish: Any, request: web.Request) -> web.StreamResponse:
        args = astuple(msgspec.json.decode(await request.read(), type=wish))
        job = replies.change, make, args, words_for(request)
        return await _send(request, await self._ask(request, self._archive.records.change, *job))

    async def time(self, request: web.Request) -> web.StreamResponse:
        self._archive.tell_time(msgspec.json.decode(await request.read(), type=_Time).now)
        return _json({})

    async def backup(self, request: web.Request) -> web.StreamResponse:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "jstotem-backup.zip"
            await self._ask(request, self._archive.back_up, file)
            response = await _begin(request, file.stat().st_size, "application/zip", file.name)
            with file.open("rb") as source, suppress(ConnectionError):
                while chunk := await asyncio.to_thread(source.read, CHUNK):
                    await response.write(chunk)
        return response

    async def _ask(self, request: web.Request, job: Callable[..., T], *args: Any) -> T:
        """Runs a job on a thread, and waits for any indexing unless the page asks for progress."""
        while True:
            try:
                async with self._turn:
                    return await asyncio.to_thread(job, *args)
            except Indexing:
                if request.headers.get("Prefer") == "respond-async" or request.transport is None:
                    raise


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(value),
        status=status,
        content_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


async def _begin(request: web.Request, size: int, kind: str, name: str) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Cache-Control": "no-store", "Content-Type": kind})
    if name:
        saved_as = quote(name, safe="")
        response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{saved_as}"
    response.content_length = size
    with suppress(ConnectionError):
        await response.prepare(request)
    return response


async def _send(
    request: web.Request, body: bytes, kind: str = "application/json", name: str = ""
) -> web.StreamResponse:
    response = await _begin(request, len(body), kind, name)
    with suppress(ConnectionError):  # the browser has moved on
        for start in range(0, len(body) if request.method != "HEAD" else 0, CHUNK):
            await response.write(body[start : start + CHUNK])
            await asyncio.sleep(0)
    return response

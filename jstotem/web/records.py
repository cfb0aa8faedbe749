"""The records page and what it asks for.

Anyone who may watch the table may read the records. Changing them, taking a backup and telling
the time are for a device that controls the table.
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

from jstotem.errors import UserError
from jstotem.records import answers
from jstotem.records.answers import StillOn
from jstotem.records.book import Indexing, NotFound
from jstotem.records.changes import NameTaken
from jstotem.web.language import words_for

T = TypeVar("T")
PAGE = Path(__file__).with_name("static") / "records" / "index.html"
MAX_WAITING = 32
CHUNK = 64 * 1024  # copying a whole export at once would keep an input waiting
_STATUS = {NotFound: 404, StillOn: 409, NameTaken: 409}
_Text = Annotated[str, Meta(max_length=300)]


class Records(Protocol):
    """Each of these blocks. A `job` is one of `records.answers`."""

    def ask(self, job: Callable[..., T], *args: Any) -> T: ...

    def change(self, job: Callable[..., T], *args: Any) -> T: ...

    def version(self) -> str: ...


class Archive(Protocol):
    @property
    def records(self) -> Records: ...

    def back_up(self, file: Path) -> None:
        """Blocks."""

    def tell_time(self, date: datetime) -> None: ...


class _Search(Struct):
    q: _Text = ""
    player: _Text = ""
    skip: Annotated[int, Meta(ge=0)] = 0
    count: Annotated[int, Meta(ge=1)] = answers.GAMES_AT_ONCE
    color_blind: bool = False


class _Rename(Struct):
    player: _Text
    name: _Text
    merge: bool = False


class _Move(Struct):
    game: _Text
    seat: int
    name: _Text


class _Delete(Struct):
    game: _Text


class _Undo(Struct):
    change: int


class _Time(Struct):
    now: Annotated[datetime, Meta(tz=True)]


def routes(archive: Archive, controls: Callable[[web.Request], bool]) -> list[web.RouteDef]:
    clerk = _Clerk(archive, controls)
    reading = {
        "/api/control": clerk.control,
        "/api/records.json": clerk.standings,
        "/api/records.csv": clerk.spreadsheet,
        "/api/records/version": clerk.version,
        "/api/players": clerk.players,
        "/api/player": clerk.player,
        "/api/games": clerk.games,
        "/api/games/{game}": clerk.game,
        "/api/games/{game}/recording": clerk.recording,
        "/api/changes": clerk.changes,
    }
    controlling = {
        "/api/changes/rename": clerk.rename,
        "/api/changes/move": clerk.move,
        "/api/changes/delete": clerk.delete,
        "/api/changes/undo": clerk.undo,
        "/api/backup": clerk.backup,
        "/api/time": clerk.time,
    }
    return [
        web.get("/records", _page),
        *(web.get(path, clerk.serving(h, control=False)) for path, h in reading.items()),
        *(web.post(path, clerk.serving(h, control=True)) for path, h in controlling.items()),
    ]


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(PAGE, headers={"Content-Type": "text/html; charset=utf-8"})


class _Clerk:
    """Serves one request at a time, off the loop, so that onlookers cannot crowd out the game."""

    def __init__(self, archive: Archive, controls: Callable[[web.Request], bool]) -> None:
        self._archive, self._controls = archive, controls
        self._turn = asyncio.Lock()
        self._waiting = 0

    def serving(self, handler: Handler, *, control: bool) -> Handler:
        async def serve(request: web.Request) -> web.StreamResponse:
            words = words_for(request)
            if control and not self._controls(request):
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

        return serve

    async def control(self, request: web.Request) -> web.StreamResponse:
        return _json({"control": self._controls(request)})

    async def standings(self, request: web.Request) -> web.StreamResponse:
        return await self._answer(request, answers.everything)

    async def spreadsheet(self, request: web.Request) -> web.StreamResponse:
        body = await self._ask(request, self._archive.records.ask, answers.spreadsheet)
        return await _send(request, body, "text/csv; charset=utf-8", "jstotem-records.csv")

    async def version(self, request: web.Request) -> web.StreamResponse:
        return _json({"version": await self._ask(request, self._archive.records.version)})

    async def players(self, request: web.Request) -> web.StreamResponse:
        return await self._answer(request, answers.players, _search(request).q, words_for(request))

    async def player(self, request: web.Request) -> web.StreamResponse:
        return await self._answer(
            request, answers.player, _search(request).player, words_for(request)
        )

    async def games(self, request: web.Request) -> web.StreamResponse:
        s = _search(request)
        return await self._answer(
            request, answers.games, s.q, s.player, s.skip, s.count, words_for(request)
        )

    async def game(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["game"]
        return await self._answer(
            request, answers.game, name, _search(request).color_blind, words_for(request)
        )

    async def recording(self, request: web.Request) -> web.StreamResponse:
        ask = self._archive.records.ask
        name, data = await self._ask(request, ask, answers.recording, request.match_info["game"])
        return await _send(
            request, data, "application/jsonl; charset=utf-8", f"jstotem-{name}.jsonl"
        )

    async def changes(self, request: web.Request) -> web.StreamResponse:
        return await self._answer(request, answers.changed, words_for(request))

    async def rename(self, request: web.Request) -> web.StreamResponse:
        wish = await _body(request, _Rename)
        return await self._change(request, answers.rename, wish.player, wish.name, wish.merge)

    async def move(self, request: web.Request) -> web.StreamResponse:
        wish = await _body(request, _Move)
        return await self._change(request, answers.move, wish.game, wish.seat, wish.name)

    async def delete(self, request: web.Request) -> web.StreamResponse:
        wish = await _body(request, _Delete)
        return await self._change(request, answers.delete, wish.game)

    async def undo(self, request: web.Request) -> web.StreamResponse:
        wish = await _body(request, _Undo)
        return await self._change(request, answers.undo, wish.change)

    async def time(self, request: web.Request) -> web.StreamResponse:
        self._archive.tell_time((await _body(request, _Time)).now)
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

    async def _answer(self, request: web.Request, *job: Any) -> web.StreamResponse:
        body = await self._ask(request, self._archive.records.ask, *job)
        return await _send(request, body, "application/json")

    async def _change(self, request: web.Request, *job: Any) -> web.StreamResponse:
        body = await self._ask(request, self._archive.records.change, *job, words_for(request))
        return await _send(request, body, "application/json")

    async def _ask(self, request: web.Request, job: Callable[..., T], *args: Any) -> T:
        """The page asks to hear how far indexing has got. Anyone else waits until it is done."""
        while True:
            try:
                async with self._turn:
                    return await asyncio.to_thread(partial(job, *args))
            except Indexing:
                if request.headers.get("Prefer") == "respond-async" or request.transport is None:
                    raise


def _search(request: web.Request) -> _Search:
    return msgspec.convert(dict(request.query), _Search, strict=False)


async def _body(request: web.Request, kind: type[T]) -> T:
    return msgspec.json.decode(await request.read(), type=kind)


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


async def _send(request: web.Request, body: bytes, kind: str, name: str = "") -> web.StreamResponse:
    response = await _begin(request, len(body), kind, name)
    with suppress(ConnectionError):  # the browser has moved on
        for start in range(0, len(body) if request.method != "HEAD" else 0, CHUNK):
            await response.write(body[start : start + CHUNK])
            await asyncio.sleep(0)
    return response

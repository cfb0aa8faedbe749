"""Serves what the pages fetch: their files, their words and their sounds."""

import asyncio
from collections.abc import Callable
from functools import cache
from pathlib import Path

from aiohttp import web

from jstotem.config.languages import LANGUAGES
from jstotem.show import sounds
from jstotem.show.sounds import own
from jstotem.show.words import words_in
from jstotem.web.language import words_for
from jstotem.web.voice import Clips

STATIC = Path(__file__).with_name("static")
PAGE_WORDS = ("page", "phones", "overlay")  # the files whose sections a script finds with `t`
# Not left to the system's table of types, which on Windows can call a module plain text.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


def routes(voice: Clips, may_read: Callable[[web.Request], bool]) -> list[web.RouteDef]:
    """Returns the routes that need no key."""

    async def index(_: web.Request) -> web.StreamResponse:
        return _file(STATIC / "table" / "index.html")

    async def seat(_: web.Request) -> web.StreamResponse:
        return _file(STATIC / "seat" / "index.html")

    async def overlay(request: web.Request) -> web.StreamResponse:
        """Serves the overlay. Without a key it is the same page, which says how to get one."""
        page = await asyncio.to_thread((STATIC / "overlay" / "index.html").read_bytes)
        status = 200 if may_read(request) else 403
        return web.Response(body=page, status=status, headers={"Content-Type": TYPES[".html"]})

    async def words(request: web.Request) -> web.Response:
        chosen = words_for(request)
        return web.json_response(
            {
                "language": chosen.language,
                "languages": {code: words_in(code).name for code in LANGUAGES},
                "page": {
                    key: part
                    for file in PAGE_WORDS
                    for key, part in chosen.for_a_page(file).items()
                },
                "records": chosen.for_a_page("records"),
            }
        )

    async def sound(request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in sounds.NAMES:
            raise web.HTTPNotFound
        return _wav(await asyncio.to_thread(sounds.wav, name))

    async def speech(request: web.Request) -> web.Response:
        wav = voice.wav(request.match_info["key"])
        return web.Response(status=204) if wav is None else _wav(wav)

    async def static(request: web.Request) -> web.StreamResponse:
        path = _files().get(request.match_info["name"])
        if path is None or path.suffix not in TYPES:
            raise web.HTTPNotFound
        return _file(path)

    return [
        web.get("/", index),
        web.get("/seat", seat),
        web.get("/overlay", overlay),
        web.get("/words", words),
        web.get("/sound/{name}", sound),
        web.get("/speech/{key}", speech),
        web.get("/static/{name:.+}", static),
    ]


def own_sound_routes(files: dict[str, list[Path]]) -> list[web.RouteDef]:
    """Returns the route to the owner's sounds. They may be people's voices, so it needs a key."""
    paths = {f"{name}/{n}": path for name, each in files.items() for n, path in enumerate(each)}

    async def sound(request: web.Request) -> web.StreamResponse:
        if (path := paths.get(request.match_info["which"])) is None:
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Content-Type": own.TYPES[path.suffix.lower()]})

    return [web.get("/api/sounds/{which:.+}", sound)]


@cache
def _files() -> dict[str, Path]:
    return {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.*")}


def _file(path: Path) -> web.FileResponse:
    return web.FileResponse(path, headers={"Content-Type": TYPES[path.suffix]})


def _wav(data: bytes) -> web.Response:
    return web.Response(body=data, content_type="audio/wav")

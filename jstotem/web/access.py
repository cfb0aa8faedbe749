"""Who may read the table: its own machine, and any device that shows a key.

A key is the join code, the read-only address's code, or a seat's or a paired device's token. A
program shows it in the query or as a bearer token. A browser that has shown one is given a cookie,
so that plain links work from then on.
"""

from collections.abc import Iterator

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from jstotem.records.guests import Guests
from jstotem.web import guard
from jstotem.web.language import words_for
from jstotem.web.register import Register, digest

COOKIE = "jstotem-"  # and the kind of key, so that revoking one kind leaves the others
# For the 400 days that a browser allows. aiohttp's `set_cookie` comes too late in `remember`.
COOKIE_TERMS = f"Max-Age={400 * 86_400}; Path=/; HttpOnly; SameSite=Lax"
OPEN = ("/api/control",)  # it tells a device only about itself


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _shown(request: web.Request) -> Iterator[str]:
    keys = (_bearer(request), request.query.get("key"), request.query.get("seat"))
    return (digest(key.strip()) for key in keys if key)


class Access:
    """Decides what a request may do, by the keys that the register knows at that moment."""

    def __init__(self, register: Register, guests: Guests) -> None:
        self._register, self._guests = register, guests

    def _kind_of(self, shown: str) -> str | None:
        return "seat" if self._guests.seat_of(digest(shown)) else self._register.kind_of(shown)

    def may_control(self, request: web.Request) -> bool:
        """Whether the request is from the table's own machine, or bears a paired device's token.

        A cookie is never enough, since the browser sends it to every port of the machine.
        """
        return guard.is_local(request) or self._register.is_paired(_bearer(request))

    def may_read(self, request: web.Request) -> bool:
        """Whether the request is from the table's own machine, or shows any valid key."""
        if guard.is_local(request):
            return True
        kept = (value for name, value in request.cookies.items() if name.startswith(COOKIE))
        return any(map(self._kind_of, (*_shown(request), *kept)))

    def middleware(self) -> Middleware:
        """Refuses all of /api/ to a device with no key. The pages' own files hold no secret."""

        @web.middleware
        async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
            private = request.path.startswith("/api/") and request.path not in OPEN
            if private and not self.may_read(request):
                refusal = words_for(request).text("overlay.access.refused")
                return web.json_response({"error": refusal}, status=403)
            return await handler(request)

        return check

    def routes(self) -> list[web.RouteDef]:
        """Returns the route at which a page shows a key only to get its cookie."""

        async def accept(_: web.Request) -> web.Response:
            return web.Response(status=204)

        return [web.get("/api/key", accept)]

    async def remember(self, request: web.Request, response: web.StreamResponse) -> None:
        """Sets a cookie for each valid key. The cookie holds a digest, and allows only reading."""
        for shown in _shown(request):
            if kind := self._kind_of(shown):
                response.headers.add("Set-Cookie", f"{COOKIE}{kind}={shown}; {COOKIE_TERMS}")

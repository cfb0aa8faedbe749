"""What the host hands out: the read-only address, and which network the QR code leads to."""

from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from jstotem.web.access import Access
from jstotem.web.language import words_for
from jstotem.web.register import Register


class Sharing:
    """Chooses the address that the host hands out, and serves the read-only key.

    `addresses` gives each `address:port` at which other devices reach the table, the best first.
    """

    def __init__(self, register: Register, addresses: Callable[[], list[str]]) -> None:
        self._register, self._addresses = register, addresses
        self._picked: str | None = None

    def address(self) -> str | None:
        """Returns the page's address for other devices. The host's pick wins while it works."""
        found = self._addresses()
        best = self._picked if self._picked in found else next(iter(found), None)
        return best and f"http://{best}/"

    def routes(self, access: Access, on_pick: Callable[[], None]) -> list[web.RouteDef]:
        """Returns the host's routes. `on_pick` is called when the host picks another address."""

        async def tell(_: web.Request) -> web.Response:
            shared = {
                "key": self._register.code("watch"),
                "address": self.address(),
                "addresses": self._addresses(),
            }
            return web.json_response(shared, headers={"Cache-Control": "no-store"})

        async def revoke(request: web.Request) -> web.Response:
            self._register.renew("watch")
            return await tell(request)

        async def pick(request: web.Request) -> web.Response:
            self._picked = request.query.get("address")
            on_pick()
            return await tell(request)

        def for_the_host(handler: Handler) -> Handler:
            async def serve(request: web.Request) -> web.StreamResponse:
                if not access.may_control(request):
                    refusal = words_for(request).text("page.refused.watching")
                    return web.json_response({"error": refusal}, status=403)
                return await handler(request)

            return serve

        return [
            web.get("/api/sharing", for_the_host(tell)),
            web.post("/api/sharing/revoke", for_the_host(revoke)),
            web.post("/api/sharing/pick", for_the_host(pick)),
        ]

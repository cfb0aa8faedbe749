"""Decides which requests the server answers, and which come from the table's own machine."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from jstotem.config.schema import Web

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# What mDNS and home routers put after a machine's name. A stranger can register no name under
# these: they are reserved, or absent from the public DNS, or (the last two) a router maker's own.
HOME_DOMAINS = (
    *("local", "home.arpa", "internal", "home", "lan", "localdomain", "station", "speedport.ip"),
    *("fritz.box", "attlocal.net"),
)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _host_name(request: web.BaseRequest) -> str:
    try:
        name = URL(f"//{request.headers.get('Host', '')}").raw_host
    except ValueError:
        return ""
    return (name or "").lower().rstrip(".")


def is_loopback(name: str) -> bool:
    address = _address(name)
    return name == "localhost" or (address is not None and address.is_loopback)


def is_local(request: web.BaseRequest) -> bool:
    """Whether the request comes from the table's own machine.

    Behind a proxy every peer is loopback, so the name that was asked for must be loopback too.
    """
    proxied = "Forwarded" in request.headers or "X-Forwarded-For" in request.headers
    return not proxied and is_loopback(request.remote or "") and is_loopback(_host_name(request))


def _is_ours(name: str, config: Web) -> bool:
    """Whether this host name is the table's.

    It is looked up each time, since DHCP or a first boot may name the machine after the start.
    """
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    known = ("localhost", machine, short, config.host, *config.names)
    if name in {each.lower().rstrip(".") for each in known} - {""}:
        return True
    # When a name is taken, mDNS and some routers make it NAME-2.
    at_home = re.fullmatch(rf"{re.escape(short)}(?:-\d+)?(\..+)", name)
    return at_home is not None and at_home[1].endswith(tuple(f".{d}" for d in HOME_DOMAINS))


def guard(config: Web) -> Middleware:
    """Refuses a Host that is not ours (DNS rebinding) and an Origin that is not that Host."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        name = _host_name(request)
        if _address(name) is None and not _is_ours(name, config):
            raise web.HTTPForbidden(
                text="The table does not answer to this name. Use its address, "
                "or add the name to `names` under [web] in its config."
            )
        # A browser always says where a WebSocket comes from; other programs could say anything.
        origin = request.headers.get("Origin")
        host = request.headers["Host"].lower()
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise web.HTTPForbidden(text="The table answers only its own page.")
        return await handler(request)

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    """Adds the security and caching headers that every response has."""
    response.headers.update(HEADERS)
    # Checked on every visit, so that an upgrade never mixes old modules with new ones.
    response.headers.setdefault("Cache-Control", "no-cache")

"""`jstotem watch`: a table's events as JSON Lines, for a pipe."""

import sys
import time
from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

import click

from jstotem.errors import UserError

USUAL_PORT = 8080
RETRY_S = 1.0
SILENCE_S = 15.0  # a table that is there says something every 5 seconds


@click.command()
@click.argument("address", default="localhost")
def watch(address: str) -> None:
    """Print a table's events, one JSON object to a line.

    ADDRESS is the table's, as in localhost:8080. From another computer, give the read-only
    address that the table's page has under Phones. If the table goes away, this waits for it.
    """
    from http.client import HTTPException

    url, key = _events_at(address)
    reported = False
    while True:
        events = _events(url, key)
        try:
            # Not a `for`: a pipe that closes is an OSError too, and must end the command.
            while event := next(events, None):
                if reported:
                    click.echo(f"jstotem: found the table at {url}", err=True)
                    reported = False
                _print(event)
            trouble = "it has closed the connection"
        except (OSError, HTTPException) as error:
            trouble = str(getattr(error, "reason", error))
        if not reported:
            click.echo(f"jstotem: waiting for the table at {url}: {trouble}", err=True)
            reported = True
        time.sleep(RETRY_S)


def _print(event: bytes) -> None:
    """Prints an event at once, as UTF-8 whatever the terminal's encoding."""
    import os

    try:
        click.echo(event)
    except OSError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
        sys.exit(0)


def _events_at(address: str) -> tuple[str, str]:
    """Gives the event stream's URL and key, from any address that the table gives out."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        port = parts.port or (None if "://" in address else USUAL_PORT)
        host = (parts.hostname or "").encode("idna").decode()
        key = parse_qs(parts.query).get("key", [parts.fragment])[0]
        if parts.scheme not in ("http", "https") or not host or " " in host or not key.isascii():
            raise ValueError
    except ValueError:
        raise UserError(
            "ADDRESS must be like totem.local:8080 or http://totem.local:8080"
        ) from None
    place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    return f"{parts.scheme}://{place}/api/events", key


def _events(url: str, key: str) -> Iterator[bytes]:
    """Yields the JSON of each event, until the connection ends."""
    from urllib.error import HTTPError
    from urllib.parse import urlencode
    from urllib.request import ProxyHandler, build_opener

    opener = build_opener(ProxyHandler({}))  # a proxy for the internet cannot reach the table
    try:
        stream = opener.open(f"{url}?{urlencode({'key': key})}", timeout=SILENCE_S)
    except HTTPError as refusal:
        with refusal:
            if refusal.code >= 500:
                raise
            if refusal.code != 403:
                raise UserError(f"{url} has no events; is a jstotem table there?") from None
            if refusal.headers.get_content_type() == "text/plain":
                raise UserError(
                    f"{url} answers only to the table's own names; use its IP address"
                ) from None
            raise UserError(
                f"{url} needs a key that has not been revoked;"
                " copy the read-only address from the table's page, under Phones"
            ) from None
    with stream:
        if stream.headers.get_content_type() != "text/event-stream":
            raise UserError(f"{url} has no events; is a jstotem table there?")
        for line in stream:
            if line.startswith(b"data: ") and line.endswith(b"\n"):
                yield line.removeprefix(b"data: ").rstrip()

"""Keeps every browser up to date without holding the referee up."""

import asyncio
import logging
from contextlib import suppress

from jstotem.web import limits
from jstotem.web.browser import Browser
from jstotem.web.feed import Feed

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.1


class Audience:
    """The connected browsers. A slow one skips frames, and one that stops reading is dropped."""

    def __init__(self, feed: Feed) -> None:
        self.browsers: list[Browser] = []
        self._feed = feed
        self._news = asyncio.Event()

    def has_room(self, address: str, *, local: bool) -> bool:
        """Whether another browser may connect.

        Seated phones are not counted, so that onlookers cannot keep one out.
        """
        others = [b.address for b in self.browsers if b.local == local and b.seat is None]
        if len(others) >= limits.BROWSERS:
            return False
        return local or others.count(address) < limits.BROWSERS_PER_ADDRESS

    def wake(self) -> None:
        """Notes that there may be something new to send."""
        if self.browsers:
            self._news.set()

    async def serve(self) -> None:
        """Sends frames and heartbeats until it is cancelled."""
        await asyncio.gather(self._pass_on_news(), self._beat())

    async def _beat(self) -> None:
        """Sends heartbeats, since a page cannot see pings and must notice a dead table."""
        while True:
            await asyncio.sleep(limits.BEAT_SECONDS)
            for browser in list(self.browsers):
                if not browser.behind:
                    await browser.tell("beat")

    async def _pass_on_news(self) -> None:
        while True:
            behind = any(browser.behind_since is not None for browser in self.browsers)
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS if behind else None):
                    await self._news.wait()
            self._news.clear()
            # Those who play see a card before those who watch.
            for browser in sorted(self.browsers, key=lambda browser: not browser.plays):
                try:
                    await self._update(browser)
                except Exception:
                    log.exception("Could not update the browser at %s", browser.address)
                # One write per turn of the loop, so an input never waits behind a whole round.
                await asyncio.sleep(0)

    async def _update(self, browser: Browser) -> None:
        if not browser.may_read:
            browser.lock_out()
            return
        if browser.behind:
            self._lag(browser)
            return
        browser.behind_since = None
        message = self._feed.message(browser.seen, browser.words, trusted=browser.may_control)
        if message is not None:
            browser.seen = self._feed.latest
            await browser.send(message)

    def _lag(self, browser: Browser) -> None:
        browser.seen = None  # it will get the latest state whole, and none of the stale sounds
        now = asyncio.get_running_loop().time()
        if browser.behind_since is None:
            browser.behind_since = now
        elif now - browser.behind_since >= limits.STALL_SECONDS:
            log.warning("Dropped the browser at %s: it has stopped reading", browser.address)
            browser.drop()

"""All the browsers at the table as one source."""

from collections.abc import Callable

from jstotem.config.schema import Config
from jstotem.sensing.readings import Connections, Sensed
from jstotem.sources.browsers.connection import LONGEST_LEAD_US
from jstotem.sources.browsers.inputs import BrowserInputs
from jstotem.web.moves import Send

SPARE_US = 20_000  # on top of the slowest delivery, since a card's message is a long one


class BrowserSource:
    """A `Source` that merges every browser's inputs, and times a card to turn on all of them.

    `grabs` says whether the totem is on their screens. Beside a real totem they can only press.
    """

    def __init__(self, config: Config, wake: Callable[[], None], *, grabs: bool) -> None:
        self._config, self._wake, self._grabs = config, wake, grabs
        self._browsers: list[BrowserInputs] = []
        self._connections = Connections()
        self._promised_us = 0
        self._awaited: tuple[int, bool] | None = None  # what `heard_by` could not answer

    def open(self, send: Send, local: bool) -> BrowserInputs:
        """Adds a browser. `send` reaches it, and `local` says that it is on the table's machine."""
        browser = BrowserInputs(
            self._config, send, self._wake, self._ticked, local=local, grabs=self._grabs
        )
        self._browsers.append(browser)
        return browser

    def plan_turn(self, now_us: int) -> int:
        """Returns the time by which a card that is sent now will have reached every player."""
        for browser in self._browsers:
            browser.cards_sent_us = now_us
        players = [browser for browser in self._browsers if browser.awaited]
        if len(players) < 2 and all(browser.local for browser in players):
            return now_us
        slowest = max(browser.connection.slowest_us for browser in players)
        return now_us + min(slowest + SPARE_US, LONGEST_LEAD_US)

    def listen(self, now_us: int, *, in_play: bool) -> list[tuple[int, Sensed]]:
        self._awaited = None
        if not self._browsers:
            return []
        found = [each for browser in self._browsers for each in browser.take(now_us)]
        self._browsers = [browser for browser in self._browsers if not browser.closed]
        remote = [(seat, each) for each in self._browsers if not each.local for seat in each.seats]
        connections = Connections(
            heard=frozenset(seat for seat, browser in remote if not browser.silent),
            silent=frozenset(seat for seat, browser in remote if browser.silent),
            bad=frozenset(seat for seat, browser in remote if browser.has_bad_connection(now_us)),
        )
        if connections != self._connections:
            self._connections = connections
            found.insert(0, (0, connections))  # before anything that it held back
        return [(max(at, self._promised_us), sensed) for at, sensed in found]

    def heard_until(self, now_us: int, *, in_play: bool) -> int:
        self._promised_us = max(self._promised_us, self._heard(now_us, in_play))
        return self._promised_us

    def heard_by(self, at_us: int, *, in_play: bool) -> int | None:
        if at_us <= max(self._promised_us, self._heard(at_us, in_play)):
            return at_us
        self._awaited = at_us, in_play
        return None

    @property
    def deadline(self) -> int | None:
        return min([at for browser in self._browsers for at in browser.deadlines], default=None)

    def close(self) -> None:
        self._browsers.clear()

    def _ticked(self) -> None:
        """Wakes the loop only for a tick that it is waiting for. Eight phones send 160 a second."""
        if self._awaited and self._heard(*self._awaited) == self._awaited[0]:
            self._wake()

    def _heard(self, at_most_us: int, in_play: bool) -> int:
        for browser in self._browsers:
            # Out of play it still matters whether a press is a tap or a hold.
            if browser.awaited and (in_play or browser.pressed):
                at_most_us = min(at_most_us, browser.connection.heard_until)
        return at_most_us

"""A phone that comes back as a new browser asks for its seat, and someone at the table says yes."""

from collections.abc import Callable

from jstotem.rules.cards import Seat
from jstotem.web.audience import Audience
from jstotem.web.browser import Browser


class SeatRequests:
    """The open requests for seats. Only one browser at a time may ask for each seat.

    `is_connected` says whether a seat's own phone is there. `decided` is given the asker, the seat
    and whether they may have it.
    """

    def __init__(
        self,
        audience: Audience,
        is_connected: Callable[[Seat], bool],
        decided: Callable[[Browser, Seat, bool], None],
    ) -> None:
        self._audience, self._is_connected, self._decided = audience, is_connected, decided
        self._askers: dict[Seat, Browser] = {}
        self._told: dict[Browser, list[Seat]] = {}

    def ask(self, browser: Browser, seat: Seat) -> None:
        """Puts a request to those who may decide it. If there are none, it is granted."""
        self._askers = {s: asker for s, asker in self._askers.items() if asker is not browser}
        if seat in self._askers:
            self._decided(browser, seat, False)
        elif any(self._decides(other, seat) for other in self._audience.browsers):
            self._askers[seat] = browser
            browser.post({"type": "asking", "seat": seat})
        else:  # there is nobody to ask, and they have the join code
            self._decided(browser, seat, True)
        self.refresh()

    def answer(self, browser: Browser, seat: Seat, *, grant: bool) -> None:
        """Decides a request, unless someone else has answered first."""
        self.refresh()
        if seat in self._askers and self._decides(browser, seat):
            self._decided(self._askers.pop(seat), seat, grant)
            self.refresh()

    def refresh(self) -> None:
        """Tells each browser what it may decide, after anyone has come, gone or sat down."""
        browsers = self._audience.browsers
        self._askers = {s: b for s, b in self._askers.items() if b in browsers and b.invited}
        told, self._told = self._told, {}
        for browser in browsers:
            seats = [seat for seat in self._askers if self._decides(browser, seat)]
            if seats != told.get(browser, []):
                browser.post({"type": "seat-requests", "seats": seats})
            if seats:
                self._told[browser] = seats

    def _decides(self, browser: Browser, seat: Seat) -> bool:
        """Whether this browser may give the seat away.

        While the seat's own phone is connected, no other phone may.
        """
        if browser.seat is None:
            return browser.may_control and not browser.invited
        return (browser.seat == seat) == self._is_connected(seat)

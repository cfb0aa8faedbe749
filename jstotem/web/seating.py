"""Which phone has which seat: joining by the QR's code, coming back, and being freed."""

import secrets
from collections.abc import Callable
from typing import Literal

from jstotem.config.wifi import Wifi
from jstotem.controller import actions
from jstotem.rules.cards import Seat
from jstotem.web import messages, moves, qr
from jstotem.web.audience import Audience
from jstotem.web.browser import Browser
from jstotem.web.feed import Feed
from jstotem.web.register import Register, digest
from jstotem.web.seat_requests import SeatRequests
from jstotem.web.table import Table

Why = Literal["code", "taken", "bot", "freed", "left", "elsewhere", "refused"]


def is_for_seat(message: messages.Message, seat: Seat) -> bool:
    """All that a seat's own phone may ask: to play its seat, and to run the evening."""
    match message:
        case moves.Press() | moves.Grip() | moves.Knock():
            return message.seat == seat
        case actions.Reply(choice=None, share=None):
            return (message.by or message.seat) == seat
        case actions.Command(name=name):
            return name not in ("confirm", "calibrate", "test-seats", "end-checkup")
        case actions.NameWinner():
            return True
        case actions.Ready() | actions.Reply() | actions.Break() | actions.StepAway():
            return message.seat == seat
        case actions.Player(handicap=None) | actions.Sit(who="person" | "nobody"):
            return message.seat == seat
    return False


class Seating:
    """`address` gives the page's address for other devices, if they can reach it."""

    def __init__(
        self,
        register: Register,
        audience: Audience,
        feed: Feed,
        table: Table,
        address: Callable[[], str | None],
    ) -> None:
        self._register, self._audience, self._feed = register, audience, feed
        self._table, self._address = table, address
        self.requests = SeatRequests(audience, self._is_connected, self._hand_back)
        self._wifi: tuple[Wifi, str] | None = None

    @property
    def join_url(self) -> str | None:
        address = self._address()
        return address and self._url_at(address)

    def offer_wifi(self, network: Wifi, address: str) -> None:
        """The table's own, and the page's address there. Its card is printed while it is down."""
        self._wifi = network, address

    def seat_of(self, token: str) -> Seat | None:
        return self._table.guests.seat_of(_phone(token))

    def invite(self, browser: Browser, code: str) -> None:
        browser.invited = self._register.invites(code)
        if browser.invited:
            browser.post({"type": "invited", "known": self._known()})
        else:
            _refuse(browser, "code")

    def join(self, browser: Browser, wish: messages.TakeSeat) -> None:
        if not self._register.invites(wish.code):
            _refuse(browser, "code")
        elif self._table.guests.is_reserved(wish.seat):
            _refuse(browser, "taken")
        elif self._has_bot_in_play(wish.seat):
            _refuse(browser, "bot")
        else:
            token = secrets.token_urlsafe(24)
            self._unseat(wish.seat, "freed")
            self._seat(browser, wish.seat, token)
            self._table.take_seat(wish.seat, _phone(token), wish.name, wish.known)
            self.announce()

    def ask_back(self, browser: Browser, wish: messages.AskForSeat) -> None:
        """For a phone that has lost its token, and is to go on as the same player."""
        self.invite(browser, wish.code)
        if browser.invited:
            self.requests.ask(browser, wish.seat)

    def _is_connected(self, seat: Seat) -> bool:
        return self._table.guests.phones.get(seat, False)

    def _hand_back(self, browser: Browser, seat: Seat, granted: bool) -> None:
        if not (granted and self._table.guests.is_reserved(seat)):
            _refuse(browser, "refused")
            return
        token = secrets.token_urlsafe(24)
        self._unseat(seat, "freed")
        self._seat(browser, seat, token)
        self._table.change_phone(seat, _phone(token))

    def come_back(self, browser: Browser, token: str) -> None:
        if (seat := self.seat_of(token)) is None:
            _refuse(browser, "freed")
            return
        # The phone's last connection may not yet be known to be dead.
        self._unseat(seat, "elsewhere")
        self._seat(browser, seat, token)
        self._table.note_phone(seat, "connected")

    def check(self, browser: Browser) -> None:
        """The table itself may have taken its seat back, as when its player moved to another."""
        if browser.seat is not None and browser.seat != self.seat_of(browser.seat_token):
            self._unseat(browser.seat, "freed")

    def free(self, seat: Seat, why: Why) -> None:
        if seat in self._table.guests.phones:
            self._unseat(seat, why)
            self._table.note_phone(seat, "freed")
            self.announce()

    def renew_code(self) -> None:
        self._register.renew("join")
        for browser in self._audience.browsers:
            if browser.invited:
                self.invite(browser, "")
        self.announce()

    def lose(self, browser: Browser) -> None:
        if browser.seat is not None:
            self._table.note_phone(browser.seat, "disconnected")

    def announce(self) -> None:
        self.requests.refresh()
        for browser in self._audience.browsers:
            if browser.invited:
                browser.post({"type": "invited", "known": self._known()})
            elif browser.hosting:
                self.brief(browser)

    def brief(self, host: Browser) -> None:
        """Tells a page that controls the table who is let in, now and after each change."""
        host.hosting, url = True, self.join_url
        host.post(
            {
                "type": "guests",
                "url": url,
                "qr": url and qr.rows(url),
                "wifi": self._wifi and self._wifi_card(*self._wifi),
                "known": self._known(),
                "paired": self._register.paired - bool(host.token),
            }
        )

    def _known(self) -> list[str]:
        """The names to offer to someone who types one."""
        return sorted(self._table.guests.regulars(), key=str.casefold)

    def _wifi_card(self, network: Wifi, address: str) -> dict[str, object]:
        url = self._url_at(address)
        invitation = {"url": url, "qr": qr.rows(url)}
        return network._asdict() | {"qr": qr.rows(qr.wifi(network)), "invitation": invitation}

    def _url_at(self, address: str) -> str:
        """The code is in the fragment, which no proxy logs."""
        return f"{address}seat#{self._register.code('join')}"

    def _has_bot_in_play(self, seat: Seat) -> bool:
        scene = self._feed.scene
        if scene is None or scene.phase in ("lobby", "result"):
            return False
        return any(each.seat == seat and each.bot and each.joined for each in scene.seats)

    def _seat(self, browser: Browser, seat: Seat, token: str) -> None:
        browser.let_go()
        browser.seat, browser.seat_token = seat, token
        browser.may_control = browser.invited = browser.hosting = False
        browser.post({"type": "seated", "seat": seat, "token": token, "known": self._known()})
        browser.receiver = self._table.open_receiver(browser.post, False)

    def _unseat(self, seat: Seat, why: Why) -> None:
        for browser in self._audience.browsers:
            if browser.seat == seat:
                browser.let_go()
                browser.seat = None
                _refuse(browser, why)
                if why == "elsewhere":  # or one token could fill the table with connections
                    browser.hang_up()


def _phone(token: str) -> str:
    """Digested twice: every user can read the guest list, and the first digest is a cookie."""
    return digest(digest(token))


def _refuse(browser: Browser, why: Why) -> None:
    browser.post({"type": "unseated", "why": why})

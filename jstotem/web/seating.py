"""Gives seats to phones: joining by the QR code, coming back, and giving a seat up."""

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
    """Whether a seat's phone may send this. It may play its own seat, and run the evening."""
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
    """Ties each seat's token to a browser, and tells the table when phones come and go.

    `address` gives the page's address for other devices, if they can reach it.
    """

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
        """The address in the QR code, or None if no other device can reach the table."""
        address = self._address()
        return address and self._url_at(address)

    def offer_wifi(self, network: Wifi, address: str) -> None:
        """Notes the table's own Wi-Fi and the page's address on it, for the printed card.

        The card can be printed while that network is down.
        """
        self._wifi = network, address

    def seat_of(self, token: str) -> Seat | None:
        """Returns the seat that this token holds, if any."""
        return self._table.guests.seat_of(_phone(token))

    def invite(self, browser: Browser, code: str) -> None:
        """Lets the browser choose a seat if this is the join code, and refuses it if not."""
        browser.invited = self._register.invites(code)
        if browser.invited:
            browser.post({"type": "invited", "known": self._known()})
        else:
            _refuse(browser, "code")

    def join(self, browser: Browser, wish: messages.TakeSeat) -> None:
        """Seats a phone and gives it a token, or tells it why it cannot have that seat."""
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
        """Asks for a seat on behalf of a phone that has lost its token, to go on as that player."""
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
        """Gives a reconnecting phone the seat that its token holds."""
        if (seat := self.seat_of(token)) is None:
            _refuse(browser, "freed")
            return
        # The phone's last connection may not yet be known to be dead.
        self._unseat(seat, "elsewhere")
        self._seat(browser, seat, token)
        self._table.note_phone(seat, "connected")

    def check(self, browser: Browser) -> None:
        """Unseats the browser if the table took its seat back, as when its player moved."""
        if browser.seat is not None and browser.seat != self.seat_of(browser.seat_token):
            self._unseat(browser.seat, "freed")

    def free(self, seat: Seat, why: Why) -> None:
        """Takes the seat away from its phone, and tells the phone why."""
        if seat in self._table.guests.phones:
            self._unseat(seat, why)
            self._table.note_phone(seat, "freed")
            self.announce()

    def renew_code(self) -> None:
        """Replaces the join code, and turns away those who are still using the old one."""
        self._register.renew("join")
        for browser in self._audience.browsers:
            if browser.invited:
                self.invite(browser, "")
        self.announce()

    def lose(self, browser: Browser) -> None:
        """Tells the table that a seated browser has disconnected."""
        if browser.seat is not None:
            self._table.note_phone(browser.seat, "disconnected")

    def announce(self) -> None:
        """Tells the hosts, and those who are choosing a seat, of a change in who is let in."""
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
        """Returns the names to offer to someone who is typing one."""
        return sorted(self._table.guests.regulars(), key=str.casefold)

    def _wifi_card(self, network: Wifi, address: str) -> dict[str, object]:
        url = self._url_at(address)
        invitation = {"url": url, "qr": qr.rows(url)}
        return network._asdict() | {"qr": qr.rows(qr.wifi(network)), "invitation": invitation}

    def _url_at(self, address: str) -> str:
        """Returns the address to join by. The code is in the fragment, which no proxy logs."""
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
    """Returns the name by which the guest list knows a phone.

    The token is digested twice: every user can read the guest list, and one digest is a cookie.
    """
    return digest(digest(token))


def _refuse(browser: Browser, why: Why) -> None:
    browser.post({"type": "unseated", "why": why})

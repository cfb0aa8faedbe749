"""Which phone has which seat: joining by the QR's code, coming back, and being freed."""

from collections.abc import Callable
from typing import Literal, Protocol

from jstotem.config.wifi import Wifi
from jstotem.controller import actions
from jstotem.controller.phones import Change
from jstotem.rules.cards import Seat
from jstotem.web import messages, qr
from jstotem.web.audience import Audience
from jstotem.web.browser import Browser
from jstotem.web.device import OpenDevice
from jstotem.web.feed import Feed
from jstotem.web.register import Register

Why = Literal["code", "taken", "bot", "freed", "left", "elsewhere"]


class PhoneNews(Protocol):
    def __call__(self, seat: Seat, change: Change, name: str | None = None) -> None: ...


def is_for_seat(message: messages.Message, seat: Seat) -> bool:
    """All that a seat's own phone may ask: to play its seat, and to run the evening."""
    match message:
        case actions.Press() | actions.Grip() | actions.Knock():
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
        *,
        open_device: OpenDevice,
        news: PhoneNews,
        address: Callable[[], str | None],
    ) -> None:
        self._register, self._audience, self._feed = register, audience, feed
        self._open_device, self._news, self._address = open_device, news, address
        self._wifi: tuple[Wifi, str] | None = None

    @property
    def join_url(self) -> str | None:
        address = self._address()
        return address and self._url_at(address)

    def offer_wifi(self, network: Wifi, address: str) -> None:
        """The table's own, and the page's address there. Its card is printed while it is down."""
        self._wifi = network, address

    def expect(self) -> None:
        for seat in self._register.seats:
            self._news(seat, "expected")

    def invite(self, browser: Browser, code: str) -> None:
        browser.invited = self._register.invites(code)
        if browser.invited:
            browser.post({"type": "invited", "taken": self._register.seats})
        else:
            _refuse(browser, "code")

    def join(self, browser: Browser, wish: messages.TakeSeat) -> None:
        if not self._register.invites(wish.code):
            _refuse(browser, "code")
        elif wish.seat in self._register.seats:
            _refuse(browser, "taken")
        elif self._has_bot_in_play(wish.seat):
            _refuse(browser, "bot")
        else:
            self._seat(browser, wish.seat, self._register.give_seat(wish.seat), wish.name)
            self.announce()

    def come_back(self, browser: Browser, token: str) -> None:
        if (seat := self._register.seat_of(token)) is None:
            _refuse(browser, "freed")
            return
        # The phone's last connection may not yet be known to be dead.
        self._unseat(seat, "elsewhere")
        self._seat(browser, seat, token, None)

    def free(self, seat: Seat, why: Why) -> None:
        if seat in self._register.seats:
            self._register.free(seat)
            self._unseat(seat, why)
            self._news(seat, "freed")
            self.announce()

    def renew_code(self) -> None:
        self._register.renew_join_code()
        for browser in self._audience.browsers:
            if browser.invited:
                self.invite(browser, "")
        self.announce()

    def lose(self, browser: Browser) -> None:
        if browser.seat is not None:
            self._news(browser.seat, "disconnected")

    def announce(self) -> None:
        for browser in self._audience.browsers:
            if browser.invited:
                browser.post({"type": "invited", "taken": self._register.seats})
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
                "seats": self._register.seats,
                "paired": self._register.paired - bool(host.token),
            }
        )

    def _wifi_card(self, network: Wifi, address: str) -> dict[str, object]:
        url = self._url_at(address)
        invitation = {"url": url, "qr": qr.rows(url)}
        return network._asdict() | {"qr": qr.rows(qr.wifi(network)), "invitation": invitation}

    def _url_at(self, address: str) -> str:
        """The code is in the fragment, which no proxy logs."""
        return f"{address}seat#{self._register.join_code}"

    def _has_bot_in_play(self, seat: Seat) -> bool:
        scene = self._feed.scene
        if scene is None or scene.phase in ("lobby", "result"):
            return False
        return any(each.seat == seat and each.bot and each.joined for each in scene.seats)

    def _seat(self, browser: Browser, seat: Seat, token: str, name: str | None) -> None:
        browser.let_go()
        browser.seat = seat
        browser.may_control = browser.invited = browser.hosting = False
        browser.post({"type": "seated", "seat": seat, "token": token})
        browser.device = self._open_device(browser.post, False)
        self._news(seat, "connected", name)

    def _unseat(self, seat: Seat, why: Why) -> None:
        for browser in self._audience.browsers:
            if browser.seat == seat:
                browser.let_go()
                browser.seat = None
                _refuse(browser, why)
                if why == "elsewhere":  # or one token could fill the table with connections
                    browser.hang_up()


def _refuse(browser: Browser, why: Why) -> None:
    browser.post({"type": "unseated", "why": why})

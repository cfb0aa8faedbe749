"""Answers what browsers send. Anyone may try to pair or join, and all else needs permission."""

import asyncio

from msgspec.structs import replace

from jstotem.controller.table_kind import TableKind
from jstotem.errors import UserError
from jstotem.show.words import Message
from jstotem.web import limits, messages
from jstotem.web.audience import Audience
from jstotem.web.browser import Browser
from jstotem.web.feed import Feed
from jstotem.web.moves import Move, MoveReceiver, Tick
from jstotem.web.pairing import Pairing, PairingRefused
from jstotem.web.register import Register
from jstotem.web.seating import Seating, is_for_seat
from jstotem.web.table import Table


class Router:
    """Checks that a browser may send each message, and passes it to the part that handles it.

    At a real table, a browser can press only for the seat that it has taken as a phone.
    """

    def __init__(
        self,
        feed: Feed,
        audience: Audience,
        register: Register,
        seating: Seating,
        table: Table,
        kind: TableKind,
    ) -> None:
        self._feed, self._audience = feed, audience
        self._register, self._seating = register, seating
        self._table, self._kind = table, kind
        self._pairing = Pairing()
        self._expiry: asyncio.TimerHandle | None = None

    def greet(self, browser: Browser, seat_token: str | None) -> None:
        """Welcomes a new connection, and gives a returning phone its seat back."""
        if seat_token is not None:
            self._seating.come_back(browser, seat_token)
        self._seating.requests.refresh()

    async def handle(self, browser: Browser, data: str | bytes) -> None:
        """Acts on one message, or tells the browser why it was refused."""
        try:
            await self._handle(browser, messages.decode(data))
        except UserError as error:
            await browser.tell("error", text=browser.words.error(error))
        except PairingRefused as refusal:
            if self._pairing.code is None:
                self._take_code_away()
            await browser.tell("unpaired", why=refusal.why)

    def release(self, browser: Browser) -> None:
        """Tidies up after a browser that has disconnected."""
        self._seating.lose(browser)
        self._seating.requests.refresh()
        browser.let_go()

    def end_pairing(self) -> None:
        """Cancels the pairing code, which must work only for as long as it is shown."""
        self._pairing.cancel()
        if self._expiry is not None:
            self._expiry.cancel()
            self._expiry = None

    async def _handle(self, browser: Browser, message: messages.Message) -> None:
        self._seating.check(browser)
        if isinstance(message, messages.TakeSeat) and message.seat == browser.seat:
            return  # a second tap on Sit down
        if isinstance(message, Tick):
            # Any screen keeps in step, but only one that plays may hold the game up.
            seats = tuple(seat for seat in message.seats if self._has_hands(browser, seat))
            self._receiver(browser).receive(replace(message, seats=seats))
            return
        if isinstance(message, messages.GrantSeat):
            self._seating.requests.answer(browser, message.seat, grant=message.grant)
            return
        if browser.seat is not None:
            if isinstance(message, messages.LeaveSeat):
                self._seating.free(browser.seat, "left")
                return
            if not is_for_seat(message, browser.seat):
                raise UserError(Message("page.refused.other-seat"))
        if isinstance(message, messages.Entering):
            await self._let_in(browser, message)
        elif not browser.plays:
            raise UserError(Message("page.refused.watching"))
        elif isinstance(message, messages.Hosting):
            self._host(browser, message)
        elif not isinstance(message, Move):
            self._table.act(message)
        elif not self._has_hands(browser, message.seat):
            raise UserError(Message("page.refused.real-table"))
        else:
            self._receiver(browser).receive(message)

    async def _let_in(self, browser: Browser, message: messages.Entering) -> None:
        loop = asyncio.get_running_loop()
        match message:
            case messages.AskCode():
                self._put_code_up(loop)
                await browser.tell("code-shown", digits=limits.CODE_DIGITS)
            case messages.GiveCode():
                self._pairing.answer(message.code, loop.time())
                self._take_code_away()
                self._trust(browser, self._register.pair())
                self._seating.announce()
            case messages.ShowToken() if self._register.is_paired(message.token):
                self._trust(browser, message.token)
            case messages.ShowInvitation():
                self._seating.invite(browser, message.code)
            case messages.TakeSeat():
                self._seating.join(browser, message)
            case messages.AskForSeat():
                self._seating.ask_back(browser, message)

    def _host(self, host: Browser, message: messages.Hosting) -> None:
        match message:
            case messages.AskGuests():
                self._seating.brief(host)
            case messages.FreeSeat():
                self._seating.free(message.seat, "freed")
            case messages.RenewInvitation():
                self._seating.renew_code()
            case messages.UnpairOthers():
                self._register.unpair_all_but(host.token)
                for browser in self._audience.browsers:
                    if browser.token not in ("", host.token):
                        browser.may_control = browser.hosting = False
                        browser.drop()  # it comes back as an onlooker
                self._seating.announce()

    def _trust(self, browser: Browser, token: str) -> None:
        browser.may_control, browser.token = True, token
        browser.post({"type": "paired", "token": token})

    def _has_hands(self, browser: Browser, seat: int | None) -> bool:
        if browser.seat is not None:
            return seat == browser.seat
        return self._kind.played_on_page and browser.may_control

    def _receiver(self, browser: Browser) -> MoveReceiver:
        if browser.receiver is None:
            browser.receiver = self._table.open_receiver(browser.post, browser.local)
        return browser.receiver

    def _put_code_up(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._feed.scene is None or self._feed.scene.phase in ("count-in", "play"):
            raise PairingRefused("in-play")
        code = self._pairing.ask(loop.time())
        if self._expiry is not None:
            self._expiry.cancel()
        self._expiry = loop.call_at(self._pairing.expires_at, self._take_code_away)
        self._table.show_code(code)

    def _take_code_away(self) -> None:
        if self._expiry is not None:
            self.end_pairing()
            self._table.show_code(None)

"""Joins the page's server to the game loop."""

from contextlib import AsyncExitStack
from functools import partial

from jstotem.controller.actions import Action
from jstotem.controller.phones import Change
from jstotem.drivers import network
from jstotem.drivers.voice import Voice
from jstotem.records.passes import Passes
from jstotem.rules.cards import Seat
from jstotem.storage.passes import NAME as PASSES
from jstotem.storage.passes import PassesFile
from jstotem.web.moves import MoveReceiver, Send
from jstotem.web.server import Page
from jstotem.wiring.game_loop import GameLoop


def make_page(stack: AsyncExitStack, game_loop: GameLoop, voice: Voice) -> Page:
    """Builds the server and feeds it each scene. It answers nobody until it is started."""
    passes = PassesFile(game_loop.config)
    page = Page(game_loop.config, game_loop.kind, _Table(game_loop, voice, passes), passes.load())
    game_loop.addresses = lambda: network.reachable(page.listening)
    stack.push_async_callback(page.stop)
    game_loop.attach(page.publish, ahead=True)
    game_loop.attach(lambda scene, _, __: page.events.show(scene))
    return page


class _Table:
    """The game loop, in the form that `jstotem.web.table.Table` describes."""

    def __init__(self, game_loop: GameLoop, voice: Voice, passes: PassesFile) -> None:
        self.guests, self.archive = game_loop.controller.guests, game_loop.saving.upkeep
        self._game_loop, self._controller = game_loop, game_loop.controller
        self._voice, self._passes = voice, passes

    def act(self, action: Action) -> None:
        self._game_loop.act(action)

    def open_receiver(self, send: Send, local: bool) -> MoveReceiver:
        return self._game_loop.browsers.open(send, local)

    def take_seat(self, seat: Seat, phone: str, name: str, known: bool | None) -> None:
        self._game_loop.change(partial(self._controller.take_seat, seat, phone, name, known))

    def change_phone(self, seat: Seat, phone: str) -> None:
        self._game_loop.change(partial(self._controller.change_phone, seat, phone))

    def note_phone(self, seat: Seat, change: Change) -> None:
        self._game_loop.change(partial(self._controller.note_phone, seat, change))

    def addresses(self) -> list[str]:
        return self._game_loop.addresses()

    def keep_passes(self, passes: Passes) -> None:
        self._game_loop.saving.save(PASSES, partial(self._passes.save, passes))

    def show_code(self, code: str | None) -> None:
        self._game_loop.show_code(code)

    def speech(self, fragment: str) -> bytes | None:
        return self._voice.wav(fragment)

    def deserted(self) -> None:
        if self._game_loop.kind.played_on_page:
            self._game_loop.change(partial(self._controller.pause, "no-page"))

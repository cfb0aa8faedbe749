"""Hands what the referee shows to the LEDs, the speaker, the voice and the page."""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial

from msgspec.structs import replace

from jstotem.config.languages import LANGUAGES
from jstotem.controller.phones import Change
from jstotem.drivers import network
from jstotem.drivers.audio import Speaker
from jstotem.drivers.leds import Chain
from jstotem.drivers.plain_leds import PlainLeds
from jstotem.drivers.voice import Voice
from jstotem.rules.cards import Seat
from jstotem.show.cues import Cue, phrases
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from jstotem.show.words import evening, words_in
from jstotem.storage.passes import NAME as PASSES
from jstotem.storage.passes import PassesFile
from jstotem.web.server import Page
from jstotem.wiring.game_loop import GameLoop


def light(game_loop: GameLoop, chain: Chain) -> None:
    shown: object = None
    pods = len(game_loop.config.seats)  # any further seats are phones

    def output(scene: Scene, picture: Picture, cues: Sequence[Cue]) -> None:
        nonlocal shown
        if len(picture.panels) > pods:
            picture = replace(picture, panels=picture.panels[:pods], strips=picture.strips[:pods])
        pixels = (picture.panels, picture.strips, picture.ring, scene.options.brightness)
        if pixels != shown:
            shown = pixels
            chain.show(picture, scene.options.brightness, urgent=bool(cues))

    game_loop.make_way = chain.make_way
    game_loop.attach(output)


def light_plain(game_loop: GameLoop, leds: PlainLeds) -> None:
    game_loop.attach(lambda _, picture, __: leds.show(picture.plain[: len(game_loop.config.seats)]))


def sound(game_loop: GameLoop, speaker: Speaker) -> None:
    def output(scene: Scene, _: Picture, cues: Sequence[Cue]) -> None:
        for cue in cues:
            speaker.play(cue, scene.options.volume, scene.options.voice)

    game_loop.attach(output)


def rehearse(game_loop: GameLoop, voice: Voice) -> None:
    """Has the voice render each name as soon as it is known, long before it is called."""
    game_loop.announcer.length_us = voice.length_us
    prepared: object = None
    language = ""

    def output(scene: Scene, _: Picture, __: Sequence[Cue]) -> None:
        nonlocal prepared, language
        switched = scene.options.language != language
        if (scene.phase == "play" and not switched) or not scene.options.voice:
            return
        names = {seat.seat: seat.name for seat in scene.seats if seat.name}
        if switched or (names, scene.score) != prepared:
            prepared, language = (names, scene.score), scene.options.language
            words = words_in(language)
            # The menu says a language's name the moment it is chosen.
            foreign = {each.name: each.voice for each in map(words_in, LANGUAGES)}
            voice.prepare(
                phrases(names, words) | evening.phrases(scene.score, words), words.voice, foreign
            )

    game_loop.attach(output)


class _Phones:
    """What the page's `Seating` asks of the table."""

    def __init__(self, game_loop: GameLoop) -> None:
        self._change, self._controller = game_loop.change, game_loop.controller
        self.guests = game_loop.controller.guests

    def take_seat(self, seat: Seat, phone: str, name: str, known: bool | None) -> None:
        self._change(partial(self._controller.take_seat, seat, phone, name, known))

    def change_phone(self, seat: Seat, phone: str) -> None:
        self._change(partial(self._controller.change_phone, seat, phone))

    def note(self, seat: Seat, change: Change) -> None:
        self._change(partial(self._controller.note_phone, seat, change))


def make_page(
    stack: AsyncExitStack,
    game_loop: GameLoop,
    voice: Voice,
    *,
    deserted: Callable[[], None] | None = None,
) -> Page:
    """It answers nobody until it is started."""
    passes = PassesFile(game_loop.config)

    page = Page(
        game_loop.config,
        act=game_loop.act,
        kind=game_loop.kind,
        open_device=game_loop.browsers.open,
        phones=_Phones(game_loop),
        addresses=lambda: game_loop.addresses(),
        passes=passes.load(),
        keep_passes=lambda kept: game_loop.saving.save(PASSES, partial(passes.save, kept)),
        show_code=game_loop.show_code,
        speech=voice.wav,
        archive=game_loop.saving.upkeep,
        deserted=deserted,
    )
    game_loop.addresses = lambda: network.reachable(page.listening)
    stack.push_async_callback(page.stop)
    game_loop.attach(page.publish, ahead=True)
    game_loop.attach(lambda scene, _, __: page.events.show(scene))
    return page

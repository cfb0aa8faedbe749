"""Hands what the referee shows to the LEDs, the speaker and the voice."""

from collections.abc import Sequence

from msgspec.structs import replace

from jstotem.config.languages import LANGUAGES
from jstotem.drivers.audio import Speaker
from jstotem.drivers.leds import Chain
from jstotem.drivers.plain_leds import PlainLeds
from jstotem.drivers.voice import Voice
from jstotem.show.cues import Cue, phrases
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from jstotem.show.words import evening, words_in
from jstotem.wiring.game_loop import GameLoop


def light(game_loop: GameLoop, chain: Chain) -> None:
    """Shows each picture on the chain of addressable LEDs, if its pixels have changed."""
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
    """Shows each picture on the plain LEDs."""
    game_loop.attach(lambda _, picture, __: leds.show(picture.plain[: len(game_loop.config.seats)]))


def sound(game_loop: GameLoop, speaker: Speaker) -> None:
    """Plays each cue on the speaker."""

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

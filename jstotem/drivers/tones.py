"""Decodes the table's sounds for pygame's mixer, using a maker's own files where they play."""

import io
import os
import random
import wave
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from jstotem.parsing.hints import shown
from jstotem.show import sounds
from jstotem.show.sounds import own

if TYPE_CHECKING:
    from pygame.mixer import Sound

_FRAME_BYTES = 4  # two channels of 16 bits


class Tones(Mapping[str, "Sound"]):
    """Maps each name to one of its sounds, picked at random. The mixer must be open.

    `problems` names each file of the folder that is not used, and why.
    """

    def __init__(self, folder: str) -> None:
        from pygame import mixer

        found = own.find(folder)
        self.problems = found.problems
        self._sounds: dict[str, list[Sound]] = {}
        self.replaced: list[str] = []
        for name in sorted(sounds.NAMES):
            decoded = [sound for path in found.files.get(name, []) if (sound := self._decode(path))]
            self.replaced += [name] * bool(decoded)
            self._sounds[name] = decoded or [mixer.Sound(io.BytesIO(sounds.wav(name)))]

    def __getitem__(self, name: str) -> "Sound":
        return random.choice(self._sounds[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._sounds)

    def __len__(self) -> int:
        return len(self._sounds)

    def _decode(self, path: Path) -> "Sound | None":
        try:
            return _decoded(path.read_bytes())
        except OSError as error:
            self.problems.append(f"{shown(path.name)} cannot be read: {error.strerror}")
        except RuntimeError as error:  # as pygame.error is
            self.problems.append(f"{shown(path.name)} cannot be played: {error}")
        return None


def _decoded(file: bytes) -> "Sound":
    from pygame import mixer

    # The mixer of pygame-ce 2.5.5 and earlier aborts the process on a WAV with no samples.
    with suppress(wave.Error, EOFError), wave.open(io.BytesIO(file)) as wav:
        if len(wav.readframes(1)) < wav.getsampwidth() * wav.getnchannels():
            raise RuntimeError("it is empty")
    sound = mixer.Sound(io.BytesIO(file))
    if sound.get_length() <= own.MAX_SECONDS:
        return sound
    raw = sound.get_raw()
    frames = int(len(raw) // _FRAME_BYTES * own.MAX_SECONDS / sound.get_length())
    return mixer.Sound(buffer=raw[: frames * _FRAME_BYTES])


def try_out(folder: str) -> tuple[list[str], list[str]]:
    """Lists the sounds that a folder replaces, and its problems. It needs no sound card."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from pygame import mixer

    driver = os.environ.get("SDL_AUDIODRIVER")
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    try:
        mixer.init()
        tones = Tones(folder)
        return tones.replaced, tones.problems
    finally:
        mixer.quit()
        del os.environ["SDL_AUDIODRIVER"]
        if driver is not None:
            os.environ["SDL_AUDIODRIVER"] = driver

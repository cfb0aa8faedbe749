"""The speaker. One worker thread owns pygame's mixer, from importing it to closing it."""

import io
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from jstotem.config.schema import Sound
from jstotem.drivers import sound_cards
from jstotem.drivers.tones import Tones
from jstotem.drivers.voice import Voice
from jstotem.show.announcer import BETWEEN_FRAGMENTS_US, TONE_FIRST_US
from jstotem.show.cues import Cue

if TYPE_CHECKING:
    import pygame.mixer

RATE = 44_100  # the MAX98357A cannot take the 22,050 Hz of the WAV files
CHECK_S = 5.0  # how often to look for a card that has come or gone
STALE_S = 0.5  # a cue that had to wait this long would now mislead
_FRAME_BYTES = 4
_TONE_FIRST_MS, _BETWEEN_WORDS_MS = TONE_FIRST_US // 1000, BETWEEN_FRAGMENTS_US // 1000
log = logging.getLogger(__name__)


class Speaker:
    """Plays cues on the sound card, and reopens the card when it comes back.

    `report` is called with a message when sound fails, and with None when it works again.
    """

    def __init__(self, config: Sound, voice: Voice, report: Callable[[str | None], None]) -> None:
        self._output, self._voice, self._report = config.output, voice, report
        self._folder = config.folder
        self._cues: deque[tuple[float, Cue, int, bool]] = deque(maxlen=8)
        self._wake = threading.Event()
        self.ready = threading.Event()  # the first attempt to open the card is over
        self._closed = False
        self._trouble: str | None = None
        self._tones: Mapping[str, pygame.mixer.Sound] = {}  # empty while the mixer is closed
        self._card: tuple[int, str] | None = None
        driver = os.environ.get("SDL_AUDIODRIVER") or "alsa"
        self._picks_card = driver == "alsa" and not os.environ.get("AUDIODEV")
        self._worker = threading.Thread(target=self._work, name="speaker", daemon=True)
        if config.output == "none":
            self.ready.set()
            return
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
        self._worker.start()

    def play(self, cue: Cue, volume: int, speak: bool) -> None:
        """Queues a cue. Its speech waits for what is being said, unless the cue interrupts."""
        if volume:
            self._cues.append((time.monotonic(), cue, volume, speak))
            self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        if self._worker.is_alive():
            self._worker.join(5)

    def _work(self) -> None:
        next_check = 0.0
        while not self._closed:
            self._wake.clear()
            try:
                if time.monotonic() >= next_check:
                    next_check = time.monotonic() + CHECK_S
                    self._check_card()
                while self._cues:
                    at, cue, volume, speak = self._cues.popleft()
                    if self._tones and time.monotonic() - at < STALE_S:
                        self._play(cue, volume, speak)
            except (ImportError, OSError, RuntimeError) as error:  # pygame.error is the last
                self._shut()
                self._tell(str(error))
            self.ready.set()
            if not self._closed:
                self._wake.wait(max(0, next_check - time.monotonic()))
        self._shut()

    def _check_card(self) -> None:
        if self._picks_card:
            card = sound_cards.find(self._output)
            if card is None:
                raise OSError(sound_cards.why_missing(self._output))
            if card != self._card or sound_cards.was_closed(card[0]):
                self._shut()
                self._card = card
                os.environ.update(SDL_AUDIODRIVER="alsa", AUDIODEV=sound_cards.device(card[1]))
        if not self._tones:
            self._open()
            self._tell(None)

    def _open(self) -> None:
        from pygame import mixer

        mixer.init(RATE, -16, 2, buffer=256, allowedchanges=0)
        mixer.set_reserved(1)  # for speech
        self._tones = tones = Tones(self._folder)
        for problem in tones.problems:
            log.warning("sound.folder: %s", problem)

    def _shut(self) -> None:
        if self._tones:
            from pygame import mixer

            self._tones = {}
            mixer.quit()
        if self._card:
            self._card = None
            del os.environ["SDL_AUDIODRIVER"], os.environ["AUDIODEV"]

    def _play(self, cue: Cue, volume: int, speak: bool) -> None:
        from pygame import mixer

        gain = max(0.01, (volume / 100) ** 2)  # nearer to how loud it seems
        if tone := self._tones.get(cue.sound or ""):
            tone.set_volume(gain)
            tone.play()
        if speak and cue.speech:
            speech = self._speech(cue.speech, _TONE_FIRST_MS if tone else 0)
            voice = mixer.Channel(0)
            if speech is not None:
                speech.set_volume(gain)
                (voice.play if cue.interrupts else voice.queue)(speech)

    def _speech(self, fragments: Sequence[str], delay_ms: int) -> "pygame.mixer.Sound | None":
        """Joins the fragments, or gives None if one is missing: half a call would mislead."""
        from pygame import mixer

        files = [file for fragment in fragments if (file := self._voice.wav(fragment))]
        if len(files) < len(fragments):
            return None
        words = (mixer.Sound(io.BytesIO(file)).get_raw() for file in files)
        return mixer.Sound(buffer=_silence(delay_ms) + _silence(_BETWEEN_WORDS_MS).join(words))

    def _tell(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._report(trouble)


def _silence(ms: int) -> bytes:
    return bytes(RATE * ms // 1000 * _FRAME_BYTES)

"""Speech from espeak-ng, rendered ahead of time so that nothing waits for it."""

import io
import logging
import shutil
import subprocess
import threading
import unicodedata
import wave
from collections.abc import Iterable, Mapping

log = logging.getLogger(__name__)

MAX_PHRASES = 480  # about twice what one table needs
MAX_CHARACTERS = 120
MAX_SECONDS = 6
_TIMEOUT_S = 60  # at the lowest priority, on a busy Pi
_OPTIONS = ("--stdin", "--stdout", "-z", "-b", "1", "-s", "185", "-a", "130")


class Voice:
    """Renders phrases in a background thread, and caches them. Without espeak-ng it has none."""

    def __init__(self) -> None:
        program, nice = shutil.which("espeak-ng"), shutil.which("nice")
        self.available = program is not None
        # Only the child is niced: a niced thread of ours could hold up the rest with the GIL.
        self._command = [*([nice, "-n", "19"] if nice else []), program or "", *_OPTIONS]
        self._phrases: dict[str, bytes | None] = {}  # least recently asked for first
        self._voices: dict[str, str] = {}  # espeak-ng's, for each phrase
        self._to_render: list[str] = []
        self._changed = threading.Condition()
        self._worker: threading.Thread | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False

    def prepare(
        self, phrases: Iterable[str], voice: str = "en-us", foreign: Mapping[str, str] | None = None
    ) -> None:
        """Queues phrases for rendering, the shortest first, and returns at once.

        `foreign` gives phrases that have voices of their own. Any other cached phrase that is not
        in `voice` is dropped.
        """
        if not self.available:
            return
        wanted = dict.fromkeys(phrases, voice) | dict(foreign or {})
        with self._changed:
            kept = {
                phrase: sound
                for phrase, sound in self._phrases.items()
                if self._voices[phrase] == wanted.get(phrase, voice)
            }
            for phrase in wanted:
                kept[phrase] = kept.pop(phrase, None)
            self._phrases = dict(list(kept.items())[-MAX_PHRASES:])
            self._voices = {phrase: wanted.get(phrase, voice) for phrase in self._phrases}
            missing = (phrase for phrase, sound in self._phrases.items() if sound is None)
            self._to_render = sorted(missing, key=len, reverse=True)
            self._changed.notify()
            if self._worker is None:
                self._worker = threading.Thread(target=self._work, name="voice", daemon=True)
                self._worker.start()

    def wav(self, phrase: str) -> bytes | None:
        """Gives a phrase as a WAV file, or None until it has been rendered."""
        return self._phrases.get(phrase)

    def length_us(self, phrase: str) -> int | None:
        """Gives how long a phrase takes to say, or None until it has been rendered."""
        if (sound := self.wav(phrase)) is None:
            return None
        with wave.open(io.BytesIO(sound)) as file:
            return int(file.getnframes() * 1_000_000 // file.getframerate())

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if child := self._child:
            child.kill()
        if self._worker:
            self._worker.join(1)

    def _work(self) -> None:
        warned = False
        while job := self._next():
            phrase, voice = job
            try:
                sound = self._render(phrase, voice)
            except (OSError, EOFError, wave.Error, subprocess.SubprocessError) as error:
                if not (warned or self._closed):
                    log.warning("espeak-ng failed, so tones stand in for speech: %s", error)
                warned = True
                continue
            with self._changed:
                if self._voices.get(phrase) == voice:
                    self._phrases[phrase] = sound

    def _next(self) -> tuple[str, str] | None:
        with self._changed:
            while not self._closed:
                if not self._to_render:
                    self._changed.wait()
                elif self._phrases[phrase := self._to_render.pop()] is None:
                    return phrase, self._voices[phrase]
        return None

    def _render(self, phrase: str, voice: str) -> bytes:
        command, pipe = [*self._command, "-v", voice], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child:
            self._child = child
            try:
                stream, _ = child.communicate(_plain(phrase).encode(), _TIMEOUT_S)
            finally:
                child.kill()
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, "espeak-ng")
        return _with_length(stream)


def _plain(phrase: str) -> str:
    """Removes what espeak-ng would read as phonemes (`[[...]]`) or as commands."""
    kept = (
        " " if char in "[]<>" or unicodedata.category(char).startswith("C") else char
        for char in phrase[:MAX_CHARACTERS]
    )
    return "".join(kept) + " \n"


def _with_length(stream: bytes) -> bytes:
    """Puts the true length in a WAV header, which espeak-ng cannot do on a pipe."""
    file = io.BytesIO()
    with wave.open(io.BytesIO(stream)) as source, wave.open(file, "wb") as out:
        out.setparams(source.getparams()._replace(nframes=0))
        out.writeframes(source.readframes(MAX_SECONDS * source.getframerate()))
    return file.getvalue()

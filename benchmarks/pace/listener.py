"""What someone at the table hears, with each sentence as long as espeak-ng makes it."""

import io
import wave
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from jstotem.drivers.voice import Voice
from jstotem.show.words import words_in


@cache
def length_us(fragment: str, language: str) -> int:
    sound = Voice()._render(fragment, words_in(language).voice)
    with wave.open(io.BytesIO(sound)) as file:
        return int(file.getnframes() * 1_000_000 // file.getframerate())


@dataclass
class Sentence:
    text: str
    starts: float
    ends: float
    cut_off: bool = False


class Listener:
    """Times are in seconds. A released table's new speech always cuts the old short."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.sentences: list[Sentence] = []
        self.log: list[tuple[float, str]] = []

    def hear(self, cues: Sequence[Any], now: float) -> None:
        for cue in cues:
            if cue.sound and cue.sound != "flip":
                self.log.append((now, f"({cue.sound})"))
            if not cue.speech:
                continue
            starts = now + 0.25 * bool(cue.sound)
            if self.sentences and (last := self.sentences[-1]).ends > now:
                if getattr(cue, "interrupts", True):
                    last.ends, last.cut_off = max(now, last.starts), True
                else:
                    starts = max(starts, last.ends)
            takes = sum(length_us(part, self.language) / 1e6 + 0.06 for part in cue.speech) - 0.06
            self.sentences.append(Sentence(" ".join(cue.speech), starts, starts + takes))

    @property
    def seconds(self) -> float:
        return sum(each.ends - each.starts for each in self.sentences)

    def transcript(self) -> str:
        said = [(s.starts, f'"{s.text}"' + " [cut off]" * s.cut_off) for s in self.sentences]
        start = min(at for at, _ in self.log)
        return "\n".join(f"{at - start:7.1f}  {what}" for at, what in sorted(self.log + said))

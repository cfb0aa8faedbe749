"""Every sound, written as notes for synthesised instruments.

`python -m jstotem.show.sounds.score` renders them into the WAV files. Good news rises and bad news
falls. Few notes lie under 250 Hz, which a small speaker cannot play.
"""

import io
import math
import struct
import wave
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from jstotem.show.sounds import FOLDER

RATE = 22_050

Instrument: TypeAlias = Callable[[float], list[float]]
Note: TypeAlias = tuple[int, Instrument, str]  # milliseconds from the start, on what, which pitch


def _struck(ring_s: float, *partials: tuple[float, float], bend: float = 0) -> Instrument:
    """Makes a struck instrument from (ratio, strength) partials, of which higher ones die sooner.

    `bend` starts each note sharp.
    """

    def play(hertz: float) -> list[float]:
        samples = []
        for index in range(int(RATE * ring_s * 5)):
            t = index / RATE
            turns = hertz * (t + bend * 0.04 * (1 - math.exp(-t / 0.04)))
            samples.append(
                sum(
                    strength
                    * math.sin(math.tau * ratio * turns)
                    * math.exp(-t * ratio**0.5 / ring_s)
                    for ratio, strength in partials
                    if ratio * hertz * (1 + bend) < RATE / 2
                )
            )
        return samples

    return play


marimba = _struck(0.09, (1, 1), (4, 0.35), (9.2, 0.08))
kalimba = _struck(0.15, (1, 1), (2, 0.2), (5.4, 0.18))
block = _struck(0.014, (1, 1), (2.6, 0.5))
drum = _struck(0.06, (1, 1), (1.6, 0.4), (2.3, 0.25), bend=0.5)
horn = _struck(0.11, (1, 1), (2, 0.6), (3, 0.7), (4, 0.3), (5, 0.35), bend=0.12)


def shaker(hertz: float) -> list[float]:
    """Plays noise through a broad resonance at that pitch."""
    noise, samples, last, before = Random(round(hertz)), [], 0.0, 0.0
    for index in range(RATE // 14):
        ringing = 1.5 * math.cos(math.tau * hertz / RATE) * last - 0.5625 * before
        last, before = noise.random() - 0.5 + ringing, last
        samples.append(0.5 * last * math.exp(-index / RATE / 0.014))
    return samples


def run(instrument: Instrument, pitches: str, gap_ms: int, start_ms: int = 0) -> list[Note]:
    """Gives the notes for these pitches, played one after another."""
    return [(start_ms + n * gap_ms, instrument, pitch) for n, pitch in enumerate(pitches.split())]


# The name, how loud its peak is, and its notes.
SCORE: dict[str, tuple[float, list[Note]]] = {
    "flip": (0.5, [(0, shaker, "C7"), (6, block, "G5")]),
    "all-flip": (0.7, [*run(shaker, "C7 E7 G7", 22), (0, drum, "E4")]),
    "refused": (0.15, run(block, "D4", 0)),
    "count-1": (0.5, run(marimba, "G4", 0)),
    "count-2": (0.55, run(marimba, "A4", 0)),
    "count-3": (0.6, run(marimba, "B4", 0)),
    "go": (0.65, run(marimba, "C5 G5 C6", 0)),
    "on-duty": (0.35, run(kalimba, "G5", 0)),
    "win": (0.8, [(0, drum, "C4"), *run(marimba, "G5 C6", 90)]),
    "win-fingers": (0.8, [(0, drum, "C4"), *run(marimba, "C5 E5 G5 A5 C6", 55)]),
    "win-base": (0.8, [*run(drum, "G4 C4", 110), *run(marimba, "E5 C6", 0, 250)]),
    "fast-grab": (0.8, [(0, shaker, "G7"), *run(kalimba, "D5 A5 D6", 45)]),
    "mistake": (0.75, run(horn, "F4 B3", 170)),
    "knock-over": (
        0.8,
        [(0, drum, "A4"), (150, drum, "F4"), (260, drum, "D4"), (340, drum, "C4"),
         *run(block, "A4 G4 F4 E4", 40, 400)],
    ),
    "void": (0.45, run(marimba, "D4 D4", 130)),
    "upheld": (0.55, run(block, "A4 A4", 160)),
    "question": (0.6, run(kalimba, "D5 F#5", 150)),
    "challenge": (0.7, [*run(drum, "D4 D4 D4", 80), (260, kalimba, "G#5")]),
    "option": (0.35, run(block, "C6", 0)),
    "last-card": (0.7, run(horn, "G4 F4 D#4", 130)),
    "went-out": (0.8, run(kalimba, "G5 C6 E6 G6", 80)),
    "game-over": (
        0.85,
        [*run(drum, "C4 C4 G4", 110), *run(marimba, "C5 E5 G5 C6", 110),
         *run(marimba, "G5", 0, 520), *run(kalimba, "C5 G5 C6 E6", 12, 640)],
    ),
    "shuffle": (0.5, run(shaker, "C7 D7 C7 E7 D7 F7 E7 G7", 50)),
    "joined": (0.5, run(marimba, "C5 G5", 70)),
    "left": (0.4, run(marimba, "G5 C5", 70)),
    "done": (0.5, run(kalimba, "E5 A5", 60)),
    "pause": (0.5, run(kalimba, "E5 C5 G4", 110)),
    "fault": (0.55, run(marimba, "A5 D#5 A5 D#5", 120)),
    "goodbye": (0.5, run(kalimba, "C6 G5 E5 C5", 140)),
}  # fmt: skip


def _hertz(pitch: str) -> float:
    semitone = "C.D.EF.G.A.B".index(pitch[0]) + pitch.count("#") + 12 * int(pitch[-1])
    return float(440 * 2 ** ((semitone - 57) / 12))


def render(name: str) -> bytes:
    """Synthesises a sound as a WAV file."""
    peak, notes = SCORE[name]
    mix: list[float] = []
    for at_ms, instrument, pitch in notes:
        start, samples = at_ms * RATE // 1000, instrument(_hertz(pitch))
        mix += [0.0] * (start + len(samples) - len(mix))
        for index, sample in enumerate(samples):
            # A short fade at each end keeps a note from clicking.
            mix[start + index] += sample * min(1, index / 20, (len(samples) - 1 - index) / 200)
    gain = 32_767 * peak / max(map(abs, mix))
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes(struct.pack(f"={len(mix)}h", *(round(sample * gain) for sample in mix)))
    return file.getvalue()


if __name__ == "__main__":
    for each in SCORE:
        (FOLDER / f"{each}.wav").write_bytes(render(each))

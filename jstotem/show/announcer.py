"""Queues the table's spoken sentences, so that none is cut off while it is still true."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules.events import TakenBack
from jstotem.show import reading
from jstotem.show.cues import Cue, Subject
from jstotem.show.scene import Happening, Scene

TONE_FIRST_US = 250_000  # speech that comes with a tone starts this long after it
BETWEEN_FRAGMENTS_US = 60_000
STALE_US = 5_000_000  # a call that has waited this long is old news, and is left unsaid


class _Sentence(Struct):
    cue: Cue
    facts: object  # of its subject, when it was made
    made_at: int
    takes_us: int


class Announcer:
    """Lets tones through at once, and holds speech until the last sentence has been said.

    Speech that has stopped being true is dropped. Set `length_us` to a function that gives how long
    a fragment takes to say, or None if it cannot be said yet.
    """

    def __init__(self) -> None:
        self.length_us: Callable[[str], int | None] = lambda _: None
        self._saying: _Sentence | None = None
        self._free_at = 0
        self._waiting: list[_Sentence] = []
        self._taken_back = 0

    @property
    def deadline(self) -> int | None:
        """The time at which `take` will next have something to say, or None."""
        return self._free_at if self._waiting else None

    def take(
        self, cues: Sequence[Cue], happenings: Sequence[Happening], scene: Scene, now: int
    ) -> list[Cue]:
        """Takes new cues, and gives those to play now, including any that were waiting."""
        if not (cues or happenings or self._waiting):
            return []
        self._taken_back += sum(isinstance(each, TakenBack) for each in happenings)
        self._waiting = [each for each in self._waiting if self._worth_saying(each, scene, now)]
        heard, tone = [], None
        for cue in cues:
            if not (takes_us := self._takes_us(cue, scene)):
                heard.append(cue)
                continue
            tone = tone or cue.sound
            said = [each.cue.speech for each in self._waiting]
            if self._saying and now < self._free_at and self._true(self._saying, scene):
                said.append(self._saying.cue.speech)
            if cue.speech not in said:  # a mashed button asks for the same words again
                facts = self._facts(cue.about, scene)
                self._waiting.append(_Sentence(cue, facts, now, takes_us))
        busy = self._saying is not None and now < self._free_at
        if self._waiting and not (self._saying and busy and self._true(self._saying, scene)):
            self._saying = sentence = self._waiting.pop(0)
            self._free_at = now + sentence.takes_us + (TONE_FIRST_US if tone else 0)
            heard.append(replace(sentence.cue, sound=tone, interrupts=busy))
        elif tone:
            heard.append(Cue(tone))
        return heard

    def question_said_at(self, now: int) -> int | None:
        """Gives when a question that was queued at `now` will have been said."""
        ends, said_at = self._free_at, None
        for sentence in filter(None, (self._saying, *self._waiting)):
            ends += 0 if sentence is self._saying else sentence.takes_us
            if sentence.cue.about == "question" and sentence.made_at == now:
                said_at = ends
        return said_at

    def _takes_us(self, cue: Cue, scene: Scene) -> int:
        lengths = [self.length_us(fragment) or 0 for fragment in cue.speech]
        if not (scene.options.voice and scene.options.volume and all(lengths)):
            return 0
        return sum(lengths) + BETWEEN_FRAGMENTS_US * len(lengths)

    def _worth_saying(self, sentence: _Sentence, scene: Scene, now: int) -> bool:
        stale = sentence.cue.about in ("call", None) and now - sentence.made_at > STALE_US
        return not stale and self._true(sentence, scene)

    def _true(self, sentence: _Sentence, scene: Scene) -> bool:
        return sentence.facts == self._facts(sentence.cue.about, scene)

    def _facts(self, about: Subject | None, scene: Scene) -> object:
        """Gives the facts that must stay the same for a sentence on a subject to be true."""
        match about:
            case "call":
                return self._taken_back, scene.marked and scene.real_cards
            case "question" if prompt := scene.prompt:
                return prompt.number, prompt.seat, prompt.rivals, prompt.selected
            case "turn":
                handled = bool(scene.hands), scene.tilted, scene.plates_block
                return scene.phase, scene.turn, handled
            case "mode":
                menu = scene.menu, reading.menu_value(scene), scene.options.language
                shown = scene.lesson, scene.banner, scene.again, scene.naming, scene.finale
                return scene.phase, menu, shown, scene.checkup and scene.checkup.stage
        return None

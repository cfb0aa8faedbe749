"""The table's latest state, as messages. Each is encoded once, however many browsers get it."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.json import encode
from msgspec.structs import replace

from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene
from jstotem.show.words import Words
from jstotem.web.view import view
from jstotem.web.voice import Clips


class Seen(NamedTuple):
    """The numbers of the last frame, scene and cue that a browser was sent."""

    frame: int
    scene: int
    cue: int


class _Kept(NamedTuple):
    number: int
    cue: Cue
    secret: bool


def shows_code(scene: Scene | None) -> bool:
    """Whether the scene shows a pairing code."""
    return scene is not None and scene.banner is not None and scene.banner.kind == "code"


class Feed:
    """Keeps the latest scene, picture and cues, and encodes what each browser still lacks."""

    def __init__(self, voice: Clips) -> None:
        self.scene: Scene | None = None
        self._picture: Picture | None = None
        self._voice = voice
        self._frame = self._scene_number = self._cue_number = 0
        self._cues: deque[_Kept] = deque(maxlen=16)
        self._messages: dict[tuple[Words | None, int, bool], bytes] = {}
        self._encoded_frame = 0

    def put(self, scene: Scene, picture: Picture, cues: Sequence[Cue]) -> None:
        """Keeps a new frame. It encodes nothing, because it is on the referee's hot path."""
        if self.scene and self.scene.options.language != scene.options.language:
            self._voice.forget()
        for cue in cues:
            self._cue_number += 1
            secret = shows_code(scene) or shows_code(self.scene)
            self._cues.append(_Kept(self._cue_number, cue, secret))
        self._scene_number += scene != self.scene
        self._frame += 1
        self.scene, self._picture = scene, picture

    @property
    def latest(self) -> Seen:
        return Seen(self._frame, self._scene_number, self._cue_number)

    def message(self, seen: Seen | None, words: Words, *, trusted: bool) -> bytes | None:
        """Returns the message that brings a browser up to date, or None if it already is.

        A pairing code goes only to a `trusted` browser.
        """
        if self.scene is None or (seen is not None and seen.frame == self._frame):
            return None
        if self._encoded_frame != self._frame:
            self._encoded_frame = self._frame
            self._messages.clear()
        with_scene = seen is None or seen.scene != self._scene_number
        after_cue = self._cue_number if seen is None else seen.cue
        cues = [kept for kept in self._cues if kept.number > after_cue]
        censor = not trusted and (shows_code(self.scene) or any(kept.secret for kept in cues))
        view_in = words if with_scene else None
        key = (view_in, after_cue, censor)
        if key not in self._messages:
            self._messages[key] = self._encode(self.scene, view_in, cues, censor)
        return self._messages[key]

    def _encode(
        self, scene: Scene, view_in: Words | None, cues: list[_Kept], censor: bool
    ) -> bytes:
        hidden = censor and shows_code(scene)
        message: dict[str, object] = {
            "type": "frame",
            "picture": _lights(self._picture) if self._picture and not hidden else None,
            "cues": [
                {
                    "sound": cue.sound,
                    "speech": [self._voice.key(part) for part in cue.speech],
                    "interrupts": cue.interrupts,
                }
                for _, cue, secret in cues
                if not (censor and secret)
            ],
        }
        if self._picture and self._picture.shows_at:
            message["at"] = self._picture.shows_at
        if view_in:
            message["view"] = view(replace(scene, banner=None) if hidden else scene, view_in)
        return encode(message)


def _lights(picture: Picture) -> dict[str, object]:
    return {"panels": picture.panels, "strips": picture.strips, "ring": picture.ring}

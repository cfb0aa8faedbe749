"""Hands each scene to the outputs, so that a card turns on all of them at one instant."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from jstotem.show.cues import Cue
from jstotem.show.picture import Picture
from jstotem.show.scene import Scene

Output: TypeAlias = Callable[[Scene, Picture, Sequence[Cue]], None]


class Reveal:
    """Holds scenes back until the time at which a card is to turn.

    An output that is attached `ahead` gets each scene at once, and must itself wait for
    `Picture.shows_at`. That gives a scene time to reach the browsers.
    """

    def __init__(self) -> None:
        self._ahead: list[Output] = []
        self._on_time: list[Output] = []
        self._waiting: deque[tuple[int, Scene, Picture, Sequence[Cue]]] = deque()
        self._turn_us = 0

    @property
    def deadline(self) -> int | None:
        return self._waiting[0][0] if self._waiting else None

    def attach(self, output: Output, *, ahead: bool) -> None:
        (self._ahead if ahead else self._on_time).append(output)

    def hold_until(self, turn_us: int) -> None:
        """Holds back each scene that is put from now on, until that time."""
        self._turn_us = max(self._turn_us, turn_us)

    def put(self, scene: Scene, picture: Picture, cues: Sequence[Cue], now_us: int) -> None:
        """Sends a scene to the outputs that are ahead, and to the others when it is due."""
        if self._turn_us > now_us:
            picture = replace(picture, shows_at=self._turn_us)
        self._waiting.append((self._turn_us, scene, picture, cues))
        self.show_due(now_us)
        for output in self._ahead:
            output(scene, picture, cues)

    def show_due(self, now_us: int) -> None:
        """Sends out the scenes whose time has come."""
        while self._waiting and self._waiting[0][0] <= now_us:
            _, scene, picture, cues = self._waiting.popleft()
            for output in self._on_time:
                output(scene, picture, cues)

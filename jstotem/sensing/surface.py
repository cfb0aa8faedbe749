"""How strongly the totem is touched, pad by pad, and how that has grown."""

from collections import deque
from collections.abc import Iterable

from jstotem.rules.totem import RINGS
from jstotem.sensing import profile
from jstotem.sensing.contacts import Contact
from jstotem.sensing.layouts import LAYOUTS
from jstotem.sensing.profile import Row, Run
from jstotem.sensing.readings import Touches
from jstotem.sensing.source import Abilities

_FAINTEST_HAND = 4.5  # times a pad's threshold, over those thresholds; a shifted wire gives less
_FAINTEST_BROAD_HAND = 2.7
_HAND_ROWS = 4  # of twenty; two wires that shift touch only two
_DRAWN_PF = 12.0  # for a totem on a screen, which gives no strengths


class Surface:
    def __init__(self, abilities: Abilities) -> None:
        self.touch_pf, self._layout = abilities.touch_pf, LAYOUTS[abilities.layout]
        self._touches = Touches()
        self._history: deque[tuple[int, Touches]] = deque(maxlen=200)

    def see(self, now: int, touches: Touches) -> None:
        self._touches = touches
        if not (touches.named or touches.unnamed):
            self._history.clear()
        elif not self._history or touches != self._history[-1][1]:
            self._history.append((now, touches))

    def profile(self, now: int) -> list[Row]:
        return profile.rows([(at, self._by_row(touches)) for at, touches in self._history], now)

    def row(self, contact: Contact) -> int:
        return self._layout.row_of.get(contact.spot, contact.spot.ring)

    def rows(self, contacts: Iterable[Contact]) -> Run:
        return tuple(sorted({self.row(contact) for contact in contacts}))

    def pf(self, contact: Contact) -> float:
        strengths = self._touches.strengths
        return strengths[contact.spot.pad] if strengths else _DRAWN_PF

    def strong(self, contacts: Iterable[Contact]) -> bool:
        """Whether they are enough for a hand, whose pads lie together as shifted wires' do not.

        At a table on a battery a small hand is as faint as a wire, but it covers more rows.
        """
        over, together, below = 0.0, 0, 0
        for contact in sorted(contacts, key=self.row):
            if self.row(contact) - below > self._layout.rows // RINGS:
                over, together = 0.0, 0
            over += max(0, self.pf(contact) / self.touch_pf - 1)
            together, below = together + 1, self.row(contact)
            broad = together >= _HAND_ROWS and self._layout.rows > RINGS
            if over >= (_FAINTEST_BROAD_HAND if broad else _FAINTEST_HAND):
                return True
        return False

    def drawn(self, contacts: Iterable[Contact]) -> bool:
        """Whether this hand is on a screen, where each ring is a finger."""
        strengths = self._touches.strengths
        return not strengths or not any(strengths[contact.spot.pad] for contact in contacts)

    def _by_row(self, touches: Touches) -> list[float]:
        pf, strengths = [0.0] * self._layout.rows, touches.strengths
        if strengths:
            for pad, row in self._layout.rows_by_pad:
                pf[row] += max(0, strengths[pad])
        else:
            rings = {spot.ring for spot in touches.unnamed.union(*touches.named.values())}
            for pad, row in self._layout.rows_by_pad:
                pf[row] = _DRAWN_PF * (pad // 2 in rings)
        return pf

"""Turns the buttons' edges into gestures, and carries out what those mean."""

from jstotem.controller import meanings, phones
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat
from jstotem.sensing.readings import Edge


class Presses:
    """Remembers the situation in which each press began. Seat None is the table button."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._began: dict[Seat | None, meanings.Moment] = {}

    def edge(self, edge: Edge) -> None:
        """Takes a button's going down or coming up."""
        room, seat = self._room, edge.switch if isinstance(edge.switch, int) else None
        button = room.buttons[seat]
        if edge.at_boot:
            button.stuck = edge.closed
            return
        if edge.cancelled:
            button.up(room.now)
            return
        if edge.closed:
            if seat is not None and not edge.remote:
                phones.pressed(room, seat)
            self._began[seat] = meanings.moment(room)
            if room.banner.value and room.banner.value.kind == "address":
                room.banner.clear()
        gesture = button.down(room.now) if edge.closed else button.up(room.now)
        if gesture:
            meanings.perform(room, seat, gesture, self._began[seat])

    def expire(self, seat: Seat | None) -> None:
        """Acts at the button's deadline, as when it has been down long enough to be a hold."""
        if gesture := self._room.buttons[seat].expire():
            meanings.perform(self._room, seat, gesture, self._began[seat])

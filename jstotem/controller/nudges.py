"""Reminds a player whose turn it is, or flips for one whose button is stuck."""

from jstotem.controller import flow
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat
from jstotem.show.scene import Signal

STUCK_FLIP_US = 1_000_000
REMINDERS_US = (6_000_000, 20_000_000, 50_000_000)  # and then it leaves them in peace


def _waiting_for(room: Room) -> tuple[Seat, int] | None:
    """Returns the seat that the table is waiting for to flip, and since when."""
    game = room.game
    if not (game and game.running) or game.state.real_cards:
        return None
    view = game.view
    if view.turn is None or view.question or view.waiting or view.regrab:
        return None
    if not view.at_rest and (view.on_duty or room.buttons[view.turn].stuck):
        return None
    return view.turn, game.host_us(max(view.flips_from, game.state.quiet_since)) or 0


def due(room: Room) -> int | None:
    """Returns the time of the next reminder or flip, if the table is waiting for a player."""
    if not (waiting := _waiting_for(room)):
        return None
    seat, since = waiting
    if room.buttons[seat].stuck:
        return max(since, room.nudged_at) + STUCK_FLIP_US
    return next((since + us for us in REMINDERS_US if since + us > room.nudged_at), None)


def nudge(room: Room) -> None:
    """Gives the reminder, or makes the flip, that is now due."""
    waiting = _waiting_for(room)
    assert waiting is not None
    seat, room.nudged_at = waiting[0], room.now
    if room.buttons[seat].stuck:
        flow.flip(room, seat)  # its player can still grab
    else:
        room.signal(Signal("reminder", seat))

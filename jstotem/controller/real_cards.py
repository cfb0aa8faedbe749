"""With the players' own cards, the table referees whenever it can and waits for no press.

Between games it keeps an open table: a game that anyone may play, which is not recorded.
"""

from jstotem.controller import claims, flow, lobby
from jstotem.controller.room import Room
from jstotem.controller.session import Session
from jstotem.rules.cards import Seat
from jstotem.rules.deal import Deal
from jstotem.rules.replay import Recording
from jstotem.rules.settings import us
from jstotem.show.scene import Signal

NAMING_US = 30_000_000
RESULT_US = 10_000_000  # and then the table is open again


def settle(room: Room) -> None:
    """Starts or stops refereeing between games, to suit the options and the totem."""
    settings, table = room.options.settings(), room.open_table
    busy = room.game or room.lesson or room.checkup.value or room.shutting_down
    if busy or settings.cards != "real" or not room.senses.heard:
        room.open_table = None
    elif table and table.state.settings == settings:
        if table.call:
            room.guests.end_finale()
    elif room.senses.at_rest:
        deal = Deal(settings, dict.fromkeys(room.seats, ()), first=1)
        room.open_table = Session(Recording(deal), room.outbox, recorded=False)
        room.open_table.run(room.now)


def result_ends(room: Room) -> int | None:
    """Returns the time at which a result gives way to the open table."""
    game = room.game
    if game and game.state.real_cards and room.phase == "result":
        return game.host_us(game.over_at + RESULT_US)
    return None


def deal_or_mark(room: Room) -> bool:
    """Deals from the open table. If it cannot deal, it marks the last grab as a mistake."""
    if lobby.why_no_deal(room) and flow.mark_mistake(room):
        return True
    return lobby.start_game(room)


def claim_or_flip(room: Room, seat: Seat) -> bool:
    """Takes a tap after a call as a claim to that call, or else as a flip.

    Players who tap to pass the turn light on must claim before the totem is on duty again.
    """
    game = room.game
    call = game.table.last_call if game else None
    if game is None or call is None or call.seat is not None:
        return flow.flip(room, seat)
    recent = game.game_us(room.now) - call.at <= us(game.state.settings.settle_ms)
    if not game.table.on_duty or (recent and call.revealed_at is None):
        return claims.name(room, seat)
    return flow.flip(room, seat)


def ask_who_won(room: Room) -> bool:
    """Asks the players to name the winner, and pauses the game if it is not paused yet."""
    game = room.game
    if game is None or game.state.format < 2:  # format 1 has no winner to name
        return flow.pause(room)
    if not (flow.may_finish(room) or flow.pause(room)):
        return False
    room.naming.set(True, room.now + NAMING_US)
    room.signal(Signal("naming"))
    return True


def name_winner(room: Room, seat: Seat) -> bool:
    """Ends the game with this seat as its winner."""
    game = room.game
    if game and game.state.real_cards and game.table.holds_cards(seat):
        flow.pause(room)
    return flow.finish(room, seat)

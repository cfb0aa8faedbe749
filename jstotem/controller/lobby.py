"""What happens before a game: taking seats, choosing options and dealing."""

from typing import Literal

from msgspec.structs import asdict, replace

from jstotem.controller import flow
from jstotem.controller.actions import Prefer
from jstotem.controller.lesson import Lesson
from jstotem.controller.outbox import KeepPreferences, StartRecording
from jstotem.controller.room import Room
from jstotem.controller.session import Session
from jstotem.errors import UserError
from jstotem.preferences import Preferences, options
from jstotem.records.changes import new_id
from jstotem.rules.cards import Seat
from jstotem.rules.deal import MIN_PLAYERS, deal
from jstotem.rules.replay import Recording
from jstotem.show.scene import Again, Refused, Signal, WhyNot
from jstotem.show.words import house_rules


def sit(room: Room, seat: Seat, who: Literal["person", "bot", "nobody"]) -> bool:
    """Says who has a seat, and announces it."""
    if not seat_for_next_deal(room, seat, who):
        return False
    room.signal(Signal("unjoined" if who == "nobody" else "joined", seat))
    return True


def seat_for_next_deal(room: Room, seat: Seat, who: Literal["person", "bot", "nobody"]) -> bool:
    """Changes the guest list silently. Returns False if this table cannot seat them there."""
    if seat not in room.seats or (who == "bot" and not room.kind.virtual_totem):
        return False
    guests = room.guests
    if who == "person" and not guests.phones.get(seat, True):
        guests.put_phone_down(seat)
    {"person": guests.arrive, "bot": guests.seat_bot, "nobody": guests.stand_up}[who](seat)
    return True


def join(room: Room, seat: Seat) -> bool:
    """Seats a person. Another press leaves them seated, so mashing the button is harmless."""
    room.asked_again.clear()
    if seat not in room.guests.people:
        return sit(room, seat, "person")
    room.signal(Signal("joined", seat))
    return True


def join_or_leave(room: Room, seat: Seat) -> bool:
    """Seats a person, or lets a seated one leave by holding the button twice.

    While the table button is stuck, a hold deals instead.
    """
    if room.buttons[None].stuck:
        return start_game(room)  # in the table button's place
    if seat not in room.guests.people:
        return join(room, seat)
    return not room.again(Again("unjoin", seat)) or sit(room, seat, "nobody")


def _players(room: Room) -> list[Seat]:
    """Returns the seats to deal to. Bots are left out with real cards, which they cannot see."""
    return sorted(room.guests.people if room.options.rules.cards == "real" else room.guests.here)


def why_no_deal(room: Room) -> WhyNot | None:
    """Returns the reason why the cards cannot be dealt now, or None if they can."""
    if not room.senses.heard:
        return "totem"
    if len(_players(room)) >= MIN_PLAYERS:
        return None
    return "players" if len(room.guests.here) < MIN_PLAYERS else "bots"


def why_no_lesson(room: Room) -> WhyNot | None:
    """Returns the reason why a lesson cannot start now, or None if it can."""
    if room.options.rules.cards == "real":
        return "lesson-cards"
    if room.senses.heard and not room.senses.at_rest:
        return "not-at-rest"
    return why_no_deal(room) or (None if room.guests.people else "players")


def _dealt(room: Room) -> Recording:
    settings, seats = room.options.settings(), _players(room)
    people = [seat for seat in seats if seat not in room.guests.bots]
    names = {seat: name for seat in seats if (name := room.next_name(seat))}
    handicaps = {seat: room.guests.head_start(seat) for seat in people}
    look_alikes = not room.options.children
    cards = deal(seats, settings, room.rng, look_alikes=look_alikes, handicaps=handicaps)
    bots = tuple(seat for seat in seats if seat in room.guests.bots)
    return Recording(cards, [], names, bots)


def start_game(room: Room) -> bool:
    """Deals a game from the lobby or from a result, or says why it cannot."""
    if room.phase not in ("lobby", "result") or room.lesson:
        return False
    if why := why_no_deal(room):
        room.refuse(Refused(None, why))
    else:
        recording = _dealt(room)
        flow.put_away(room)
        begin(room, recording)
    return True


def begin(room: Room, recording: Recording) -> None:
    """Puts a dealt game on the table, and starts its recording."""
    recording = replace(
        recording,
        id=new_id(),
        players=room.guests.deal(recording.deal.draw),
        virtual=room.kind.played_on_page,
        uncertainty_us=room.senses.abilities.uncertainty_us,
    )
    room.outbox.orders.append(StartRecording(recording))
    room.asked_again.clear()
    room.game = Session(recording, room.outbox)
    room.signal(Signal("dealt"))


def start_lesson(room: Room) -> bool:
    """Starts a lesson from the lobby, or says why it cannot."""
    if room.phase != "lobby":
        return False
    if why := why_no_lesson(room):
        room.refuse(Refused(None, why))
    else:
        pupils = sorted(room.guests.people)
        room.lesson = Lesson(sorted(room.guests.here), pupils, _dealt(room), room.outbox, room.now)
    return True


def prefer(room: Room, wish: Prefer) -> bool:
    """Changes the options and has them saved. Raises UserError if a house rule is not valid."""
    changes = {key: value for key, value in asdict(wish).items() if value is not None}
    kept = room.preferences.rules
    if changes.pop("reset_rules"):  # which cards are played with is no house rule
        kept = {key: value for key, value in kept.items() if key == "cards"}
    changes["rules"] = kept | (wish.rules or {})
    try:
        _keep(room, replace(room.preferences, **changes))
    except UserError:
        raise UserError(house_rules.problem(wish.rules or {})) from None
    return True


def _keep(room: Room, preferences: Preferences) -> None:
    room.options = options(room.config, preferences)
    room.preferences = preferences
    room.outbox.orders.append(KeepPreferences(preferences))
    room.signal(Signal("set"))

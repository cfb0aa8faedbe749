"""The guest list's verbs. tests/wiring/test_ledger.py plays whole evenings with them."""

import msgspec
import pytest

from jstotem.records.edits import Delete, Merge, Rename, Undo
from jstotem.records.guest_list import GuestList, Place, Player
from jstotem.records.guests import Guests
from jstotem.records.roster import Roster
from jstotem.show.score import GAP_S, Entrant, Played


def seated(*names, played=None):
    guests = Guests(GuestList(), Roster(played=played), 0)
    for seat, name in enumerate(names, 1):
        guests.arrive(seat)
        guests.introduce(seat, name)
    return guests


def first_seat_wins(guests, game):
    ids = guests.deal(sorted(guests.here))
    players = (Entrant(key, guests.name(seat), seat, seat) for seat, key in ids.items())
    guests.note_result(game, Played(tuple(players)))


def points(guests):
    return {player.name: player.points for player in guests.score.players}


def test_an_id_depends_on_no_name_or_seat():
    one, other = seated("Sam", "Seat 2"), seated("Sam", "")
    assert len({guests.player(seat) for guests in (one, other) for seat in (1, 2)}) == 4
    sam = one.player(1)
    first_seat_wins(one, "a")
    one.introduce(1, "Samira", "correction")
    one.introduce(5, "samira", "known")
    assert (one.player(5), one.player(1)) == (sam, "")


@pytest.mark.parametrize(
    ("seat", "typed", "meaning"),
    [
        (1, "ANA", "correction"),
        (1, "Anna", "new"),
        (1, "Old Hand", "known"),
        (1, "Ben", "new"),
        (1, "", "new"),
        (3, "Cleo", "correction"),
        (3, "Old Hand", "correction"),
    ],
)
def test_what_a_typed_name_most_likely_means(seat, typed, meaning):
    guests = seated("Ana", "Ben", "", played={"x": "Old Hand"})
    first_seat_wins(guests, "a")
    assert guests.meaning(seat, typed) == meaning


def test_someone_who_played_without_a_name_and_then_gives_a_known_one_keeps_their_points():
    guests = seated("", "Ben", played={"x": "Old Hand"})
    guests.set_head_start(1, 25)
    first_seat_wins(guests, "a")
    guests.introduce(1, "old hand")
    assert (guests.player(1), guests.head_start(1)) == ("x", 25)
    assert points(guests) == {"Old Hand": 1, "Ben": 0}


def test_only_those_who_have_played_are_offered_and_a_slip_of_the_finger_is_forgotten():
    guests = seated("Ana", "Bne", played={"x": "Old Hand", "seat 3": ""})
    guests.introduce(2, "Ben")
    first_seat_wins(guests, "a")
    guests.introduce(3, "Passer-by")
    guests.leave(3)
    guests.introduce(3, "Passer-by", "new")
    assert (sorted(guests.regulars()), guests.name(3)) == (["Ana", "Ben", "Old Hand"], "Passer-by")


def test_a_correction_at_the_table_stands_until_the_records_have_it_and_then_follows_them():
    guests = seated("Cy", "Ben")
    first_seat_wins(guests, "a")
    guests.introduce(1, "Cyril", "correction")
    (edit,) = guests.kept.edits
    guests.know(Roster())
    assert guests.name(1) == "Cyril"
    guests.know(Roster([edit, Undo("u", 2, edit.id)]))
    assert (guests.name(1), guests.kept.edits, points(guests)) == ("Cy", (), {"Cy": 1, "Ben": 0})


def test_corrections_in_the_records_reach_the_score_and_the_head_start():
    guests = seated("Zeo", "Ben")
    guests.set_head_start(1, 50)
    zeo = guests.player(1)
    first_seat_wins(guests, "a")
    guests.introduce(1, "Zoë", "new")
    for game in "bc":
        first_seat_wins(guests, game)
    made = [
        Merge("m", 1, zeo, "Zeo", guests.player(1), "Zoë"),
        Rename("r", 2, guests.player(2), "Ben", "Benno"),
        Delete("d", 3, "c", "3"),
    ]
    guests.know(Roster(made))
    assert (points(guests), guests.score.games) == ({"Zoë": 2, "Benno": 0}, 2)
    assert guests.head_start(1) == 50
    guests.set_head_start(1, 0)
    assert guests.head_start(1) == 0


def test_a_name_typed_at_a_seat_of_an_earlier_release_does_not_take_all_that_seats_games():
    kept = GuestList({3: Place("seat 3")}, {"seat 3": Player("", 25, True)})
    guests = Guests(kept, Roster(played={"seat 3": ""}), 0)
    guests.introduce(3, "Mia")
    assert (guests.name(3), guests.head_start(3), guests.kept.edits) == ("Mia", 25, ())


def test_a_bot_borrows_a_seat_and_gives_its_name_back():
    guests = seated("Ana")
    guests.seat_bot(1)
    guests.leave(1)
    assert (guests.here, guests.bots, guests.name(1)) == (set(), set(), "Ana")


def test_a_phone_keeps_its_seat_over_a_restart_until_the_evening_is_over():
    guests = seated("Ana")
    guests.take_with_phone(2, "digest", "Ben")
    first_seat_wins(guests, "a")
    kept = msgspec.json.decode(msgspec.json.encode(guests.kept), type=GuestList)
    soon, later = Guests(kept, Roster(), GAP_S), Guests(kept, Roster(), GAP_S + 1)
    assert (soon.seat_of("digest"), soon.here, points(soon)) == (2, {1}, {"Ana": 1, "Ben": 0})
    assert (later.seat_of("digest"), later.here, points(later)) == (None, set(), {})
    assert soon.is_reserved(2)
    soon.close_evening(finale=True)
    assert not soon.is_reserved(2)

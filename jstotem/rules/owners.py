"""Decides whose hands are on the totem when a plate was empty (5.8, 5.9).

A hand is identified by the code that its owner's plate sends through their body. A player who is
off their plate carries no code, or that of someone they touch. So a hand with no code is probably
theirs, and a hand with a code is not proof enough to penalise that code's seat.
"""

from msgspec.structs import replace

from jstotem.rules import matches
from jstotem.rules.cards import Seat
from jstotem.rules.state import Game
from jstotem.rules.totem import MAX_HAND, Grab, Hand, Totem


def presumed(game: Game) -> Totem:
    """Gives the totem with each hand assigned to the seat that it will be judged as, if any."""
    felt = game.totem.hands
    if game.real_cards and game.format >= 3:  # anyone may play, but only those who joined are named
        felt = tuple(
            hand
            if hand.seat is None or game.table.in_game(hand.seat)
            else replace(hand, seat=None, number=MAX_HAND + 1 + place, off_plate=(), lifted=())
            for place, hand in enumerate(felt)
        )
    if not any(hand.off_plate for hand in felt):
        return game.totem if felt is game.totem.hands else replace(game.totem, hands=felt)
    entitled = matches.entitled(game)
    hands = list(felt)
    for place, hand in enumerate(felt):
        if hand.seat is None:
            if (seat := _by_elimination(hand, hands, entitled)) is not None:
                hands[place] = replace(hand, seat=seat, number=0, unsure=False)
        elif (
            hand.off_plate
            and (hand.seat not in entitled or _only_code(game, hand))
            and not matches.hand_excused(game, hand)
        ):
            # Its count may be scaled to a grip that is not its own.
            fingers = min(hand.fingers, len(hand.rings))
            number = MAX_HAND + 1 + place  # no touch has it
            hands[place] = replace(hand, seat=None, fingers=fingers, number=number)
    return replace(game.totem, hands=tuple(hands))


def broke_house_rule(game: Game, seat: Seat, hand: Hand) -> bool:
    """Whether the seat grabbed while off its plate, under `plate_hand = "stays"` (5.9)."""
    return game.settings.plate_hand == "stays" and seat in hand.lifted


def kept_quiet(game: Game, grab: Grab) -> Seat | None:
    """Gives the seat to penalise for a grab that nobody owned up to, or None (5.9)."""
    hand = grab.hands[0]
    on_plates = [s for s in game.table.seats if game.table.in_game(s) and s not in hand.off_plate]
    # Another's code speaks for those who were off their plates, unless it was the only one about.
    anothers_code = hand.number > MAX_HAND and len(on_plates) > 1
    if anothers_code or not matches.entitled(game).isdisjoint(hand.off_plate):
        return None
    suspects = [seat for seat in hand.lifted if not matches.excused(game, seat, grab.landed)]
    return suspects[-1] if suspects else None


def _only_code(game: Game, hand: Hand) -> bool:
    """Whether only this hand's seat was on a plate. Its code can then reach every hand."""
    table = game.table
    if any(table.in_game(seat) for seat in set(table.seats) - {hand.seat, *hand.off_plate}):
        return False
    # A hand with no code shows that this room does not.
    return all(other.seat is not None for other in game.totem.hands)


def _by_elimination(hand: Hand, hands: list[Hand], entitled: frozenset[Seat]) -> Seat | None:
    if len(hand.off_plate) != 1 or any(other.seat in hand.off_plate for other in hands):
        return None
    seat = hand.off_plate[0]
    others = [other for other in hands if other is not hand]
    if seat in entitled:
        # Both of their hands, or someone else's too: either way not a win without a question.
        doubt = hand.unsure or any(o.seat is None and seat in o.off_plate for o in others)
    else:
        # Hands that meet can swamp a code, so this may be a duellist's after all.
        doubt = any(other.seat is not None and _meet(hand, other) for other in others)
    return None if doubt else seat


def _meet(one: Hand, other: Hand) -> bool:
    return min(one.rings) <= max(other.rings) + 1 and min(other.rings) <= max(one.rings) + 1

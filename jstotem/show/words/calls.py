"""Puts a call into words: who, why, by how much, and what it cost."""

from jstotem.rules import verdict
from jstotem.rules.events import Call
from jstotem.rules.totem import Fall, Hand
from jstotem.rules.verdict import Verdict
from jstotem.show.words.language import Names, Words
from jstotem.show.words.lookup import milliseconds, seconds, sentences


def headline(call: Call, names: Names, words: Words) -> str:
    """Says in a few words what the call is, and whom it names."""
    if call.seat is None and call.kind != "void":
        won = verdict.of_call(call)
        return (won and won.rival and shout(won, names, words)) or words.say("nameless", call.kind)
    kind = "too-close" if call.reason == "too-close" else call.kind
    return words.say("call", kind, name=words.seat_name(call.seat, names))


def shout(won: Verdict, names: Names, words: Words) -> str:
    """Names the best hand in a word or two. Gives "" if it cannot be told from the next."""
    place = won.place(won.best)
    if won.best.seat is not None or place == "nth":
        return hand_name(won, won.best, names, words)
    return words.say("speech", f"hand-{place}") if place else ""


def reason(call: Call, names: Names, uncertainty_us: int, words: Words) -> str:
    """Explains why the call was made."""
    if won := verdict.of_call(call):
        claimed = words.say("why", "claim")
        if won.rival:
            claimed = words.say("why", "theirs", hand=hand_name(won, won.best, names, words))
        how = _how(won, names, uncertainty_us, words)
        return sentences(claimed if call.by == "claim" else "", how, _reactions(call, won, words))
    if call.kind == "void":
        fall = isinstance(call.cause, Fall) and call.reason != "disputed"
        return words.say("void", "fall" if fall else call.reason or "unanswered")
    if call.reason:
        why = words.say("mistake", call.reason)
        return sentences(words.say("why", "claim") if call.by == "claim" else "", why)
    if call.by == "claim":
        return words.say("why", "claim")
    if isinstance(call.cause, Fall):
        return "" if call.seat is None else words.say("why", "let-go")
    # Only a grab with real cards has a `by` when it is marked.
    return words.say("why", "marked" if call.by else "not-entitled")


def hand_name(won: Verdict, hand: Hand, names: Names, words: Words) -> str:
    """Names a hand by its player, or else by its place on the totem."""
    place = won.place(hand)
    if hand.seat is not None or place is None:
        return words.seat_name(hand.seat, names)
    return words.say("hand", place, number=won.height(hand) + 1)


def which_hand(won: Verdict, names: Names, uncertainty_us: int, words: Words) -> str:
    """Says which unidentified hand has the totem, and why. Gives "" if it had no rival."""
    if won.rival is None:
        return ""
    hand = hand_name(won, won.best, names, words)
    if won.why == "fingers":
        return words.say("ahead", "fingers", hand=hand, count=fingers_to(won, words))
    close = won.why in ("first", "sooner") and won.within(uncertainty_us)
    return words.say(
        "ahead", "close" if close else won.why, hand=hand, margin=milliseconds(won.margin)
    )


def fingers_to(won: Verdict, words: Words) -> str:
    """Gives the best two hands' finger counts in words, or only "more" if they are unsure."""
    if won.rival is None or not won.counted:
        return words.say("common", "more-fingers")
    return spoken_fingers(won.best.fingers, won.rival.fingers, words)


def spoken_fingers(more: int, fewer: int, words: Words) -> str:
    """Gives two finger counts with their numbers as words, for the voice."""
    more_word, fewer_word = (words.say("speech-spelling", str(count)) for count in (more, fewer))
    return words.say("common", "spoken-fingers", more=more_word, fewer=fewer_word)


def _how(won: Verdict, names: Names, uncertainty_us: int, words: Words) -> str:
    best, rival = won.best, won.rival
    if rival is None:
        return words.say("why", "alone")
    key: str = won.why
    if key == "fingers" and not won.counted:
        key = "more-fingers"
    said = words.say(
        "why",
        key,
        rival=hand_name(won, rival, names, words),
        margin=milliseconds(won.margin),
        fingers=words.counted("finger", best.fingers),
        fewer=rival.fingers,
    )
    if won.why in ("first", "sooner") and won.within(uncertainty_us):
        return sentences(said, words.say("why", "connection" if won.connection_us else "sensor"))
    return said


def _reactions(call: Call, won: Verdict, words: Words) -> str:
    since = call.revealed_at
    landed = [hand.landed for hand in (won.best, won.rival) if hand]
    if since is None or min(landed) < since:
        return ""
    times = [seconds(at - since) for at in landed]
    return words.say(
        "why", "reactions" if won.rival else "reaction", best=times[0], rival=times[-1]
    )


def cost(call: Call, names: Names, words: Words) -> str:
    """Says who takes how many cards. Gives "" if no cards moved."""
    if call.kind == "fast-grab":
        name = words.seat_name(call.seat, names)
        return words.say("cost", "pot", name=name, count=call.to_pot) if call.to_pot else ""
    takers = [
        words.say("cost", "takes", name=words.seat_name(seat, names), count=cards)
        for seat, cards in call.taken.items()
        if cards
    ]
    return words.say("cost", "takers", takers=words.listed(takers)) if takers else ""

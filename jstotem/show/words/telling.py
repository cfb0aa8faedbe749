"""Tells a game's events, one at a time."""

from jstotem.rules import events, verdict
from jstotem.rules.totem import Grab
from jstotem.show.words import calls
from jstotem.show.words.language import Names, Words
from jstotem.show.words.lookup import sentences


def tell(event: events.Event, names: Names, uncertainty_us: int, words: Words) -> str | None:
    """Describes an event, or gives None if it is not worth telling.

    `uncertainty_us` is the sensor's, and decides whether a win is described as too close to be
    sure.
    """
    match event:
        case events.Revealed():
            return _reveal(event, names, words)
        case events.ArrowActs(seat=seat, arrow=arrow):
            return words.say("arrow-acts", arrow, name=words.seat_name(seat, names))
        case events.FlipRefused(seat=seat, why=why):
            return words.say("refusal", why, name=words.seat_name(seat, names))
        case events.Asked(question=question):
            return _question(question, names, uncertainty_us, words)
        case events.Call():
            return sentences(
                _full_stop(calls.headline(event, names, words), words),
                calls.reason(event, names, uncertainty_us, words),
                calls.cost(event, names, words),
            )
        case events.TakenBack(why=why):
            return words.say("tell", f"taken-back-{why}")
        case events.Upheld():
            return words.say("tell", "upheld")
        case events.LastCardPenalty(seat=seat, arrow=arrow, taken=taken):
            name = words.seat_name(seat, names)
            return words.say(
                "tell", "last-card", name=name, arrow=words.card_name(arrow), count=taken
            )
        case events.WentOut(seat=seat, place=place):
            name = words.seat_name(seat, names)
            return sentences(
                words.say("tell", "last-all-flip", name=name) if event.by_all_flip else "",
                words.say(
                    "tell", "went-out" if place > 1 else "went-out-first", name=name, place=place
                ),
            )
        case events.Left(seat=seat):
            return words.say("tell", "left", name=words.seat_name(seat, names))
        case events.SatOut(seat=seat):
            return words.say("tell", "sat-out", name=words.seat_name(seat, names))
        case events.CameBack(seat=seat):
            return words.say("tell", "came-back", name=words.seat_name(seat, names))
        case events.Stalled():
            return words.say("tell", "stalled")
        case events.GameOver(places=places):
            over = words.say(
                "tell", "over" if places else "over-empty", places=ranking(places, names, words)
            )
            return sentences(words.say("ending", event.why), over)
    return None


def _full_stop(headline: str, words: Words) -> str:
    return headline if headline.endswith("!") else words.say("tell", "call", call=headline)


def _question(question: events.Question, names: Names, uncertainty_us: int, words: Words) -> str:
    if question.challenge:
        return words.say("tell", "challenge")
    if question.kind != "who":
        return words.say(
            "tell", question.kind, name=words.seat_name(question.seat, names), count=question.stake
        )
    if not isinstance(question.cause, Grab):
        return words.say("tell", "who-fall")
    ahead = calls.which_hand(verdict.of_grab(question.cause), names, uncertainty_us, words)
    return sentences(ahead, words.say("tell", "whose" if ahead else "who-grab"))


def _reveal(event: events.Revealed, names: Names, words: Words) -> str:
    flipper = words.seat_name(event.flipper, names)
    if event.all_flip:
        cards = [
            words.say(
                "tell", "shows", name=words.seat_name(seat, names), card=words.card_name(card)
            )
            for seat, card in event.cards.items()
        ]
        return words.say("tell", "all-flip", cards=words.listed(cards))
    if not event.cards:
        return words.say("tell", "real-flip", name=flipper)
    return words.say("tell", "flip", name=flipper, card=words.card_name(event.cards[event.flipper]))


def ranking(places: dict[int, int], names: Names, words: Words) -> str:
    """Lists the players in order of place."""
    return words.say("common", "comma").join(
        words.say("common", "placed", place=places[seat], name=words.seat_name(seat, names))
        for seat in sorted(places, key=lambda seat: places[seat])
    )

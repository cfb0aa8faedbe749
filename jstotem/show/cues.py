"""Chooses the sound and the speech for each thing that happens.

Every flip sounds the same, whatever it turns up, since spotting the card is the game.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules import events, verdict
from jstotem.rules.totem import MAX_FINGERS, RINGS, Grab
from jstotem.rules.verdict import Verdict
from jstotem.show import reading
from jstotem.show.scene import Banner, Fault, Happening, LessonScene, Prompt, Scene, Signal
from jstotem.show.words import checkup, evening
from jstotem.show.words.calls import fingers_to, shout, spoken_fingers
from jstotem.show.words.language import SEATS, Names, Words, catalog
from jstotem.show.words.lookup import names_in

Subject: TypeAlias = Literal["call", "question", "turn", "mode"]


class Cue(Struct, frozen=True):
    """A sound, some speech, or both."""

    sound: str | None  # one of `sounds.NAMES`
    speech: tuple[str, ...] = ()  # fragments, to be spoken in this order
    about: Subject | None = None  # what the speech stops being true with
    interrupts: bool = False  # what is still being said is no longer true; otherwise it waits


# Of several sounds at one moment, only the first in this list is played.
_URGENCY = (
    "goodbye", "game-over", "knock-over", "mistake", "went-out", "win", "win-fingers", "win-base",
    "fast-grab", "last-card", "challenge", "question", "void", "upheld", "fault", "pause",
    "all-flip", "flip", "shuffle", "go", "on-duty", "count-3", "count-2", "count-1", "done",
    "joined", "left", "option", "refused",
)  # fmt: skip
_LASTING = ("joined", "put-down", "latecomer", "plate-given-up", "abandoned", "lesson-over")
_SPOKEN_REFUSALS = ("hold", "players", "bots", "totem", "away", "answer-first")


def cues_for(happenings: Sequence[Happening], scene: Scene, words: Words) -> list[Cue]:
    """Gives at most one sound and two sentences, for some happenings and the Scene after them."""
    if not happenings:
        return []
    names = names_in(scene)
    heard = []
    for each in _news(happenings):
        if isinstance(each, Signal):
            cue = _signal(each, scene, names, words)
        else:
            cue = _event(each, scene, names, words)
        if cue:
            heard.append(replace(cue, about=_about(each, scene)) if cue.speech else cue)
    sound = min((cue.sound for cue in heard if cue.sound), key=_URGENCY.index, default=None)
    said = [*{cue.speech: cue for cue in heard if cue.speech}.values()][-2:]
    if not said:
        return [Cue(sound)] if sound else []
    return [replace(cue, sound=None if n else sound) for n, cue in enumerate(said)]


def _about(happening: Happening, scene: Scene) -> Subject | None:
    if not isinstance(happening, Signal):
        if isinstance(happening, events.Call | events.WentOut | events.LastCardPenalty):
            return "call"
        if isinstance(happening, events.Asked):
            return "question"
        if isinstance(happening, events.FlipRefused):
            return "turn"
        return "mode" if isinstance(happening, events.GameOver) else None
    if happening.kind in ("ask", "named", "contested", "option"):
        return "question"
    if happening.kind == "refused" and scene.prompt:
        return "question"
    if happening.kind in ("reminder", "refused"):
        return "turn"
    return None if happening.kind in _LASTING else "mode"


def _news(happenings: Sequence[Happening]) -> list[Happening]:
    """Leaves out what the rest of the batch has overtaken."""
    news: list[Happening] = []
    for each in happenings:
        if isinstance(each, events.TakenBack):
            news = [earlier for earlier in news if isinstance(earlier, Signal)]
        elif isinstance(each, events.GameOver):
            news = [old for old in news if not isinstance(old, events.WentOut)]
        if isinstance(each, events.GameOver) or each == Signal("naming"):
            news = [old for old in news if old != Signal("paused")]
        news.append(each)
    return news


def _event(event: events.Event, scene: Scene, names: Names, words: Words) -> Cue | None:
    match event:
        case events.Revealed():
            return Cue("all-flip" if event.all_flip else "flip")
        case events.FlipRefused():
            speaks = event.why == "not-at-rest" and not scene.real_cards
            return Cue("refused", _not_at_rest(scene, words) if speaks else ())
        case events.OnDuty():
            return Cue("on-duty" if scene.real_cards else "go")
        case events.Asked(question=question) if scene.prompt:
            if question.challenge:
                return Cue("challenge", words.speak("challenge"))
            if question.kind == "who":
                sound = "knock-over" if scene.prompt.about == "fall" else "question"
                return Cue(sound, _if_close(reading.contest(scene.prompt), names, words))
            if any(seat.bot and seat.seat == question.seat for seat in scene.seats):
                return Cue("question")  # a bot needs no telling
            return Cue(
                "question", words.speak(question.kind, name=words.seat_name(question.seat, names))
            )
        case events.Call():
            cue = (_real_call if scene.real_cards else _call)(event, scene, names, words)
            return Cue(cue.sound) if scene.lesson else cue
        case events.Upheld():
            return Cue("upheld", words.speak("upheld"))
        case events.LastCardPenalty(seat=seat):
            return Cue("last-card", words.speak("last-card", name=words.seat_name(seat, names)))
        case events.WentOut(seat=seat):
            return Cue("went-out", words.speak("went-out", name=words.seat_name(seat, names)))
        case events.Left(seat=seat):
            return Cue("left", words.speak("left", name=words.seat_name(seat, names)))
        case events.SatOut(seat=seat):
            return Cue("left", words.speak("sat-out", name=words.seat_name(seat, names)))
        case events.CameBack(seat=seat) if not scene.on_duty:
            return Cue("joined", words.speak("came-back", name=words.seat_name(seat, names)))
        case events.Stalled():
            return Cue("shuffle", words.speak("stalled"))
        case events.GameOver(places=places):
            first = [words.seat_name(seat, names) for seat, place in places.items() if place == 1]
            unusual = event.why in ("leavers", "color-matches", "stalls")
            why = words.speak(f"ending-{event.why}") if unusual else ()
            if not first or (scene.real_cards and event.why != "finished"):
                return Cue("game-over", why + words.speak("over"))
            key = "wins" if len(first) == 1 else "share-the-win"
            return Cue(
                "game-over", why + words.speak(key, name=first) + _after_a_game(scene, words)
            )
    return None


def _after_a_game(scene: Scene, words: Words) -> tuple[str, ...]:
    if scene.played is None or scene.real_cards:
        return ()
    away = [words.seat_name(seat.seat, names_in(scene)) for seat in scene.seats if seat.away]
    invitation = words.speak("still-away", name=away) if away else ()
    # After one game the score would only repeat the places.
    return (evening.spoken_score(scene.score, words) if scene.score.games > 1 else ()) + invitation


def _if_close(won: Verdict | None, names: Names, words: Words) -> tuple[str, ...]:
    """Says who won, but only if it was too close for the players to see."""
    said = shout(won, names, words) if won and won.close else ""
    return (said,) if said else ()


def _not_at_rest(scene: Scene, words: Words) -> tuple[str, ...]:
    if scene.on_duty and scene.hands:  # that is about to be called
        return ()
    return words.speak("stand-up") if scene.tilted else words.speak("let-go") if scene.hands else ()


def _real_call(call: events.Call, scene: Scene, names: Names, words: Words) -> Cue:
    """Gives a call's cue with real cards: a tone, and words only for what players can't see."""
    if call.kind == "void":
        return Cue("void", words.speak("too-close") if call.reason == "too-close" else ())
    if call.kind == "mistake":
        off_plate = call.reason == "off-plate"
        return _call(call, scene, names, words) if off_plate else Cue("mistake")
    if call.by == "claim" or (isinstance(call.cause, Grab) and call.at > call.cause.judged):
        return Cue("done")  # a claim, or a mark taken off
    if call.kind == "knock-over":
        return _call(call, scene, names, words) if call.seat else Cue("knock-over")
    return Cue("win", _if_close(verdict.of_call(call), names, words))


def _call(call: events.Call, scene: Scene, names: Names, words: Words) -> Cue:
    name = words.seat_name(call.seat, names)
    if call.reason == "too-close":
        return Cue("void", words.speak("regrab"))
    if reading.regrab(call):
        return Cue("void", words.speak("disputed"))
    if call.kind == "void":
        return Cue("void", words.speak("void"))
    if call.reason in (
        "old-match",
        "look-alike",
        "colors-count",
        "too-late",
        "off-plate",
        "kept-quiet",
    ):
        return Cue(call.kind, words.speak(f"mistake-{call.reason}", name=name))
    if call.kind not in events.WINS:
        return Cue(call.kind, words.speak("fumble" if scene.fumbled else call.kind, name=name))
    won = verdict.of_call(call) if call.by != "claim" else None  # the question has said why
    if won and won.rival and won.why == "fingers":
        return Cue(
            "win-fingers",
            words.speak("fingers", name=name, fingers=fingers_to(won, words)),
        )
    if won and won.why == "base":
        return Cue("win-base", words.speak("base", name=name))
    sound = "fast-grab" if call.kind == "fast-grab" else "win"
    if won and won.within(scene.uncertainty_us):
        return Cue(sound, words.speak("by-a-hair", name=name))
    return Cue(sound, words.speak(call.kind, name=name))


def _signal(signal: Signal, scene: Scene, names: Names, words: Words) -> Cue | None:
    name = words.seat_name(signal.seat, names)
    match signal.kind:
        case "joined":
            return Cue("joined", (name,))
        case "unjoined":
            return Cue("left")
        case "put-down" if not scene.on_duty:
            return Cue("joined", words.speak("put-down", name=name))
        case "taken-off":
            return Cue("left")
        case "naming":
            return Cue("question", words.speak("naming"))
        case "finale":
            return Cue("game-over", evening.spoken_finale(scene.score, words))
        case "dealt":
            return Cue("shuffle")
        case "count" if scene.count and not (scene.real_cards and scene.phase == "play"):
            return Cue(f"count-{scene.count}")
        case "go" if not scene.real_cards:
            return Cue("go")
        case "refused":
            return Cue("refused", _refusal(scene, names, words))
        case "paused":
            if cause := reading.past_cause(scene):
                return Cue("fault", _fault(cause, words))
            return Cue(
                "pause", words.speak("restart" if scene.pause_reason == "restart" else "paused")
            )
        case "abandoned":
            return Cue("left", words.speak("abandoned"))
        case "option" if scene.prompt and scene.prompt.options:
            return Cue("option", _option(scene.prompt, names, words))
        case "latecomer" if scene.prompt:
            return Cue(None, _if_close(reading.contest(scene.prompt), names, words))
        case "latecomer" if scene.real_cards and scene.call and scene.call.by != "claim":
            return Cue(None, _if_close(verdict.of_call(scene.call), names, words))
        case "ask" if scene.prompt:
            won = reading.contest(scene.prompt)
            unsaid = shout(won, names, words) if won and not won.close else ""
            question = words.speak(f"who-{scene.prompt.about}")
            return Cue(None, (unsaid, *question) if unsaid else question)
        case "claimed":
            return Cue("option")
        case "named":
            return Cue("question", words.speak("claimed", name=name))
        case "contested" if scene.prompt:
            again = "contested-challenge" if scene.prompt.challenge else "contested"
            return Cue("challenge", words.speak(again))
        case "again" if scene.again:
            return Cue("question", words.speak(f"again-{scene.again.deed}", name=name))
        case "reminder":
            if scene.plates_block:
                return Cue(None, _lifted(scene, names, words))
            return Cue(None, _not_at_rest(scene, words) or words.speak("turn", name=name))
        case "checkup" if scene.checkup:
            sound = {"calibrated": "done", "failed": "fault"}.get(scene.checkup.stage, "option")
            return Cue(sound, checkup.speech(scene.checkup, names, words))
        case "seat-tested" if scene.checkup and signal.seat:
            return Cue("done", checkup.seat_speech(scene.checkup, signal.seat, names, words))
        case "plate-chosen":
            uses = any(seat.uses_plate for seat in scene.seats if seat.seat == signal.seat)
            return Cue("done", words.speak("on" if uses else "off", name=name))
        case "plate-given-up":
            return Cue(None, words.speak("no-plate", name=name))
        case "menu" | "set":
            return Cue("option" if signal.kind == "menu" else "done", _menu(scene, words))
        case "lesson" if scene.lesson:
            return Cue(None, _lesson(scene, scene.lesson, names, words))
        case "lesson-over":
            return Cue("done", words.speak("lesson-over"))
        case "banner" if scene.banner:
            return Cue("question", _banner(scene.banner, words))
        case "shut-down":
            return Cue("goodbye", words.speak("shut-down"))
        # A warning must not startle a hand that is waiting for a match.
        case "fault" if signal.fault and not scene.on_duty:
            return Cue("fault", _fault(signal.fault, words))
        case "cleared" if signal.fault and signal.fault.kind in reading.STOPS_PLAY:
            return None if reading.stopper(scene) else Cue("done", words.speak("cleared"))
    return None


def _fault(fault: Fault, words: Words) -> tuple[str, ...]:
    """Names a fault.

    For noise it adds the cure, which a table with no page must be able to give.
    """
    cure = words.speak("unplug") if fault.kind == "totem-noisy" else ()
    return words.say("fault-title", fault.kind), *cure


def _lifted(scene: Scene, names: Names, words: Words) -> tuple[str, ...]:
    return words.speak(
        "plate", name=[words.seat_name(s.seat, names) for s in scene.seats if s.plate_empty]
    )


def _refusal(scene: Scene, names: Names, words: Words) -> tuple[str, ...]:
    """Gives the speech for a refusal, but only for one that a player could not guess."""
    why = scene.explained.why if scene.explained else ""
    if why == "plate":
        return _lifted(scene, names, words)
    return words.speak(why) if why in _SPOKEN_REFUSALS else ()


def _option(prompt: Prompt, names: Names, words: Words) -> tuple[str, ...]:
    option = prompt.options[prompt.selected]
    if not isinstance(option, dict):
        return words.speak(f"option-{option}")
    if prompt.selected == 0:
        return words.speak("option-even")
    return words.speak(
        "option-all", name=words.seat_name(max(option, key=lambda s: option[s]), names)
    )


def _menu(scene: Scene, words: Words) -> tuple[str, ...]:
    if scene.menu is None:
        return ()
    item, value = words.say("menu", scene.menu), reading.menu_value(scene)
    if scene.menu == "language":
        return (words.name,)  # the one word that a stranger to the language knows
    if value is None or scene.menu == "volume":
        return (item,)
    return words.speak("on" if value else "off", name=item)


def _lesson(scene: Scene, lesson: LessonScene, names: Names, words: Words) -> tuple[str, ...]:
    name, rule = words.seat_name(lesson.seat, names), words.say("speech-rule", lesson.topic)
    match lesson.stage:
        case "flip":
            return words.speak("lesson-flip", name=name)
        case "watch":
            return (rule,) if lesson.topic in ("all-flip", "end") else ()
        case "grab":
            return (name, rule) if lesson.topic == "duel" else (rule,)
        case "hands-off":
            return (rule,)
    if (wrong := lesson.wrong) is None or wrong.reason == "too-close":
        return words.speak(f"lesson-{lesson.stage}")
    if wrong.kind in events.WINS:
        return words.speak("lesson-not-yours", name=name)
    return _call(wrong, scene, names, words).speech + words.speak("lesson-again")


def _banner(banner: Banner, words: Words) -> tuple[str, ...]:
    if not banner.text:
        return words.speak("no-address")
    spoken = (char for char in banner.text if char in catalog("table")["speech-spelling"])
    return words.speak(banner.kind, spelled=[words.say("speech-spelling", char) for char in spoken])


def phrases(names: Mapping[int, str], words: Words) -> set[str]:
    """Gives every fragment that a cue can hold, so that the voice can render it ahead of time."""
    sections = ("speech", "speech-rule", "speech-spelling", "menu", "fault-title", "checkup-title")
    return {
        *(text for section in sections for text in words.fragments(section)),
        *(
            words.say("hand", place, number=n)
            for place in catalog("table")["hand"]
            for n in range(2, RINGS)
        ),
        words.say("common", "unidentified"),
        words.say("common", "more-fingers"),
        words.name,
        *(
            spoken_fingers(more, fewer, words)
            for fewer, more in combinations(range(1, MAX_FINGERS + 1), 2)
        ),
        # A bot's seat goes by its number even when a name is kept for that seat.
        *(words.seat_name(seat, {}) for seat in (*SEATS, *names)),
        *(name for name in names.values() if name),
    }

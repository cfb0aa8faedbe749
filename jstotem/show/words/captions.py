"""Describes a Scene in three lines: what is going on, the details, and what to press."""

from msgspec import Struct
from msgspec.structs import replace

from jstotem.rules.events import WINS, Call, GameOver
from jstotem.show import reading
from jstotem.show.scene import PLAIN_PAUSES, LessonScene, MenuItem, Prompt, Scene
from jstotem.show.words import calls, checkup, evening
from jstotem.show.words.language import Names, Words, words_in
from jstotem.show.words.lookup import explain, names_in, sentences
from jstotem.show.words.telling import ranking, tell


class Caption(Struct, frozen=True):
    """The lines that describe a Scene. They are plain text, with names as they were typed."""

    title: str
    detail: str = ""
    hint: str = ""
    refusal: str = ""  # why the last press did nothing


def caption(scene: Scene, words: Words) -> Caption:
    """Describes a Scene in that language."""
    names = names_in(scene)
    shown = _caption(scene, names, words)
    if again := scene.again:
        hint = words.say("again", again.deed, name=words.seat_name(again.seat, names))
        return Caption(shown.title, shown.detail, hint)
    if refused := scene.explained:
        why = words.say("refusal", refused.why, name=words.seat_name(refused.seat, names))
        lifted = _plates(scene, names, words) if refused.why == "plate" else ""
        # The hint may be naming those plates already.
        return replace(shown, refusal="" if lifted and lifted in shown.hint else lifted or why)
    return shown


def _caption(scene: Scene, names: Names, words: Words) -> Caption:
    if scene.shutting_down:
        return Caption(words.say("title", "shut-down"), words.say("detail", "shut-down"))
    if banner := scene.banner:
        # The page is open to anyone who watches, so the code is for the panels and the voice only.
        key = banner.kind if banner.text else "no-address"
        return Caption(words.say("title", key), words.say("detail", key, address=banner.text))
    if scene.checkup:
        return Caption(*checkup.lines(scene.checkup, names, words))
    if scene.menu:
        return _menu(scene, scene.menu, words)
    if scene.naming:
        return Caption(words.say("title", "naming"), "", words.say("hint", "naming"))
    if scene.finale:
        detail = sentences(
            evening.running_score(scene.score, words), evening.highlights(scene.score, words)
        )
        return Caption(evening.champions(scene.score, words), detail, words.say("hint", "finale"))
    if scene.phase == "lobby":
        return _lobby(scene, names, words)
    if scene.phase == "paused":
        return _paused(scene, names, words)
    if scene.phase == "count-in":
        if scene.count:
            return Caption(
                words.say("title", "count", count=_count(scene, words)),
                words.say("detail", "count-in"),
            )
        return Caption(words.say("title", "ready"), words.say("detail", "put-back"))
    if scene.prompt:
        return _question(scene, scene.prompt, names, words)
    if scene.phase == "result":
        return _result(scene, names, words)
    if scene.lesson:
        return _lesson(scene, scene.lesson, names, words)
    return _play(scene, names, words)


def _count(scene: Scene, words: Words) -> str:
    return words.say("count-to-three", str(scene.count))


def _menu(scene: Scene, item: MenuItem, words: Words) -> Caption:
    title, value = words.say("menu", item), reading.menu_value(scene)
    if item == "volume":
        title = words.say(
            "title", "setting", item=title, value=words.say("common", "percent", value=value)
        )
    elif item == "language":
        title = words.say(
            "title", "setting", item=title, value=words_in(scene.options.language).name
        )
    elif value is not None:
        title = words.say(
            "title", "setting", item=title, value=words.say("common", "on" if value else "off")
        )
    return Caption(title, words.say("menu-detail", item), words.say("hint", "menu"))


def _lobby(scene: Scene, names: Names, words: Words) -> Caption:
    if fault := reading.stopper(scene):
        return Caption(words.say("title", "not-ready"), explain(fault, words))
    seated = [seat for seat in scene.seats if seat.joined]
    joined = [
        words.seat_name(seat.seat, names) for seat in seated if not (seat.bot and scene.real_cards)
    ]
    modes = (
        words.say("detail", "real-cards") if scene.options.rules.cards == "real" else "",
        words.say("refusal", "bots") if len(joined) < min(2, len(seated)) else "",
        words.say("detail", "children") if scene.options.children else "",
    )
    detail = sentences(
        words.say("detail", "joined", names=words.listed(joined)) if joined else "", *modes
    )
    if scene.open_table:
        hint = words.say("hint", "open-table" if len(joined) < 2 else "open-table-deal")
        if call := scene.call:
            return replace(_call(scene, call, names, "", words), hint=hint)
        duty = "on-duty" if scene.on_duty else "off-duty"
        return Caption(words.say("title", duty), sentences(words.say("detail", duty), detail), hint)
    if len(joined) < 2:
        return Caption(words.say("title", "lobby"), detail, words.say("hint", "join"))
    return Caption(words.say("title", "lobby-ready"), detail, words.say("hint", "deal"))


def _paused(scene: Scene, names: Names, words: Words) -> Caption:
    if fault := reading.stopper(scene):
        return Caption(
            words.say("title", "paused"), explain(fault, words), words.say("detail", "no-penalty")
        )
    if scene.too_many_away:
        return Caption(
            words.say("title", "paused"),
            words.say("detail", "too-many-away"),
            words.say("hint", "away"),
        )
    if scene.pause_reason == "phone":
        away = [s.seat for s in scene.seats if s.phone == "away" and reading.playing(s)]
        waiting = words.say(
            "detail", "phone", names=words.listed([words.seat_name(seat, names) for seat in away])
        )
        detail = sentences(waiting, words.say("detail", "no-penalty"))
        return Caption(words.say("title", "phone"), detail, words.say("hint", "phone"))
    if scene.pause_reason == "restart":
        return Caption(
            words.say("title", "restart"),
            words.say("detail", "restart"),
            words.say("hint", "restart"),
        )
    detail = sentences(news(scene, names, words), words.say("detail", "paused"))
    if scene.pause_reason in ("no-page", "slept"):
        detail = sentences(words.say("detail", str(scene.pause_reason)), detail)
    if cause := reading.past_cause(scene):
        cleared = words.say("detail", "cleared", fault=words.say("fault-title", cause.kind))
        detail = sentences(cleared, words.say("detail", "no-penalty"))
    go_on = words.say(
        "hint", "paused-real-cards" if scene.real_cards and scene.may_finish else "paused"
    )
    may_rest = scene.pause_reason in PLAIN_PAUSES and any(s.may_sit_out for s in scene.seats)
    hint = sentences(go_on, words.say("hint", "sit-out") if may_rest else "")
    return Caption(words.say("title", "paused"), detail, hint)


def _question(scene: Scene, prompt: Prompt, names: Names, words: Words) -> Caption:
    name = words.seat_name(prompt.seat, names)
    left = words.say("detail", "time-left", count=prompt.seconds_left)
    if prompt.kind == "who":
        if prompt.seat is not None:
            hint = words.say("hint", "object-challenge" if prompt.challenge else "object")
            return Caption(words.say("title", "claimed", name=name), left, hint)
        if prompt.rivals:
            rivals = words.listed([words.seat_name(seat, names) for seat in prompt.rivals])
            return Caption(
                words.say("title", "contested", names=rivals),
                left,
                _how_to_claim(prompt, "contested", words),
            )
        if prompt.grab and (off := prompt.grab.hands[0].lifted):
            who = words.listed([words.seat_name(seat, names) for seat in off])
            left = sentences(words.say("detail", "off-plate", names=who), left)
        if won := reading.contest(prompt):
            title = words.say("title", "whose", hand=calls.hand_name(won, won.best, names, words))
            ahead = calls.which_hand(won, names, scene.uncertainty_us, words)
            return Caption(title, sentences(ahead, left), words.say("hint", "who"))
        about = "challenge" if prompt.challenge else "who-fall" if prompt.about == "fall" else ""
        detail = words.say("detail", about) if about else ""
        hint = _how_to_claim(prompt, "who", words)
        return Caption(words.say("title", f"who-{prompt.about}"), sentences(detail, left), hint)
    if prompt.kind == "choice":
        title = words.say("title", "choice", name=name)
        arrow = reading.offered_arrow(prompt)
        offer = words.say("arrow", arrow) if arrow else words.say("detail", "the-duel")
    else:
        title = words.say("title", "share", name=name, count=prompt.stake)
        offer = words.listed(
            [
                words.say("detail", "part", name=words.seat_name(seat, names), count=count)
                for seat, count in reading.offered_share(prompt).items()
            ]
        )
    detail = sentences(words.say("detail", "offer", offer=offer), left)
    return Caption(title, detail, words.say("hint", "options", name=name))


def _how_to_claim(prompt: Prompt, hint: str, words: Words) -> str:
    return words.say("hint", "who-challenge" if prompt.challenge else hint)


def _result(scene: Scene, names: Names, words: Words) -> Caption:
    places = {seat.seat: seat.place for seat in scene.seats if seat.place is not None}
    winners = [words.seat_name(seat, names) for seat, place in places.items() if place == 1]
    key = "winner" if winners else "over"
    last_call = tell(scene.call, names, scene.uncertainty_us, words) if scene.call else ""
    standings = (
        words.say("detail", "places", places=ranking(places, names, words)) if places else ""
    )
    hint = sentences(
        words.say("hint", "result" if scene.may_deal else "result-alone"),
        words.say("hint", "challenge") if scene.may_challenge else "",
    )
    detail = sentences(news(scene, names, words), standings, last_call or "")
    if scene.played:
        summary = evening.summary(scene.played, words, real_cards=scene.real_cards)
        detail = sentences(detail, summary, evening.running_score(scene.score, words))
    return Caption(
        words.say("title", key, names=words.listed(winners), count=len(winners)), detail, hint
    )


def news(scene: Scene, names: Names, words: Words) -> str:
    """Tells of a last card's penalty, a stall, who has gone out or left, and why the game ended."""
    if scene.played_out:
        return words.say("ending", "played-out")
    return sentences(
        *(
            words.say("ending", event.why)
            if isinstance(event, GameOver)
            else tell(event, names, 0, words) or ""
            for event in (scene.notice, *scene.news)
            if event
        )
    )


def _lesson(scene: Scene, lesson: LessonScene, names: Names, words: Words) -> Caption:
    rule, name = words.say("lesson-rule", lesson.topic), words.seat_name(lesson.seat, names)
    if lesson.topic == "end":
        return Caption(words.say("title", "lesson-end"), rule)
    topic = words.say("lesson-topic", lesson.topic)
    title = words.say("title", "lesson", number=lesson.number, total=lesson.total, topic=topic)
    step = words.say("lesson-step", lesson.stage, name=name)
    if lesson.stage == "grab" and lesson.topic == "fast-grab":
        step = words.say("lesson-step", "all-grab")
    if (wrong := lesson.wrong) and wrong.kind in WINS:
        rule = words.say(
            "lesson-step", "not-yours", winner=words.seat_name(wrong.seat, names), name=name
        )
    elif wrong:
        rule = tell(wrong, names, scene.uncertainty_us, words) or ""
    detail = sentences(rule, step) if wrong else sentences(step, rule)
    return Caption(title, detail, words.say("hint", "lesson"))


def _play(scene: Scene, names: Names, words: Words) -> Caption:
    notice = news(scene, names, words)
    if scene.call and (scene.real_cards or not (scene.count or scene.on_duty)):
        return _call(scene, scene.call, names, notice, words)
    if scene.real_cards:
        key = "on-duty" if scene.on_duty else "off-duty"
        return Caption(
            words.say("title", key),
            notice or words.say("detail", key),
            sentences(words.say("hint", "turn-light"), words.say("hint", "end-real-cards")),
        )
    if scene.call and reading.regrab(scene.call):
        why = calls.reason(scene.call, names, scene.uncertainty_us, words)
        notice = sentences(why, words.say("detail", "regrab"), notice)
        if scene.count and not scene.on_duty:
            return Caption(words.say("title", "regrab", count=_count(scene, words)), notice)
    if scene.waiting:
        title = words.card_name(scene.waiting)
        if scene.count:
            title = words.say("title", "arrow-count", arrow=title, count=_count(scene, words))
        return Caption(title, sentences(notice, words.say("detail", scene.waiting)))
    rule = words.say("detail", "color-match") if scene.color_match else ""
    if any(seat.stale for seat in scene.seats):
        rule = sentences(rule, words.say("detail", "stale"))
    if scene.turn is None:
        return Caption(words.say("title", "no-flips"), sentences(notice, rule))
    title = words.say(
        "title",
        "turn" if reading.to_flip(scene) else "next",
        name=words.seat_name(scene.turn, names),
    )
    return Caption(title, sentences(notice, rule), _next(scene, names, words))


def _call(scene: Scene, call: Call, names: Names, notice: str, words: Words) -> Caption:
    detail = sentences(
        words.say("detail", "fumble") if scene.fumbled else "",
        calls.reason(call, names, scene.uncertainty_us, words),
        calls.cost(call, names, words),
        notice,
    )
    if reading.regrab(call):
        detail = sentences(detail, words.say("detail", "settle" if scene.real_cards else "regrab"))
    dispute = (
        words.say("hint", "unmark" if call.kind == "mistake" else "mark") if scene.may_mark else ""
    )
    if scene.claimants:
        dispute = sentences(words.say("hint", "reclaim" if call.seat else "claim"), dispute)
    elif scene.may_challenge and not scene.real_cards:
        dispute = words.say("hint", "challenge")
    return Caption(
        calls.headline(call, names, words), detail, sentences(_next(scene, names, words), dispute)
    )


def _plates(scene: Scene, names: Names, words: Words) -> str:
    empty = [words.seat_name(seat.seat, names) for seat in scene.seats if seat.plate_empty]
    return words.say("hint", "plate", names=words.listed(empty)) if empty else ""


def _next(scene: Scene, names: Names, words: Words) -> str:
    if not scene.on_duty and (scene.hands or scene.tilted):
        return words.say("detail", "put-back")
    if scene.real_cards:
        return words.say("hint", "on-duty") if scene.on_duty else ""
    if scene.turn is None or (reading.regrab(scene.call) and not scene.on_duty):
        return ""
    if plates := _plates(scene, names, words):
        return plates
    name = words.seat_name(scene.turn, names)
    if reading.to_flip(scene):
        return words.say("hint", "flip", name=name)
    return words.say("hint", "flip-next", name=name) if scene.call and not scene.on_duty else ""

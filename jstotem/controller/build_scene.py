"""Builds the `Scene`, which is all that the lights, the sounds and the page are told."""

from functools import partial

from jstotem.controller import breaks, checkup, claims, countdown, evening, flow, lobby, phones
from jstotem.controller.answering import options
from jstotem.controller.room import Room
from jstotem.controller.session import Session
from jstotem.rules import questions
from jstotem.rules.cards import COLOR_MATCH, Seat
from jstotem.rules.endings import final_places
from jstotem.rules.totem import MAX_FINGERS, Grab
from jstotem.rules.view import View
from jstotem.show.scene import HandScene, Prompt, Scene, SeatScene

SECOND = 1_000_000


def _answer_time_left(room: Room, session: Session) -> int:
    return questions.runs_out(session.state) - session.game_us(room.now)


def changes_at(room: Room) -> int | None:
    """Returns the next time at which the scene will change without any input."""
    times: list[int | None] = [*countdown.beats(room)]
    if (session := room.session) and session.running:
        times.append(session.host_us(session.view.flips_from))
        if room.answering:
            times.append(room.now + (_answer_time_left(room, session) - 1) % SECOND + 1)
    return min((at for at in times if at is not None and at > room.now), default=None)


def scene(room: Room) -> Scene:
    """Returns the scene as it is now."""
    senses, session, phase = room.senses, room.dealt, room.phase
    hands = tuple(
        HandScene(
            hand.seat,
            hand.rings,
            (hand.fingers or min(MAX_FINGERS, len(hand.rings))) if hand.counted else None,
        )
        for hand in senses.hands.on.values()
    )
    any_scene = partial(
        Scene,
        phase,
        _seats(room),
        room.options,
        hands=hands,
        tilted=senses.tilted,
        refused=room.refused.value,
        explained=room.explained.value,
        again=room.asked_again.value,
        faults=room.faults,
        menu=room.menu.value,
        checkup=room.checkup.value,
        may_test_seats=checkup.may_test_seats(room),
        may_calibrate=checkup.may_calibrate(room),
        shutting_down=room.shutting_down,
        uncertainty_us=senses.abilities.uncertainty_us,
    )
    if session is None:
        if table := room.open_table:
            any_scene = partial(
                any_scene,
                open_table=True,
                on_duty=table.view.on_duty,
                call=table.call,
                fumbled=table.fumbled,
                touches=table.touches,
                may_mark=table.view.may_mark,
                marked=table.view.marked,
            )
        return any_scene(
            real_cards=room.options.rules.cards == "real",
            rules=room.options.settings(),
            children=room.options.children,
            score=room.guests.score,
            finale=room.guests.kept.finale,
            may_deal=not lobby.why_no_deal(room),
            may_teach=not lobby.why_no_lesson(room),
            banner=room.banner.value,
        )
    view, live = session.view, session.running
    return any_scene(
        real_cards=view.real_cards,
        pot=view.pot,
        turn=view.turn,
        may_flip=live and not view.regrab and session.game_us(room.now) >= view.flips_from,
        on_duty=live and view.on_duty,
        waiting=view.waiting if live else None,
        color_match=live and view.color_match,
        count=countdown.count(room),
        prompt=_prompt(room, session) if live else None,
        call=session.call,
        calls=len(session.calls),
        fumbled=session.fumbled,
        touches=session.touches,
        notice=session.notice,
        news=session.news,
        rules=session.state.settings,
        children=session.children,
        score=room.guests.score,
        played=evening.played(room) if phase == "result" else None,
        played_out=session.played_out,
        naming=bool(room.naming.value),
        claimants=() if room.answering else claims.claimants(room),
        may_finish=flow.may_finish(room),
        too_many_away=flow.too_many_away(room),
        plates_block=bool(room.awaited_plates),
        may_challenge=live and view.may_challenge and not room.lesson,
        may_mark=live and view.may_mark,
        marked=view.marked,
        may_deal=phase == "result" and not lobby.why_no_deal(room),
        may_resume=phase == "paused" and not flow.why_no_resume(room),
        pause_reason=room.pause_reason,
        lesson=room.lesson.scene() if room.lesson else None,
        banner=room.banner.value if phase in ("paused", "result") else None,
    )


def _seats(room: Room) -> tuple[SeatScene, ...]:
    session, guests = room.dealt, room.guests
    empty = room.senses.lifted(room.playing) if room.phase != "result" else []
    plateless = room.senses.without_plates(room.playing)
    view = session.view if session else None
    placed: dict[Seat, int] = {}
    if session and view:
        out = {seat: place for place, seat in enumerate(view.out, 1)}
        placed = final_places(session.state) if view.over else out
    here, bots = guests.here, guests.bots
    names = next_names = {seat: room.next_name(seat) for seat in room.seats}
    if session and view:  # a seat that was not dealt in is shown as it will be
        names = names | {seat: session.names.get(seat, "") for seat in view.seats}
        bots = bots.difference(view.seats).union(session.bots)
    return tuple(
        SeatScene(
            seat,
            name=names.get(seat, ""),
            joined=seat in (view.seats if view else here),
            bot=seat in bots,
            handicap=0 if seat in bots else guests.head_start(seat),
            plate_empty=seat in empty,
            no_plate=seat in plateless,
            uses_plate=seat not in room.preferences.no_plates,
            top=view.top.get(seat) if view and session and session.running else None,
            draw=view.draw.get(seat, 0) if view else 0,
            face_up=view.face_up.get(seat, 0) if view else 0,
            place=placed.get(seat),
            left=bool(view and seat in view.left),
            away=bool(view and seat in view.away),
            next_deal=seat in here,
            next_name=next_names[seat],
            next_bot=guests.place(seat).bot,
            reserved=guests.is_reserved(seat),
            ready=seat in room.ready,
            may_sit_out=breaks.may_sit_out(room, seat),
            may_come_back=breaks.may_come_back(room, seat),
            may_leave=flow.may_leave(room, seat),
            bad_connection=seat in room.senses.connections.bad,
            stale=bool(view and _stale(view, seat)),
            phone=phones.presence(room, seat),
        )
        for seat in room.seats
    )


def _stale(view: View, seat: Seat) -> bool:
    """Whether the seat's top card is too old to start a duel.

    A COLOR MATCH stays in force, and in its own round it brings old cards to life (rule 4.4).
    """
    if view.color_match and (view.colors_live or view.top.get(seat) == COLOR_MATCH):
        return False
    return seat in view.top and seat not in view.fresh


def _prompt(room: Room, session: Session) -> Prompt | None:
    answering = room.answering
    if answering is None:
        return None
    question = answering.question
    return Prompt(
        question.kind,
        "grab" if isinstance(question.cause, Grab) else "fall",
        seconds_left=-(-_answer_time_left(room, session) // SECOND),
        seconds=-(-max(answering.allowed_us, _answer_time_left(room, session)) // SECOND),
        challenge=question.challenge,
        seat=answering.favorite if question.kind == "who" else question.seat,
        claimants=claims.claimants(room),
        rivals=answering.rivals,
        number=session.questions,
        stake=question.stake,
        options=options(question),
        selected=answering.selected,
        own_split=answering.own_split,
        arrow=question.arrow,
        grab=session.grab,
    )

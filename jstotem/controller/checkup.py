"""Checking the table without a terminal: calibrating the plates, and testing each seat."""

from msgspec.structs import replace

from jstotem.controller.outbox import Calibrate
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat
from jstotem.sensing.readings import Calibrated
from jstotem.show.scene import Checkup, Part, Signal

HANDS_OFF_US = 4_000_000
ANSWER_US = 3_000_000
OUTCOME_US = 8_000_000
SEAT_TEST_US = 120_000_000  # since the last part that worked


def _show(room: Room, checkup: Checkup, for_us: int) -> bool:
    room.menu.clear()
    room.checkup.set(checkup, room.now + for_us)
    room.signal(Signal("checkup"))
    return True


def may_test_seats(room: Room) -> bool:
    return not room.kind.played_on_page and room.phase in ("lobby", "paused")


def may_calibrate(room: Room) -> bool:
    return may_test_seats(room) and room.senses.has_plates


def calibrate(room: Room) -> bool:
    """Starts calibrating the plates, by asking everyone to take their hands off."""
    return may_calibrate(room) and _show(room, Checkup("hands-off"), HANDS_OFF_US)


def calibrated(room: Room, outcome: Calibrated) -> None:
    """Shows the outcome of a calibration, if the table is waiting for one."""
    if room.checkup.value and room.checkup.value.stage == "measuring":
        stage = Checkup("calibrated" if outcome.trouble is None else "failed")
        _show(room, replace(stage, trouble=outcome.trouble, blamed=outcome.seats), OUTCOME_US)


def test_seats(room: Room) -> bool:
    """Starts the test in which each seat tries its button, its plate and the totem."""
    parts: tuple[Part, ...] = (
        ("button", "plate", "totem") if room.senses.plates_work else ("button",)
    )
    checkup = Checkup("seats", parts=parts, passed=dict.fromkeys(room.config.seats, ()))
    return may_test_seats(room) and _show(room, checkup, SEAT_TEST_US)


def press(room: Room, seat: Seat) -> bool:
    """Notes that the seat's button works."""
    _pass(room, seat, "button")
    return True


def settle(room: Room) -> None:
    """Notes each plate and hand that the table feels, and ends the checkup when play starts."""
    if room.checkup.value is None:
        return
    if not may_test_seats(room):
        room.checkup.clear()
    for seat in room.senses.covered:
        _pass(room, seat, "plate")
    for hand in room.senses.hands.on.values():
        if hand.seat is not None:
            _pass(room, hand.seat, "totem")


def _pass(room: Room, seat: Seat, part: Part) -> None:
    checkup = room.checkup.value
    if checkup is None or part not in checkup.parts or seat not in checkup.passed:
        return
    if part not in checkup.passed[seat]:
        passed = checkup.passed | {seat: (*checkup.passed[seat], part)}
        room.checkup.set(replace(checkup, passed=passed), room.now + SEAT_TEST_US)
        room.signal(Signal("seat-tested", seat))


def close(room: Room) -> bool:
    room.checkup.clear()
    return True


def go_on(room: Room) -> None:
    """Moves to the next stage, now that the time for this one is up."""
    match room.checkup.value:
        case Checkup(stage="hands-off"):
            room.outbox.orders.append(Calibrate())
            room.checkup.set(Checkup("measuring"), room.now + ANSWER_US)
        case Checkup(stage="measuring"):
            calibrated(room, Calibrated("no-answer"))
        case _:
            close(room)

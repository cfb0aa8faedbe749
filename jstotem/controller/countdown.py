"""The 1-2-3 before play starts, an all-flip, a regrab or the totem's return to duty."""

from jstotem.controller.room import Room
from jstotem.rules.settings import us


def span(room: Room) -> tuple[int, int] | None:
    """Returns the host's times at which the current 1-2-3 starts and ends, if there is one."""
    session = room.session
    if session is None:
        return None
    length = us(session.state.settings.countdown_ms)
    if room.count_from is not None:  # real cards are in the players' hands, and need no 1-2-3
        return room.count_from, room.count_from + (0 if session.state.real_cards else length)
    ends = session.host_us(session.view.countdown_ends) if session.state.deadline else None
    return None if ends is None else (ends - length, ends)


def beats(room: Room) -> list[int]:
    """Returns the host's times of the three beats, or none if nothing is being counted."""
    start, end = span(room) or (0, 0)
    return [start + (end - start) * beat // 3 for beat in range(3)] if start < end else []


def count(room: Room) -> int:
    """Returns how many beats have sounded, from 0 to 3."""
    return sum(beat <= room.now for beat in beats(room))

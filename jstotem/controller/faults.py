"""Gathers the faults, announces each once, and pauses the game for any that prevents fair play."""

from jstotem.controller import flow
from jstotem.controller.modes import Mode, mode
from jstotem.controller.room import Room
from jstotem.show.scene import PLAIN_PAUSES, Fault, Signal


def settle(room: Room) -> None:
    """Updates the list of faults, and pauses or resumes the game to suit it."""
    if room.phase == "play":
        # These are only news, and need not stay in view during play.
        for news in ("damaged-file", "bad-setting", "newer-file", "wifi-full"):
            room.reported.pop(news, None)
    faults = room.senses.faults() + [Fault(kind, detail) for kind, detail in room.reported.items()]
    stuck = [seat or "table" for seat, button in room.buttons.items() if button.stuck]
    if stuck := stuck + ["tilt"] * room.senses.switch_stuck:
        faults.append(Fault("stuck-button", switches=tuple(stuck)))
    if tuple(faults) != room.faults:
        _announce(room, faults)
        room.faults = tuple(faults)
    if room.senses.lost:
        flow.pause(room, room.senses.lost.why)
    elif "buttons-dead" in room.reported:
        flow.pause(room, "buttons-dead")
    elif _goes_on_by_itself(room) and mode(room) is Mode.PAUSED:
        room.pause_reason = "players" if flow.why_no_resume(room) else None


def _goes_on_by_itself(room: Room) -> bool:
    """Whether the pause ends with its fault: after noise, or any fault with real cards."""
    if room.game and room.game.state.real_cards:
        return room.pause_reason is not None and room.pause_reason not in PLAIN_PAUSES
    return room.pause_reason == "totem-noisy"


def _announce(room: Room, faults: list[Fault]) -> None:
    kinds, known = ({fault.kind for fault in each} for each in (faults, room.faults))
    for fault in faults:
        if fault.kind not in known:
            room.signal(Signal("fault", fault=fault))
    for fault in room.faults:
        if fault.kind not in kinds:
            room.signal(Signal("cleared", fault=fault))

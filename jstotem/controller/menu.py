"""The table button's menu."""

from jstotem.config.languages import LANGUAGES
from jstotem.controller import breaks, checkup, closing, flow, lobby
from jstotem.controller.actions import Prefer
from jstotem.controller.outbox import FindAddress, ShutDown
from jstotem.controller.room import Room
from jstotem.rules.cards import Seat
from jstotem.show.scene import MenuItem, Signal

OPEN_US = 20_000_000
VOLUMES = (0, 20, 40, 70, 100)


def items(room: Room) -> list[MenuItem]:
    """Lists the items that the menu has at this moment, in order."""
    found: list[MenuItem]
    if room.phase == "paused":
        found = _in_a_pause(room)
    else:
        found = ["lesson", "children", "real-cards", "color-blind", "volume"]
        if room.options.rules.cards == "real":
            found = ["real-cards", "volume"]
        if closing.may_end_evening(room):
            found.insert(0, "champion")
    if room.kind.played_on_page:
        return found
    found += ["address", "shut-down", "test-seats"]
    if checkup.may_calibrate(room):
        needed = any(fault.kind == "plates-uncalibrated" for fault in room.faults)
        found = ["calibrate", *found, "plates"] if needed else [*found, "calibrate", "plates"]
    return [*found, "language"] if len(LANGUAGES) > 1 else found


def _in_a_pause(room: Room) -> list[MenuItem]:
    found: list[MenuItem] = ["volume"]
    if any(flow.may_leave(room, seat) for seat in breaks.away(room)):
        found.append("leave")
    if room.game and room.game.state.real_cards:
        return ["finish", *found, "abandon"] if flow.may_finish(room) else [*found, "abandon"]
    end: MenuItem = "finish" if flow.may_finish(room) else "abandon"
    # After a restart the question is whether to go on or start afresh.
    return [end, *found] if room.pause_reason == "restart" else [*found, end]


def next_item(room: Room) -> bool:
    """Moves to the next item, or opens the menu at its first."""
    choices = items(room)
    place = choices.index(room.menu.value) + 1 if room.menu.value in choices else 0
    room.menu.set(choices[place % len(choices)], room.now + OPEN_US)
    room.banner.clear()
    room.naming.clear()
    room.signal(Signal("menu"))
    return True


def close(room: Room) -> bool:
    room.menu.clear()
    return True


def choose_for_seat(room: Room, seat: Seat) -> bool:
    """Switches one seat's plate on or off, while the menu shows the plates."""
    if room.menu.value != "plates":
        return False
    room.menu.until = room.now + OPEN_US
    lobby.prefer(room, Prefer(no_plates=tuple(sorted(set(room.preferences.no_plates) ^ {seat}))))
    room.signal(Signal("plate-chosen", seat))
    return True


def choose(room: Room) -> bool:
    """Carries out the item that the menu shows. The menu stays open after changing a setting."""
    options = room.options
    room.menu.until = room.now + OPEN_US
    match room.menu.value:
        case "children":
            return lobby.prefer(room, Prefer(children=not options.children))
        case "color-blind":
            return lobby.prefer(room, Prefer(color_blind=not options.color_blind))
        case "real-cards":
            cards = "virtual" if options.rules.cards == "real" else "real"
            return lobby.prefer(room, Prefer(rules={"cards": cards}))
        case "volume":
            louder = next((volume for volume in VOLUMES if volume > options.volume), VOLUMES[0])
            return lobby.prefer(room, Prefer(volume=louder))
        case "language":
            after = LANGUAGES[(LANGUAGES.index(options.language) + 1) % len(LANGUAGES)]
            return lobby.prefer(room, Prefer(language=after))
        case "plates":
            seats = tuple(room.config.seats)
            none_in_use = set(seats) <= set(room.preferences.no_plates)
            return lobby.prefer(room, Prefer(no_plates=() if none_in_use else seats))
        case "calibrate":
            return checkup.calibrate(room)
        case "test-seats":
            return checkup.test_seats(room)
        case "lesson":
            return close(room) and lobby.start_lesson(room)
        case "abandon":
            return close(room) and flow.to_lobby(room)
        case "leave":
            return close(room) and breaks.let_go(room)
        case "finish":
            return close(room) and closing.finish(room)
        case "champion":
            return close(room) and closing.end_evening(room)
        case "address":
            room.outbox.orders.append(FindAddress())
        case "shut-down":
            closing.go_home(room)
            room.shutting_down = True
            room.signal(Signal("shut-down"))
            room.outbox.orders.append(ShutDown())
    return close(room)

"""A controller with no wiring around it."""

from jstotem.controller.controller import Controller
from jstotem.controller.table_kind import TableKind
from jstotem.records.guest_list import GuestList
from jstotem.records.guests import Guests
from jstotem.records.roster import Roster


def bare_controller(config, abilities, preferences, rng, now_us, kind=TableKind.REAL):
    """It starts with an empty guest list."""
    guests = Guests(GuestList(), Roster(), 0)
    return Controller(config, abilities, preferences, rng, now_us, kind, guests)

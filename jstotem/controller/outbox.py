"""The controller's orders to the wiring, which does all the I/O."""

from typing import TypeAlias

from msgspec import Struct

from jstotem.preferences import Preferences
from jstotem.records.guest_list import GuestList
from jstotem.rules.inputs import Input
from jstotem.rules.replay import Recording
from jstotem.show.scene import Happening


class StartRecording(Struct, frozen=True):
    """Start the recording of a new game."""

    recording: Recording


class Record(Struct, frozen=True):
    """Add one input to the current recording."""

    move: Input
    makes_call: bool  # which must not be shown before this line is written


class KeepPreferences(Struct, frozen=True):
    """Save the preferences."""

    preferences: Preferences


class KeepGuests(Struct, frozen=True):
    """Save the guest list."""

    guests: GuestList


class FindAddress(Struct, frozen=True):
    """Look up the page's address, and pass it to `Controller.show_banner`."""


class Calibrate(Struct, frozen=True):
    """Have the sensor measure the empty plates."""


class ShutDown(Struct, frozen=True):
    """Shut the Pi down."""


Order: TypeAlias = (
    StartRecording | Record | KeepPreferences | KeepGuests | FindAddress | Calibrate | ShutDown
)


class Outbox(Struct):
    """The orders and happenings that the wiring has not yet collected."""

    orders: list[Order] = []
    happenings: list[Happening] = []

"""What the controller wants done. The wiring does it."""

from typing import TypeAlias

from msgspec import Struct

from jstotem.preferences import Preferences
from jstotem.records.guest_list import GuestList
from jstotem.rules.inputs import Input
from jstotem.rules.replay import Recording
from jstotem.show.scene import Happening


class StartRecording(Struct, frozen=True):
    recording: Recording


class Record(Struct, frozen=True):
    move: Input
    makes_call: bool  # which must not be shown before this line is written


class KeepPreferences(Struct, frozen=True):
    preferences: Preferences


class KeepGuests(Struct, frozen=True):
    guests: GuestList


class FindAddress(Struct, frozen=True):
    pass


class Calibrate(Struct, frozen=True):
    pass


class ShutDown(Struct, frozen=True):
    pass


Order: TypeAlias = (
    StartRecording | Record | KeepPreferences | KeepGuests | FindAddress | Calibrate | ShutDown
)


class Outbox(Struct):
    orders: list[Order] = []
    happenings: list[Happening] = []

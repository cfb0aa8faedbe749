"""What a browser may send: the table's actions and moves, the steps of pairing, and joining."""

from typing import Annotated

from msgspec import DecodeError, Meta, Struct
from msgspec.json import Decoder

from jstotem.config.schema import SeatNumber
from jstotem.controller.actions import Action
from jstotem.errors import UserError
from jstotem.web.moves import Move, Tick


class _Step(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class AskCode(_Step, frozen=True, tag="ask-code"):
    pass


class GiveCode(_Step, frozen=True, tag="give-code"):
    code: str


class ShowToken(_Step, frozen=True, tag="show-token"):
    token: str


class ShowInvitation(_Step, frozen=True, tag="show-invitation"):
    code: str


class TakeSeat(_Step, frozen=True, tag="take-seat"):
    code: str
    seat: SeatNumber
    name: Annotated[str, Meta(max_length=200)] = ""
    known: bool | None = None  # whether they are the player who already has that name


class AskForSeat(_Step, frozen=True, tag="ask-for-seat"):
    code: str
    seat: SeatNumber


class GrantSeat(_Step, frozen=True, tag="grant-seat"):
    seat: SeatNumber
    grant: bool


class LeaveSeat(_Step, frozen=True, tag="leave-seat"):
    pass


class AskGuests(_Step, frozen=True, tag="ask-guests"):
    pass


class FreeSeat(_Step, frozen=True, tag="free-seat"):
    seat: SeatNumber


class RenewInvitation(_Step, frozen=True, tag="renew-invitation"):
    pass


class UnpairOthers(_Step, frozen=True, tag="unpair-others"):
    pass


Entering = AskCode | GiveCode | ShowToken | ShowInvitation | TakeSeat | AskForSeat | LeaveSeat
Hosting = AskGuests | FreeSeat | RenewInvitation | UnpairOthers
Message = Action | Move | Tick | GrantSeat | Entering | Hosting

_decoder: Decoder[Message] = Decoder(Message)


def decode(data: str | bytes) -> Message:
    try:
        return _decoder.decode(data)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise UserError(f"The table cannot use that: {error}") from None

"""Short ways to write a deal, and to start a game from one."""

import json

from msgspec.structs import replace

from jstotem.controller import flow, lobby
from jstotem.rules.deal import Deal
from jstotem.rules.formats import FORMAT, FORMAT_1_SETTINGS
from jstotem.rules.recording import dump
from jstotem.rules.replay import Recording
from jstotem.rules.settings import Settings

DUEL = {1: "7-green 1-green 11-green", 2: "7-purple 2-purple 12-purple"}


def scripted(draw, *, pot="", first=None, names=None, bots=(), format=FORMAT, **rules):
    """`draw` maps each seat to its cards, top first, with spaces between them."""
    piles = {seat: tuple(cards.split()) for seat, cards in draw.items()}
    deal = Deal(Settings(**rules), piles, first or min(draw), tuple(pot.split()), format)
    return Recording(deal, [], names or {}, tuple(bots))


def begin(controller, recording):
    """Starts a game from this deal, in place of any that is on. The product only shuffles."""
    room, guests = controller._room, controller.guests
    flow.put_away(room)
    controller.seat(dict.fromkeys(recording.deal.draw, "person"))
    for seat in recording.bots:
        guests.seat_bot(seat)
    for seat, name in recording.names.items():
        if seat not in recording.bots:
            guests.introduce(seat, name, "known")
    names = {seat: name for seat in guests.people if (name := guests.name(seat))}
    lobby.begin(room, replace(recording, names=names | recording.names))
    controller._settle()


def dump_any_format(recording):
    """Gives a recording's bytes. Format 1, which the product only reads, has fewer settings."""
    if recording.deal.format > 1:
        return dump(recording)
    first, inputs = dump(recording).split(b"\n", 1)
    header = json.loads(first)
    header["rules"] = {k: v for k, v in header["rules"].items() if k in FORMAT_1_SETTINGS}
    return json.dumps(header).encode() + b"\n" + inputs

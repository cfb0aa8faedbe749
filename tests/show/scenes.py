"""Scenes to show: made by hand, or at random around the events of the worked scenarios."""

from functools import cache
from pathlib import Path
from random import Random
from typing import get_args

from msgspec.structs import replace

from jstotem.config.schema import Config, Leds
from jstotem.preferences import Preferences, options
from jstotem.rules import events
from jstotem.rules.cards import CARDS
from jstotem.rules.replay import replay
from jstotem.rules.totem import Fall, Grab, Hand
from jstotem.show import scene as kinds
from jstotem.show.scene import Scene, SeatScene
from jstotem.storage.folder import load_recording

NAMES = {1: "Ana", 2: "Ben", 3: "Cho"}
OPTIONS = options(Config(), Preferences())
FULL, CHEAP = Leds(), Leds(panel=False, strip=1, ring=0)
FAULTS, MENU = get_args(kinds.FaultKind), get_args(kinds.MenuItem)
REFUSALS = [why for kind in get_args(kinds.WhyNot) for why in get_args(kind)]
SIGNALS = get_args(kinds.Signal.__annotations__["kind"])


def table(phase="play", seats=None, **fields):
    """Ana, Ben and Cho, and a free fourth seat. `seats` maps a seat to its changes."""
    everyone = [SeatScene(seat, name, joined=True, draw=20) for seat, name in NAMES.items()]
    changed = (replace(s, **(seats or {}).get(s.seat, {})) for s in (*everyone, SeatScene(4)))
    fields = {"options": OPTIONS, "uncertainty_us": 1600} | fields
    return Scene(phase, tuple(changed), **fields)


def hand(seat, landed_ms, *rings, counted=True):
    return Hand(seat, round(landed_ms * 1000), rings, len(rings), counted=counted)


def duel(*hands, late=(), kind="duel"):
    """Won by the first hand, half a second after the flip. Ben takes the cards."""
    grab = Grab(min(each.landed for each in hands), hands, late)
    taken = {2: 7} if kind == "duel" else {}
    return events.Call(0, 0, kind, hands[0].seat, grab.by, grab, -500_000, tuple(taken), taken)


ALONE = duel(hand(1, 0, 3, 4))
BY_FINGERS = duel(hand(1, 12, 2, 3, 4, 5), hand(2, 0, 6, 7, 8))
BY_MORE = duel(hand(1, 12, 2, 3, 4, 5), hand(2, 0, 6, 7, 8, counted=False))
BY_BASE = duel(hand(1, 12, 1, 2), hand(2, 0, 4, 5))
MISTAKE = replace(ALONE, kind="mistake", by=None, losers=(), taken={1: 9})
KNOCK_OVER = replace(MISTAKE, kind="knock-over", cause=Fall(0, 1))
VOID = replace(MISTAKE, kind="void", seat=None, taken={})
CHOICE = kinds.Prompt("choice", "grab", 9, 10, seat=1, options=("duel", "arrow"), arrow="all-flip")
SHARE = kinds.Prompt("share", "grab", 9, 10, seat=1, stake=5, options=({2: 3, 3: 2}, {2: 0, 3: 5}))
WHO = kinds.Prompt("who", "fall", 4, 10)
UNNAMED = Grab(0, (hand(None, 12, 0, 1, 2, 3), hand(None, 0, 6, 7, 8)), ())
WHOSE = kinds.Prompt("who", "grab", 9, 10, grab=UNNAMED)


@cache
def scenario_events():
    paths = sorted((Path(__file__).parents[1] / "scenarios").glob("*.jsonl"))
    return {path.stem: replay(load_recording(path).recording)[1] for path in paths}


@cache
def every(kind):
    return [e for game in scenario_events().values() for e in game if isinstance(e, kind)]


def any_scene(seed):
    """Its fields need not make sense together: the show must bear that too."""
    rng = Random(seed)

    def sometimes(*choices, odds=0.2):
        return rng.choice(choices) if rng.random() < odds else None

    def maybe(odds=0.2):
        return rng.random() < odds

    numbers = range(1, rng.randint(2, 8) + 1)
    seats = tuple(
        SeatScene(
            seat, NAMES.get(seat, ""), maybe(0.8), maybe(), 0, maybe(),
            sometimes(*sorted(CARDS), odds=0.6), rng.randint(0, 60), rng.randint(0, 9),
            sometimes(*numbers), maybe(0.05),
        )
        for seat in numbers
    )  # fmt: skip
    prompts = (WHO, WHOSE, replace(WHO, challenge=True, seat=2), CHOICE, replace(SHARE, selected=1))
    topic = rng.choice(get_args(kinds.Topic))
    stage = rng.choice(get_args(kinds.Stage))
    notices = every(events.LastCardPenalty | events.Stalled | events.Upheld)
    return Scene(
        rng.choice((*get_args(kinds.Phase), "play", "play")),
        seats,
        replace(OPTIONS, color_blind=maybe(), children=maybe(), volume=rng.choice((0, 20, 100))),
        real_cards=maybe(0.3),
        hands=(kinds.HandScene(sometimes(1, odds=0.7), (1,), sometimes(1, 5, odds=0.7)),) * maybe(),
        tilted=maybe(),
        pot=rng.choice((0, 1, 5, 70)),
        turn=sometimes(*numbers, odds=0.9),
        may_flip=maybe(0.5),
        on_duty=maybe(0.4),
        waiting=sometimes("fast-grab", "all-flip"),
        color_match=maybe(),
        count=sometimes(1, 2, 3) or 0,
        prompt=sometimes(*prompts),
        call=sometimes(
            rng.choice(every(events.Call)), BY_FINGERS, BY_MORE, BY_BASE, KNOCK_OVER, odds=0.5
        ),
        fumbled=maybe(),
        notice=sometimes(*notices),
        may_challenge=maybe(),
        may_mark=maybe(),
        refused=sometimes(kinds.Refused(sometimes(1, 2, odds=0.6), rng.choice(REFUSALS))),
        explained=sometimes(kinds.Refused(1, rng.choice(REFUSALS))),
        pause_reason=sometimes("players", "restart", rng.choice(FAULTS), odds=0.8),
        faults=tuple(map(kinds.Fault, rng.sample(FAULTS, sometimes(1, 3) or 0))),
        menu=sometimes(*MENU, odds=0.1),
        lesson=sometimes(kinds.LessonScene(topic, stage, 1, 2, 5, sometimes(ALONE, MISTAKE, VOID))),
        banner=sometimes(
            kinds.Banner("code", "071958"),
            kinds.Banner("address", "192.168.1.20:8080"),
            kinds.Banner("address", ""),
            odds=0.05,
        ),
        shutting_down=maybe(0.02),
    )

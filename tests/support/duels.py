"""Playing a duel at a served virtual table, through its pins and its totem."""

import time

from jstotem.web.moves import Grip, Press


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the table never got there"
        time.sleep(0.02)


def flip(table, seat):
    until(lambda: table.scene.phase == "play" and table.scene.turn == seat and table.scene.may_flip)
    table.move(Press(seat, True))
    until(lambda: table.scene.seats[seat - 1].top)
    table.move(Press(seat, False))


def four_fingers_to_three(table, draw):
    """Ana and Ben land in one instant. Ana has more fingers on the totem."""
    table.deal(draw, names={1: "Ana", 2: "Ben"}, flip_gap_ms=0)
    flip(table, 1)
    flip(table, 2)
    table.move(Grip(1, (5, 6, 7, 8)), Grip(2, (0, 1, 2)))
    until(lambda: table.scene.call)
    table.move(Grip(1, ()), Grip(2, ()))

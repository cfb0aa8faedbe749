"""A whole game on the MPR121 starter, as its ready config file has it."""

from jstotem.rules.cards import FAST_GRAB, SYMBOL_OF
from jstotem.rules.events import standing_calls
from jstotem.rules.replay import replay
from tests.support.mpr121 import CONFIG, Mpr121Table

PLAYERS = (1, 2, 4)


def lit(table):
    pins = dict(enumerate(CONFIG.leds.plain, 1))
    return [seat for seat, pin in pins.items() if table.contacts.factory.pin(pin).state]


def own_up(table, seat):
    assert table.scene.prompt.kind == "who"
    table.hold(seat)
    table.until(lambda scene: not scene.prompt or scene.prompt.kind != "who")
    return table.scene.call


def close_hand(table, hand, rings, after, pf):
    for fingers in range(1, len(rings) + 1):
        table.touch(hand, rings[:fingers], after=after + 6 * (fingers - 1), pf=pf)
    table.touch(hand, (), after=600)


def riot(table, first_rings, second_rings, winner):
    close_hand(table, "first", first_rings, 200, pf=12)
    close_hand(table, "second", second_rings, 222, pf=16)
    table.wait(700)
    return own_up(table, winner)


def by_fingers(table, winner):
    call = riot(table, (0, 1), (4, 5, 6, 7, 8), winner)
    assert (call.kind, call.seat, call.cause.by) == ("duel", winner, "fingers")


def by_base(table, winner):
    call = riot(table, (6, 7, 8, 9), (1, 2, 3, 4), winner)
    assert (call.kind, call.seat, call.cause.by) == ("duel", winner, "base")


def knock_over(table, culprit):
    table.touch("clumsy", [8], after=300)
    table.tilt(True, after=320)
    table.touch("clumsy", (), after=330)
    table.tilt(False, after=1200)
    table.wait(1300)
    call = own_up(table, culprit)
    assert (call.kind, call.seat) == ("knock-over", culprit)


def pulled_cable(table, winner):
    cards = [(seat.draw, seat.face_up) for seat in table.scene.seats]
    table.touch("wild", (3, 4, 5))
    table.wait(40)
    table.pull_cable()
    table.touch("wild", (), after=500)
    table.wait(2000)
    assert (table.scene.phase, table.faults) == ("paused", ["totem-absent"])
    table.plug_cable_in()
    table.until(lambda scene: not scene.faults)
    table.tap("table")
    table.until(lambda scene: scene.phase == "play")
    assert [(seat.draw, seat.face_up) for seat in table.scene.seats] == cards
    alone(table, winner)


def alone(table, winner):
    close_hand(table, "alone", (3, 4, 5, 6), 200, pf=12)
    table.wait(700)
    assert own_up(table, winner).kind != "mistake"


def duellists(scene, flipper):
    symbols = {seat.seat: SYMBOL_OF.get(seat.top) for seat in scene.seats}
    return [seat for seat in symbols if symbols[flipper] and symbols[seat] == symbols[flipper]]


def test_from_the_lobby_to_the_result(tmp_path):
    specials = [pulled_cable, knock_over, by_base, by_fingers]
    with Mpr121Table(tmp_path, seed=3) as table:
        for switch in (*PLAYERS, "table"):
            table.tap(switch)
        table.until(lambda scene: scene.phase == "play")
        while table.scene.phase != "result":
            table.until(lambda scene: scene.phase == "result" or scene.may_flip)
            scene = table.scene
            if scene.waiting == FAST_GRAB:
                alone(table, PLAYERS[0])
            elif scene.turn is None or scene.waiting or scene.count:
                table.wait(500)
            elif scene.prompt:
                table.hold(scene.prompt.seat)
            else:
                (flipper,) = lit(table)
                table.tap(flipper)
                rivals = duellists(table.scene, flipper)
                if len(rivals) == 2 and table.scene.on_duty:
                    (specials.pop() if specials else alone)(table, min(rivals))

        game, events = replay(table.recorded())
        assert game.table == table.game_loop.controller.game.table and game.table.over
        calls = standing_calls(events)
        assert not specials
        assert {"fingers", "base"} <= {call.get("ahead_by") for call in table.result()["calls"]}
        kinds = [call.kind for call in calls]
        assert (kinds.count("knock-over"), kinds.count("mistake")) == (1, 0)
        assert {fault.kind for scene in table.scenes for fault in scene.faults} == {"totem-absent"}
        assert table.game_loop.sources.late_edges == 0

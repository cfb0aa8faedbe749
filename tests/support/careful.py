"""Players who never make a mistake, so that any penalty is the table's doing."""

from jstotem.virtual.bots import tempted

SEATS = (1, 2, 3, 4)


def take_a_turn(table, rng):
    """Do the next thing that the table waits for."""
    scene = table.scene
    if scene.phase == "lobby":
        table.tap(next((seat for seat in SEATS if not table.seat(seat).joined), "table"))
    elif scene.phase == "paused":
        table.tap("table")
    elif scene.phase == "result":
        table.hold("table")
    elif scene.phase == "count-in" or scene.hands or scene.tilted:
        table.wait(100)
    elif scene.prompt:
        table.hold(scene.prompt.seat or _entitled(table)[0])
    elif scene.on_duty and (entitled := _entitled(table)):
        _duel(table, entitled, rng)
    elif scene.may_flip and scene.turn and not scene.waiting:
        table.tap(scene.turn)
    # Long enough to see the outcome of any press, even over a link that is late.
    table.wait(350)


def _entitled(table):
    view = table.game_loop.controller.game.view
    return sorted(tempted(view)[0].difference(view.out))


def _duel(table, entitled, rng):
    """Two grab and wave the totem about, so that a lost line could pass for a knock-over."""
    for seat in rng.sample(entitled, 2):
        lowest, lands = rng.randrange(7), rng.uniform(0, 50)
        table.touch(seat, [lowest], after=lands)
        table.touch(seat, range(lowest, lowest + rng.randint(1, 3)), after=lands + 20)
        table.touch(seat, [], after=lands + 300)
    table.tilt(True, after=130)
    table.tilt(False, after=280)
    table.wait(400)

"""Finds the events between one Scene and the next."""

from collections.abc import Iterator

from msgspec.structs import astuple

from jstotem.events import types
from jstotem.events.state import state_of
from jstotem.show.scene import Scene


class Changes:
    """Follows the table from a first Scene. It must be given every later one, in order."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.state = state_of(scene)

    def to(self, scene: Scene) -> list[types.Event]:
        """Takes the next Scene, and gives the events since the last one."""
        before, old = self._scene, self.state
        if scene is before:  # only the lights have moved on
            return []
        self._scene, self.state = scene, state_of(scene)
        return list(_between(before, scene, old, self.state))


def _between(
    before: Scene, after: Scene, old: types.State, new: types.State
) -> Iterator[types.Event]:
    yield from (types.Fault(kind) for kind in new.faults if kind not in old.faults)
    yield from (types.FaultCleared(kind) for kind in old.faults if kind not in new.faults)
    dealt = _is_new_game(before, after)
    if after.phase == "lobby":
        if before.phase != "lobby":
            yield types.Lobby()
    elif dealt:
        yield types.Deal(new.players, new.real_cards, new.lesson)
    else:
        yield from _in_a_game(before, after, old, new)
    if new.phase == "play" and (old.phase != "play" or dealt):
        yield types.Play()
    if (new.players, new.pot, new.turn) != (old.players, old.pot, old.turn):
        yield types.Players(new.players, new.pot, new.turn)
    for now, then in (
        (new.question, old.question),
        (new.pause, old.pause),
        (new.result, old.result),
        (new.score, old.score),
    ):
        if now is not None and now != then:
            yield now


def _is_new_game(before: Scene, after: Scene) -> bool:
    """Whether a game was just dealt, which can happen with no lobby in between.

    A call that is taken back is not mistaken for a deal, since it leaves a call or a question.
    """
    if before.phase == "lobby":
        return True
    untouched = not (after.calls or after.prompt or after.fumbled or after.phase == "result")
    return untouched and (before.phase == "result" or before.calls > 0)


def _in_a_game(
    before: Scene, after: Scene, old: types.State, new: types.State
) -> Iterator[types.Event]:
    if _is_same_call(before, after):
        if new.call and new.call != old.call:
            yield types.CallUpdate(*astuple(new.call))
        return
    still_stand = after.calls - (after.call is not None)
    for number in range(before.calls, still_stand, -1):
        yield types.TakenBack(number, "fumble" if after.fumbled else "correction")
    if new.call:
        yield new.call
    elif still_stand >= before.calls and (cards := _turned(old, new)):
        yield types.Cards(cards)


def _is_same_call(before: Scene, after: Scene) -> bool:
    """Whether it is still one call. A late hand or a claim only updates a call."""
    then, now = before.call, after.call
    if then is None or now is None or (then.number, then.kind) != (now.number, now.kind):
        return False
    return then.seat in (now.seat, None)


def _turned(old: types.State, new: types.State) -> tuple[types.Turned, ...]:
    had = {player.seat: player.draw for player in old.players}
    return tuple(
        types.Turned(player.seat, player.name, player.card)
        for player in new.players
        if player.card and player.draw < had.get(player.seat, 0)
    )

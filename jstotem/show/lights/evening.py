"""The lights for sitting out, waiting for a deal, naming a winner and the evening's score.

Each function gives None if none of those applies at that seat.
"""

from jstotem.show.lights import icons
from jstotem.show.lights.beat import QUICK_US, Beat
from jstotem.show.pixels import AMBER, BLANK, BLUE, DARK, GOLD, GREEN, WHITE, bar, dim, ink
from jstotem.show.reading import waits_for_deal
from jstotem.show.scene import Scene, SeatScene
from jstotem.show.score import Standing

TURN_US = 3_000_000  # a panel shows a place and then the points, each for this long


def _standing(scene: Scene, seat: SeatScene) -> tuple[Standing, bool] | None:
    """Gives a seat's standing and whether it leads, if the score is on show.

    After one game it is not, since the points would only repeat the places.
    """
    score = scene.score
    shown = scene.finale or (scene.phase == "result" and score.games > 1 and seat.joined)
    player = score.at(seat.seat) if shown else None
    return (player, score.rank(player) == 1) if player else None


def _may_win(seat: SeatScene) -> bool:
    return seat.joined and not seat.left


def panel(scene: Scene, seat: SeatScene, beat: Beat) -> bytes | None:
    """Draws a seat's panel."""
    if scene.naming:
        return ink(icons.CROWN, dim(WHITE)) if _may_win(seat) else BLANK
    if found := _standing(scene, seat):
        player, leads = found
        if (scene.finale and not leads) or beat.blink(TURN_US):
            return ink(icons.points(player.points), GOLD if leads else BLUE)
        return ink(icons.CROWN, GOLD) if scene.finale else None
    if scene.finale:
        return BLANK
    if waits_for_deal(scene, seat):
        return ink(icons.number(seat.seat), dim(GREEN))
    return ink(icons.AWAY, AMBER) if seat.away and scene.phase == "paused" else None


def strip(scene: Scene, seat: SeatScene, length: int, beat: Beat) -> bytes | None:
    """Draws a seat's strip."""
    if scene.naming:
        return (dim(GOLD) if _may_win(seat) and beat.blink() else DARK) * length
    if scene.finale:
        if (found := _standing(scene, seat)) is None:
            return DARK * length
        player, leads = found
        most = scene.score.leaders()[0].points
        return GOLD * length if leads else bar(length, player.points, most, BLUE)
    if waits_for_deal(scene, seat):
        return dim(GREEN) * length
    return dim(AMBER) * length if seat.away and seat.place is None else None


def plain(scene: Scene, seat: SeatScene, beat: Beat) -> bool | None:
    """Whether a seat's plain LED is lit."""
    if scene.naming:
        return _may_win(seat) and beat.blink()
    if scene.finale:
        if (found := _standing(scene, seat)) is None:
            return False
        return beat.blink(QUICK_US) if found[1] else beat.count_out(scene.score.rank(found[0]))
    if waits_for_deal(scene, seat):
        return scene.phase != "play"  # in play, a lit LED is a turn
    return False if seat.away and seat.place is None else None

"""Draws the pictures of lights-and-sounds.md with the table's own code. Needs Pillow.

python docs/draw_lights.py
"""

from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from jstotem.config.schema import Config, Leds
from jstotem.preferences import Preferences, options
from jstotem.rules.cards import ARROWS, COLORS, LOOK_ALIKES
from jstotem.rules.events import Call, CallKind, Stalled
from jstotem.rules.totem import Fall, Grab, Hand
from jstotem.show.lights import faults, icons
from jstotem.show.picture import paint
from jstotem.show.scene import Fault, HandScene, Prompt, Scene, SeatScene
from jstotem.show.score import Score, Standing
from jstotem.show.symbols import card_face
from jstotem.show.words import ENGLISH

FOLDER = Path(__file__).parent / "img"
ZOOM = 2  # drawn large, then shrunk to smooth it
PITCH = 11 * ZOOM
CELL = (132 * ZOOM, 140 * ZOOM)

Tile = tuple[str, bytes]  # a label, and the rows of a panel with perhaps a strip under them


def draw(name: str, tiles: list[Tile], columns: int) -> None:
    size = (columns * CELL[0], -(-len(tiles) // columns) * CELL[1] + 10 * ZOOM)
    board, light = Image.new("RGB", size, "#0d1210"), Image.new("RGB", size)
    on_board, on_light = ImageDraw.Draw(board), ImageDraw.Draw(light)
    font = ImageFont.load_default(11 * ZOOM)
    for number, (label, rgb) in enumerate(tiles):
        row, column = divmod(number, columns)
        left, top = column * CELL[0] + (CELL[0] - 8 * PITCH) // 2, row * CELL[1] + 14 * ZOOM
        for led in range(len(rgb) // 3):
            x, y = left + led % 8 * PITCH, top + led // 8 * PITCH + (led >= 64) * PITCH // 2
            box = (x + 2, y + 2, x + PITCH - 2, y + PITCH - 2)
            on_board.rounded_rectangle(box, 5, "#18201c")
            on_light.rounded_rectangle(box, 5, tuple(rgb[3 * led : 3 * led + 3]))
        below = top + 8 * PITCH + (len(rgb) > 192) * PITCH * 3 // 2 + 5 * ZOOM
        on_board.text((left + 4 * PITCH, below), label, "#c9d4cd", font, "ma")
    glow = light.filter(ImageFilter.GaussianBlur(PITCH / 3)).point(lambda value: value * 0.45)
    image = ImageChops.lighter(ImageChops.add(board, glow), light).reduce(ZOOM)
    image.save(FOLDER / f"lights-{name}.png", optimize=True)


def cards(color_blind: bool) -> list[str]:
    if color_blind:
        return [*(f"9-{color}" for color in COLORS), *ARROWS]
    families = [[f"{s}-{COLORS[(s + n) % 4]}" for s in f] for n, f in enumerate(LOOK_ALIKES)]
    return [card for family in families for card in family] + list(ARROWS)


def label(card: str, color_blind: bool) -> str:
    if card in ARROWS:
        return ENGLISH.card_name(card)
    number, color = card.split("-")
    return color if color_blind else f"{number}. {ENGLISH.say('symbol', number)}"


def call(kind: CallKind, *hands: tuple[int, ...], counted: bool = True) -> Call:
    felt = (Hand(s, s, rings, len(rings), counted=counted) for s, rings in enumerate(hands, 1))
    grab = Grab(0, tuple(felt), ())
    if kind == "duel":
        return Call(0, 0, kind, 1, grab.by, grab, None, (2,), {2: 12})
    return Call(0, 0, kind, 1, None, grab if hands else Fall(0, 1), None, (), {1: 12})


def states() -> list[Tile]:
    ana, ben = SeatScene(1, joined=True, draw=20), SeatScene(2, joined=True, draw=20)
    play = Scene("play", (ana, ben), options(Config(), Preferences()), may_flip=False)
    lobby, showing = replace(play, phase="lobby"), replace(ana, top="5-orange", draw=14)

    def tile(label: str, scene: Scene, seat: int = 1, **changes: object) -> Tile:
        picture = paint(replace(scene, **changes), Leds(), 0)
        return label, picture.panels[seat - 1] + picture.strips[seat - 1]

    fingers, base = call("duel", (2, 3, 4, 5), (6, 7, 8)), call("duel", (1, 2), (5, 6))
    more = call("duel", (2, 3, 4, 5), (6, 7, 8), counted=False)
    first = call("duel", (1, 2))
    unnamed = Grab(0, (Hand(None, 0, (1, 2, 3, 4), 4), Hand(None, 0, (6, 7, 8), 3)), ())
    too_close = Call(0, 0, "void", None, None, unnamed, None, (), {}, "too-close")
    choice = Prompt("choice", "grab", 8, 10, seat=1, options=("duel", "arrow"), arrow="fast-grab")
    share = Prompt("share", "grab", 8, 10, seat=1, stake=7, options=({2: 4, 3: 3},))
    score = Score(5, (Standing("ana", "", 1, points=15), Standing("ben", "", 2, points=12)))
    return [
        tile("free seat", lobby, seats=(SeatScene(1),)),
        tile("joined", lobby, 2),
        tile("stand it up, let go", play, phase="count-in"),
        tile("1-2-3", play, phase="count-in", count=2),
        tile("paused", play, phase="paused"),
        tile("on duty, real cards", play, real_cards=True, on_duty=True),
        tile("cards left", play, seats=(showing, ben)),
        tile("from an earlier round", play, seats=(replace(showing, stale=True), ben)),
        tile("your turn", play, seats=(showing, ben), turn=1, may_flip=True),
        tile("hand off the plate", play, seats=(replace(showing, plate_empty=True), ben)),
        tile("hand on the totem", play, seats=(showing, ben), hands=(HandScene(1, (3,), 1),)),
        tile("COLOR MATCH is on", play, seats=(showing, ben), color_match=True),
        tile("piles turned over", play, notice=Stalled(0)),
        tile("mistake", play, call=call("mistake", (1,))),
        tile("knock-over", play, call=call("knock-over")),
        tile("won: first", play, call=first),
        tile("lost: takes 12", play, 2, call=first),
        tile("won: four fingers", play, call=fingers),
        tile("lost: three fingers", play, 2, call=fingers),
        tile("won: more fingers", play, call=more),
        tile("lost: fewer fingers", play, 2, call=more),
        tile("won: nearer the base", play, call=base),
        tile("lost: higher up", play, 2, call=base),
        tile("who was it?", play, prompt=Prompt("who", "grab", 6, 10)),
        tile("whose green hand?", play, prompt=Prompt("who", "grab", 6, 10, grab=unnamed)),
        tile("too close: again", play, call=too_close),
        tile("it was me", play, prompt=Prompt("who", "grab", 6, 10, True, 1)),
        tile("choice: the duel", play, prompt=choice),
        tile("choice: the arrow", play, prompt=replace(choice, selected=1)),
        tile("share: you decide", play, prompt=share),
        tile("share: would get 4", play, 2, prompt=share),
        tile("winner", play, phase="result", seats=(replace(ana, place=1),)),
        tile("third place", play, phase="result", seats=(replace(ana, place=3),)),
        tile("sitting out", play, phase="paused", seats=(replace(ana, away=True),)),
        tile("in the next deal", play, phase="paused", seats=(SeatScene(1, next_deal=True),)),
        tile("who has won?", play, phase="paused", naming=True),
        tile("points tonight", lobby, 2, finale=True, score=score),
    ]


def menu() -> list[Tile]:
    chosen = options(Config(), Preferences(children=True))
    lobby = Scene("lobby", (SeatScene(1),), chosen)
    return [(item, paint(replace(lobby, menu=item), Leds(), 0).panels[0]) for item in icons.MENU]


if __name__ == "__main__":
    for name, color_blind in (("cards", False), ("color-blind", True)):
        faces = [
            (label(card, color_blind), card_face(card, color_blind)) for card in cards(color_blind)
        ]
        draw(name, faces, 7 if color_blind else 8)
    draw("states", states(), 8)
    draw("menu", menu(), 8)
    draw("faults", [(kind, faults.panel(Fault(kind))) for kind in faults.CODES], 6)

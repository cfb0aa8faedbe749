"""The 1:1 template for cutting the copper rings. One SVG unit is one millimetre."""

import math
from typing import Any

PAGE = 190, 250  # inside the margins of both A4 and Letter
NOTES = (
    'Print at 100%, not "fit to page", and measure the bar. Tape it to the copper side.',
    "Cut the solid lines, the two snips beside each flap too. The dashed line is a fold.",
    "Each ring goes on as it stands here, seen from outside, with its ends beside the groove.",
)


def _text(x: float, y: float, words: str, size: float = 3.2, anchor: str = "middle") -> str:
    return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size}" text-anchor="{anchor}">{words}</text>'


def _path(points: list[tuple[float, float]], style: str) -> str:
    steps = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
    return f'<polyline points="{steps}" stroke="black" stroke-width="0.2" {style}/>'


def _pad(sizes: dict[str, Any], ring: int, x: float, y: float) -> list[str]:
    """(x, y) is the top left corner of the part that goes round the core."""
    width, height = sizes["pad"]
    last = len(sizes["lanes"]) - 1

    def along(degrees: float) -> float:
        return float(x + math.radians(degrees) * sizes["core_r"] - sizes["pad_gap"] / 2)

    def edge(level: float, reach: float) -> list[tuple[float, float]]:
        points = [(x, level)]
        for angle in sizes["tongue_angles"] if reach else ():
            left, right = along(angle) - sizes["tongue"] / 2, along(angle) + sizes["tongue"] / 2
            points += [(left, level), (left, level + reach), (right, level + reach), (right, level)]
        return [*points, (x + width, level)]

    top = edge(y, -sizes["tongue_up"] if ring == last else 0)
    bottom = edge(y + height, sizes["tongue_down"] if ring == 0 else 0)
    flap, middle = sizes["flap"], along(sizes["lanes"][ring])
    free, fold = (y, y + flap) if sizes["flap_on_top"][ring] else (y + height, y + height - flap)
    left, right = middle - flap / 2, middle + flap / 2
    return [
        _path([*top, *reversed(bottom), top[0]], f'fill="#fbe6d2" id="pad-{ring}"'),
        _path([(left, free), (left, fold)], 'fill="none"'),
        _path([(right, free), (right, fold)], 'fill="none"'),
        _path([(left, fold), (right, fold)], f'stroke-dasharray="0.5" id="fold-{ring}"'),
        _text(x + width / 2, y + height / 2 + 1.2, str(ring), 3.4),
    ]


def _foam(sizes: dict[str, Any], x: float, y: float) -> list[str]:
    # The foam goes under the foot, so this is the foot seen from below.
    (x1, y1), (x2, y2) = sizes["bootsel"], sizes["pico_led"]
    slot = f'x1="{x + x1}" y1="{y + y1}" x2="{x + x2}" y2="{y + y2}" stroke-linecap="round"'
    return [
        f'<circle cx="{x}" cy="{y}" r="{sizes["base_r"]}" fill="#eee" stroke="black" '
        'stroke-width="0.2"/>',
        f'<line {slot} stroke="black" stroke-width="6.4"/>',
        f'<line {slot} stroke="white" stroke-width="6"/>',
        *(
            f'<circle cx="{x + dx:.2f}" cy="{y + dy:.2f}" r="3" fill="white" stroke="black" '
            'stroke-width="0.2"/>'
            for dx, dy in sizes["foot_screws"]
        ),
        _text(x, y + 10, "2 mm foam for the foot, seen from below"),
        _text(x, y + 15, "Cut out the slot and the screw holes."),
    ]


def svg(sizes: dict[str, Any]) -> str:
    width, height = PAGE
    shapes = [_text(4, 7, "jstotem rings, 1:1", 5, "start")]
    shapes += [_text(4, 13 + 4.5 * row, note, anchor="start") for row, note in enumerate(NOTES)]
    rings = len(sizes["lanes"])
    for ring in range(rings):
        y = 27 + sizes["tongue_up"] + (rings - 1 - ring) * (sizes["pad"][1] + 2)
        shapes += _pad(sizes, ring, 4, y)
    shapes += _foam(sizes, 148, 80)
    shapes += [
        _path(
            [(141, 135), (147, 135), (144, 135), (144, 235), (141, 235), (147, 235)],
            'fill="none" id="bar"',
        ),
        _text(147, 186, "100 mm", anchor="start"),
    ]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif">'
    )
    paper = f'<rect width="{width}" height="{height}" fill="white"/>'
    return "\n".join([head, paper, *shapes, "</svg>", ""])

"""Reports what tuning found, and keeps it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from jstotem.doctor.findings import Finding, named
from jstotem.doctor.fit import GOOD_MARGIN, LEAST_MARGIN, Fit, Margin
from jstotem.doctor.terminal import Terminal
from jstotem.doctor.totems.base import TotemDoctor
from jstotem.storage import thresholds

_FIXES = {
    "pad": "Was a hand near in the first step? Else use a thinner cover or shorter wires,"
    " and try without the charger.",
    "plate": "Was a hand near in the first step? Else shorten its lead, and try without a charger.",
}


def conclude(terminal: Terminal, totem: TotemDoctor, fit: Fit) -> bool:
    """Prints a fit's margins, stores its thresholds, and gives whether there was no fault."""
    for row in _table(totem, fit):
        terminal.say(row.rstrip())
    pads = {totem.pad_name(pad): margin for pad, margin in enumerate(fit.pads)}
    plates = {str(seat): margin for seat, margin in fit.plates.items()}
    found = [*_judge("pad", pads), *_judge("plate", plates)]
    if plates and "plate_percent" not in fit.keys:
        found.append(Finding("note", "plates", "their thresholds stay as they were"))
    return terminal.tell([*found, _keep(totem, fit)])


def _table(totem: TotemDoctor, fit: Fit) -> Iterator[str]:
    fitted = replace(totem.config.thresholds, **fit.keys)
    yield "pad    noise  finger   touch release  margin   (in pF)"
    limits = fitted.per_pad(len(fit.pads))
    for pad, margin in reversed(list(enumerate(fit.pads))):
        yield _row(totem.pad_name(pad), margin, limits[pad], "8.2f")
    if fit.plates:
        yield "plate  noise    palm    hand release  margin   (over its empty time)"
    limit = (fitted.plate_percent / 100 - 1, fitted.plate_release_percent / 100 - 1)
    for seat, margin in fit.plates.items():
        yield _row(str(seat), margin, limit, "8.0%")
    if "ghost_percent" in fit.keys:
        yield f"{fitted.ghost_percent:g}% of a finger shows on the next ring."


def _row(name: str, margin: Margin | None, limits: tuple[float, float], style: str) -> str:
    if margin is None:
        return f"{name:<4}  broken"
    numbers = (margin.noise, margin.signal, *limits)
    cells = ["-" if number is None else format(number, style) for number in numbers]
    cells.append("-" if margin.ratio is None else f"x{margin.ratio:.1f}")
    return f"{name:<4}" + "".join(cell.rjust(8) for cell in cells)


def _judge(noun: str, margins: Mapping[str, Margin | None]) -> Iterator[Finding]:
    topic = f"{noun}s"
    ratios = {name: each.ratio for name, each in margins.items() if each and each.ratio}
    if broken := [name for name, each in margins.items() if each is None]:
        yield Finding("fault", topic, f"{named(noun, broken)}: broken", "Run: jstotem doctor")
    if missed := [name for name in margins if name not in ratios and name not in broken]:
        text = f"{named(noun, missed)}: no touch stood out from the noise"
        yield Finding("note", topic, text, "If there was one, check the wiring: jstotem doctor")
    if thin := [name for name, ratio in ratios.items() if ratio < LEAST_MARGIN]:
        text = f"{named(noun, thin)}: a margin under x{LEAST_MARGIN}, too thin to fit"
        yield Finding("fault", topic, text, _FIXES[noun])
    if fair := [name for name, ratio in ratios.items() if LEAST_MARGIN <= ratio < GOOD_MARGIN]:
        text = f"{named(noun, fair)}: a margin under x{GOOD_MARGIN}, so a child may be missed"
        yield Finding("note", topic, text, _FIXES[noun])
    if ratios and not (thin or fair):
        yield Finding("ok", topic, f"the least margin is x{min(ratios.values()):.1f}")


def _keep(totem: TotemDoctor, fit: Fit) -> Finding:
    path = thresholds.path(totem.config)
    if not fit.keys:
        return Finding("fault", "thresholds", "nothing could be fitted, so the old ones stay")
    try:
        thresholds.keep(totem.config, fit.keys)
    except OSError as error:
        return Finding("fault", "thresholds", f"{path} cannot be written: {error.strerror}")
    fix = "The table takes them when it next starts. To undo this, delete that file."
    return Finding("ok", "thresholds", f"kept in {path}", fix)

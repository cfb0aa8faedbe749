"""What a factory needs to make and assemble a board, and the pictures of it."""

import csv
import io
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image

from hardware.schematics import jlcpcb
from hardware.schematics.circuit import BUILDS, Board, Build, Part
from hardware.schematics.kicad.project import run

_STAMP = re.compile(r"^.*(CreationDate|GenerationSoftware|KiCad).*\n", re.MULTILINE)


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def fitted(board: Board, build: Build) -> list[Part]:
    return [part for part in board.parts if part.device.maker and part.fitted(build)]


def _bom(parts: list[Part]) -> str:
    alike = defaultdict(list)
    for part in parts:
        device = part.device
        lcsc, maker, number = jlcpcb.stocked(device)
        comment = f"{device.value} {device.rating}".strip()
        alike[maker, number, comment, device.footprint.partition(":")[2], lcsc].append(part.ref)
    head = "Designator", "Quantity", "Manufacturer", "Manufacturer Part", "Comment", "Footprint"
    rows = ((",".join(refs), len(refs), *kind) for kind, refs in alike.items())
    return _csv([(*head, "LCSC Part #"), *rows])


def _placement(parts: list[Part]) -> str:
    """From the board's centre, like the Gerbers, to the middle of each part's body."""
    rows = [["Designator", "Mid X", "Mid Y", "Layer", "Rotation"]]
    for part in parts:
        x, y = (f"{round(mm, 3) + 0:.3f}mm" for mm in part.on_board(part.device.middle))
        back = part.placed.back
        # Flipping a footprint to the back also turns it by half, in KiCad's count.
        degrees = jlcpcb.rotation(part.device, part.placed.turn + 180 * back, back=back)
        rows.append([part.ref, x, y, "Bottom" if back else "Top", f"{degrees:g}"])
    return _csv(rows)


def lists(board: Board) -> dict[str, str]:
    """A board that is fitted differently for real cards has a second pair of lists."""
    files: dict[str, str] = {}
    for build in BUILDS:
        parts = fitted(board, build)
        suffix = "" if parts == fitted(board, "full") else f"-{build}"
        files |= {f"bom{suffix}.csv": _bom(parts), f"placement{suffix}.csv": _placement(parts)}
    return files


def gerbers(board: Board, folder: Path) -> dict[str, str]:
    """With the drill files, and without the lines that say when they were plotted."""
    inner = [f"In{number}.Cu" for number, _ in enumerate(board.planes, 1)]
    outer = [f"{side}.{layer}" for side in "FB" for layer in ("Cu", "Mask", "Silkscreen")]
    layers = ",".join([*outer, *inner, "F.Paste", "Edge.Cuts"])
    pcb = folder / f"{board.name}.kicad_pcb"
    with tempfile.TemporaryDirectory() as out:
        export = "kicad-cli", "pcb", "export"
        plot = "--use-drill-file-origin", "--subtract-soldermask", "--no-netlist", "--no-x2"
        run(*export, "gerbers", *plot, "-l", layers, "-o", out, pcb)
        run(*export, "drill", "--drill-origin=plot", "--excellon-separate-th", "-o", f"{out}/", pcb)
        return {
            path.name: _STAMP.sub("", path.read_text(encoding="utf-8"))
            for path in sorted(Path(out).iterdir())
            if path.suffix != ".gbrjob"
        }


def _photograph(board: Board, folder: Path, side: str, png: Path) -> None:
    width, height = (str(round(9 * mm + 100)) for mm in board.shape.size)
    pcb = folder / f"{board.name}.kicad_pcb"
    size = "--width", width, "--height", height
    run("kicad-cli", "pcb", "render", "--side", side, *size, "-o", png, pcb)
    with Image.open(png) as picture:
        small = picture.crop(picture.getbbox()).quantize(64)
    small.save(png, optimize=True)


def export(board: Board, folder: Path) -> None:
    with zipfile.ZipFile(folder / "gerbers.zip", "w") as archive:
        for name, text in gerbers(board, folder).items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    sheet = folder / f"{board.name}.kicad_sch"
    plain = "--exclude-pdf-property-popups", "--no-background-color"
    run("kicad-cli", "sch", "export", "pdf", *plain, "-o", folder / "schematic.pdf", sheet)
    _photograph(board, folder, "top", folder / "front.png")
    _photograph(board, folder, "bottom", folder / "back.png")

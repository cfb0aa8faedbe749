"""The text files that are made from the sources, with what each should hold."""

import re
from pathlib import Path

from hardware import parts, power, starters
from hardware.printable import openscad, prints, template
from hardware.schematics.boards import BOARDS
from hardware.schematics.circuit import BUILDS
from hardware.schematics.kicad import factory

HERE = Path(__file__).parent
SCHEMATICS = HERE / "schematics"
PAGE = HERE.parent / "docs" / "hardware.md"


def _page() -> str:
    """The hardware page, with its marked tables worked out afresh."""
    tables = {
        "parts": parts.table,
        "power": power.table,
        "prints": prints.table,
        "unnumbered": parts.unnumbered,
    }
    return re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{tables[found[2]]()}\n\n{found[3]}",
        PAGE.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


def exact() -> dict[Path, str]:
    """These come out the same on every machine."""
    files = {HERE / f"parts-{build}.csv": parts.as_csv(build) for build in BUILDS}
    for name, describe in BOARDS.items():
        lists = factory.lists(describe())
        files |= {SCHEMATICS / name / file: text for file, text in lists.items()}
    files[openscad.HERE / "pad-template.svg"] = template.svg(openscad.sizes())
    files[PAGE] = _page()
    return files | starters.files()

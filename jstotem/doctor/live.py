"""The doctor's live view, which shows every input as it changes."""

from collections.abc import Callable

from rich.text import Text

from jstotem.doctor import findings
from jstotem.doctor.findings import Finding
from jstotem.doctor.terminal import FRAMES_A_SECOND, QUIT, Terminal


async def watch(
    terminal: Terminal, readings: Callable[[], list[Text]], examine: Callable[[], list[Finding]]
) -> None:
    """Redraws the readings and their hints until the builder quits."""
    page = 0
    with terminal.screen() as show:
        while True:
            width, height = terminal.console.size
            pages = _pages(readings(), findings.troubles(examine()), width, height)
            page = page if page < len(pages) else 0
            show(Text("\n").join(pages[page]))
            key = await terminal.key(1 / FRAMES_A_SECOND)
            if key == QUIT:
                return
            page += key == "h"


def _pages(
    readings: list[Text], troubles: list[Finding], width: int, height: int
) -> list[list[Text]]:
    """Gives a page of readings with the hints that fit, and a page of all hints if some do not."""
    room = max(1, height - 1)
    hints = [row for trouble in troubles for row in findings.rows(trouble, width)]
    first = readings + (hints or [Text("Press, touch and tilt everything.", "dim")])
    pages, keys = [first[:room]], "q quit"
    if len(first) > room and hints:
        pages += [hints[at : at + room] for at in range(0, len(hints), room)]
        keys += f"   h more: {len(troubles)} hint{'s' * (len(troubles) > 1)} in all"
    footer = Text(f" {keys} ", "reverse")
    return [[*page, *[Text()] * (room - len(page)), footer] for page in pages]

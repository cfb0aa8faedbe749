"""What a check found, and how it is printed."""

import re
import textwrap
from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from rich.text import Text

# A `note` may be no fault at all. `skip` was not checked.
Level: TypeAlias = Literal["ok", "skip", "note", "fault"]

STOP_SERVICE = "Stop it first: sudo systemctl stop jstotem"
_MARKS = {
    "ok": ("ok", "green"),
    "skip": ("--", "dim"),
    "note": ("note", "yellow"),
    "fault": ("FAULT", "bold red"),
}
_INDENT = 18


class Finding(Struct, frozen=True):
    """The result of one check: what it is about, what was found, and how to fix it."""

    level: Level
    topic: str
    text: str
    fix: str = ""


def from_error(topic: str, error: object, otherwise: str = "") -> Finding:
    """Makes a fault of a driver's error, which is worded as `cause; fix`."""
    cause, has_fix, fix = str(error).rpartition("; ")
    if not has_fix:
        return Finding("fault", topic, str(error), otherwise)
    return Finding("fault", topic, cause, fix[:1].upper() + fix[1:])


def healthy(findings: Iterable[Finding]) -> bool:
    """Whether none of them is a fault."""
    return all(finding.level != "fault" for finding in findings)


def troubles(findings: Iterable[Finding]) -> list[Finding]:
    """Keeps only the faults and the notes, with the faults first."""
    found = [finding for finding in findings if finding.level in ("fault", "note")]
    return sorted(found, key=lambda finding: finding.level != "fault")


def named(noun: str, names: Iterable[object]) -> str:
    """Words a list of parts, as in `plate 2` or `plates 2, 5`."""
    each = [str(name) for name in names]
    return f"{noun}{'s' * (len(each) > 1)} {', '.join(each)}"


def printable(text: str) -> str:
    """Replaces the characters that a terminal would obey, in a path or a device's output."""
    return "".join(char if char.isprintable() else "?" for char in text)


def rows(finding: Finding, width: int) -> list[Text]:
    """Lays a finding out for a terminal of that width."""
    body = [
        (row, style)
        for text, style in ((finding.text, ""), (finding.fix, "cyan"))
        for row in _wrap(printable(text), max(20, width - _INDENT))
    ]
    mark, style = _MARKS[finding.level]
    head = Text.assemble((f"{mark:<6}", style), f"{finding.topic:<{_INDENT - 6}}")
    return [Text.assemble(" " * _INDENT if n else head, row) for n, row in enumerate(body)]


def _wrap(text: str, width: int) -> list[str]:
    """Wraps text, but keeps a command at its end on one row, so that it can be copied."""
    command = re.search(r"(?<=: )(sudo|jstotem) .*", text)
    if command and len(text) > width:
        return [*_wrap(text[: command.start()], width), *_wrap(command[0], width)]
    return textwrap.wrap(text, width, break_on_hyphens=False)

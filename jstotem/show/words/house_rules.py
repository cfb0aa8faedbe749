"""Explains why a house rule cannot be set, naming it as the page labels it."""

from collections.abc import Mapping

from msgspec.structs import asdict

from jstotem.parsing.values import convert
from jstotem.rules.settings import Settings
from jstotem.show.words.language import Message


def problem(wished: Mapping[str, object]) -> Message:
    """Gives the reason why these changes to the house rules were refused."""
    # With these the one rule that ties two settings together cannot be what fails.
    roomy = asdict(Settings(tie_ms=0, hold_ms=86_400_000))
    for key, value in wished.items():
        if key not in roomy:
            return Message("table.house-rule.unknown")
        problems: list[str] = []
        convert(roomy | {key: value}, Settings, "", problems)
        if problems:
            kind = "time" if key.endswith("_ms") else "choice"
            return Message(f"table.house-rule.{kind}", {"rule": Message(f"page.rules.{key}")})
    tie, hold = Message("page.rules.tie_ms"), Message("page.rules.hold_ms")
    return Message("table.house-rule.tie", {"tie": tie, "hold": hold})

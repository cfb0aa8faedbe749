"""Writes players' records as CSV."""

import csv
import io
import re
import unicodedata

from jstotem.records.standings import Career, Standings

COLUMNS = (
    "name",
    "bot",
    "games",
    "wins",
    "duels_won",
    "duels_lost",
    "fast_grabs",
    "mistakes",
    "knock_overs",
    "median_reaction_ms",
    "best_reaction_ms",
    "real_card_games",
    "real_card_grabs",
    "real_card_median_reaction_ms",
    "real_card_best_reaction_ms",
    "real_card_wins",
    "real_card_mistakes",
    "real_card_knock_overs",
)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
# Excel takes any start of a month's name for the month, from three letters up: "Marc 2" too.
_MONTH = "|".join(month[:length] for month in _MONTHS for length in range(3, len(month) + 1))
_SIGNS = r"\s.,:/()%$€£¥+-"
_CHANGED = re.compile(
    "|".join(
        (
            r"[=+@'-].*",  # a formula, or the mark itself
            r"true|false|#(n/a|(name\?|div/0!|null!|num!|ref!|value!))",
            rf"(?=.*\d)([\d{_SIGNS}]|{_MONTH}|(?<=\d)e(?=[+-]?\d))+((?<=\d)\s?[ap]m|\s[ap])?",
        )
    ),
    re.IGNORECASE,
)


def as_csv(standings: Standings) -> str:
    """Gives a heading row, and then a row for each player."""
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    # The name is first and always quoted, so that no other separator can start a cell inside it.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_row, standings.players))
    return text.getvalue()


def _row(player: Career) -> tuple[str | int | None, ...]:
    real = player.real_cards
    return (
        _as_text(player.name),
        int(player.bot),
        player.games,
        player.wins,
        player.duels_won,
        player.duels_lost,
        player.fast_grabs,
        player.mistakes,
        player.knock_overs,
        player.reaction.median_ms,
        player.reaction.best_ms,
        real.games,
        real.grabs,
        real.reaction.median_ms,
        real.reaction.best_ms,
        real.wins,
        real.mistakes,
        real.knock_overs,
    )


def _as_text(name: str) -> str:
    """Puts an apostrophe before a name that a spreadsheet would take for a formula or number."""
    return f"'{name}" if _CHANGED.fullmatch(unicodedata.normalize("NFKC", name)) else name

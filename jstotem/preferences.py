"""What players set at the table and expect to find again. It overrides the config file."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from jstotem.config.languages import Language
from jstotem.config.schema import Config, Percent
from jstotem.errors import UserError
from jstotem.parsing.values import convert
from jstotem.rules.cards import SYMBOL_OF, Seat
from jstotem.rules.deal import Deal, deck
from jstotem.rules.settings import Settings

BotLevel: TypeAlias = Literal["easy", "normal", "hard"]
Seating: TypeAlias = dict[Seat, Literal["person", "bot"]]
Handicap = Annotated[int, Meta(ge=0, le=75)]  # percent fewer cards

# The children's preset: each of these times is at least this long.
CHILDREN_MS = {
    "flip_gap_ms": 2000,
    "countdown_ms": 3000,
    "after_call_ms": 2500,
    "grace_ms": 800,
    "answer_ms": 15_000,
    "stall_ms": 8000,
}


class Preferences(Struct, frozen=True, omit_defaults=True):
    """The choices that are saved between evenings. A value of None leaves it to the config file."""

    volume: Percent | None = None
    brightness: Annotated[int, Meta(ge=5, le=100)] | None = None
    voice: bool | None = None
    color_blind: bool = False
    children: bool = False
    bot_level: BotLevel = "normal"
    rules: dict[str, Any] = {}
    no_plates: tuple[Seat, ...] = ()  # the seats that play without theirs
    language: Language | None = None


class Options(Struct, frozen=True):
    """The config file with the preferences laid over it."""

    volume: int
    brightness: int
    voice: bool
    color_blind: bool
    children: bool
    bot_level: BotLevel
    rules: Settings  # for the next deal, before the children's preset
    language: Language = "en"  # the voice's

    def settings(self) -> Settings:
        """Returns the rules for the next deal, slowed down if the children's preset is on."""
        if not self.children:
            return self.rules
        slower = {key: max(getattr(self.rules, key), ms) for key, ms in CHILDREN_MS.items()}
        return replace(self.rules, **slower)


def for_children(deal: Deal) -> bool:
    """Whether this deal has the children's pace and deck, which a recording does not state."""
    slow = all(getattr(deal.settings, key) >= ms for key, ms in CHILDREN_MS.items())
    look_alikes = SYMBOL_OF.keys() - deck(len(deal.draw), look_alikes=False)
    return slow and all(look_alikes.isdisjoint(pile) for pile in deal.draw.values())


def options(config: Config, preferences: Preferences) -> Options:
    """Lays the preferences over the config. Raises UserError if the house rules are not valid."""
    problems: list[str] = []
    rules = config.rules
    if preferences.rules:
        rules = convert(asdict(rules) | preferences.rules, Settings, "rules.", problems)
    if problems:
        raise UserError("; ".join(problems))
    return Options(
        volume=config.sound.volume if preferences.volume is None else preferences.volume,
        brightness=preferences.brightness or config.leds.brightness,
        voice=config.sound.voice if preferences.voice is None else preferences.voice,
        color_blind=preferences.color_blind,
        children=preferences.children,
        bot_level=preferences.bot_level,
        rules=rules,
        language=preferences.language or config.sound.language,
    )

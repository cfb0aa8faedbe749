"""Lists the installed languages. Each has a folder in `jstotem/locale`."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

LOCALES = Path(__file__).parents[1] / "locale"
# In order of their codes, after English, which the others are translated from.
LANGUAGES = ("en", *sorted({file.parent.name for file in LOCALES.glob("*/cldr.json")} - {"en"}))

if TYPE_CHECKING:
    Language: TypeAlias = str
else:
    Language = Literal[LANGUAGES]

"""The recipes of docs/makers.md, so that tests run them as they are printed."""

import re

from tests.support.programs import ROOT


def recipe(heading, language):
    """The fenced block in that language under that heading."""
    text = (ROOT / "docs" / "makers.md").read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.search(rf"```{language}\n(.*?)```", section, re.S)[1]

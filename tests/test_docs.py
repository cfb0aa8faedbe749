import re

import msgspec
import pytest

from jstotem.config.schema import Config
from tests.support.programs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_manual_shows_every_picture_and_only_those_that_exist():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert set(re.findall(r"img/([\w.-]+)", text)) == {p.name for p in ROOT.glob("docs/img/*")}


# The commented config file explains the other sections: tests/appliance/test_commented_config.py.
@pytest.mark.parametrize(("section", "page"), [("thresholds", "config.md"), ("rules", "rules.md")])
def test_every_threshold_and_house_rule_is_in_the_manual(section, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert [key for key in msgspec.to_builtins(Config())[section] if f"`{key}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_file_that_is_named_exists(page):
    named = re.findall(r"`(\w+/[\w/.-]*(?:\.py|\.js|/))`", page.read_text(encoding="utf-8"))
    in_the_state_directory = "games/"
    folders = (ROOT, ROOT / "jstotem", ROOT / "jstotem/web/static", ROOT / "tests/support")
    missing = [name for name in named if not any((each / name).exists() for each in folders)]
    assert [name for name in missing if not name.startswith(in_the_state_directory)] == []

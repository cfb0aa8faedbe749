"""Tests of the game itself, run again by Trixie's Python 3.13 on an emulated arm64 processor."""

import re

from tests.rigs.appliance import card

TESTS = ("tests/rules/test_scenarios.py", "tests/wiring/test_whole_game.py", "tests/released")


def test_the_scenarios_and_a_whole_game(tmp_path):
    project = card.PROJECT["project"]
    with card.new_system(card.ARM, tmp_path) as tree:
        card.copy_source(tree / "srv" / "jstotem", "tests")
        wanted = project["dependencies"] + project["optional-dependencies"]["test"]
        card.pip(card.ARM, "install", "--no-compile", "--target", tree / "srv" / "site", *wanted)
        said = card.inside(
            *(tree, "env", "-C", "/srv/jstotem", "CI=true", "PYTHONPATH=/srv/site"),
            *("python3", "-m", "pytest", "--assert=plain", *TESTS),
        )
    assert "Python 3.13." in said
    assert re.search(r"^=+ \d+ passed", said, re.M), said

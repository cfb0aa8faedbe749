"""How much the referee slows a game down: simulated people play through the real wiring.

The baseline is the same people at release 8e56711, which is taken from the Git history.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BASELINE = "8e56711"
ROOT = Path(__file__).parents[2]
GAMES = 3


def rows(scale: float, loaded: bool) -> Iterator[tuple[str, str, str]]:
    """On simulated time, so load changes nothing."""
    if loaded:
        return
    if shutil.which("espeak-ng") is None:
        yield "pace", "needs espeak-ng", ""
        return
    games = max(1, round(GAMES * scale))
    ours, baseline = _figures(ROOT, games), _released(games)
    for what, figure in ours.items():
        yield what, figure, baseline.get(what, "")


def _figures(tree: Path, games: int, *flags: str) -> dict[str, str]:
    command = [sys.executable, "-m", "benchmarks.pace", "--games", str(games), *flags]
    figures: dict[str, str] = json.loads(subprocess.check_output(command, cwd=tree))
    return figures


def _released(games: int) -> dict[str, str]:
    archive = subprocess.run(["git", "archive", BASELINE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        return {}
    with tempfile.TemporaryDirectory() as tree:
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
        shutil.copytree(Path(__file__).parent, Path(tree, "benchmarks", "pace"))
        return _figures(Path(tree), games, "--released")

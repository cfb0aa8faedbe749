"""The lower bounds in pyproject.toml are true. It needs a package index."""

import subprocess
import sys
import tomllib

import pytest

from tests.support.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def oldest(*requirements):
    """Each library at its bound. Of two bounds for one, the later stands."""
    return list(
        {each.partition(">=")[0]: each.replace(">=", "==") for each in requirements}.values()
    )


@pytest.mark.skipif(
    sys.version_info >= (3, 12), reason="some of them have no wheel for this Python"
)
def test_the_oldest_libraries_run_the_table_and_pass_the_tests(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)

    def run(program, *arguments):
        subprocess.run([tmp_path / "venv" / "bin" / program, *arguments], cwd=ROOT, check=True)

    product = PROJECT["dependencies"]
    run("pip", "install", "--quiet", *oldest(*product), "--editable", ".")
    run("jstotem", "simulate", "--games", "1", "--record", tmp_path / "games")
    run("jstotem", "stats", tmp_path / "games")
    run("pip", "install", "--quiet", *oldest(*product, *PROJECT["optional-dependencies"]["test"]))
    run("pytest", "--quiet", "--numprocesses=auto", "--dist=worksteal", "-m", "not long")

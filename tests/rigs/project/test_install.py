"""What a user installs runs with nothing from the checkout. It needs git and a package index."""

import json
import re
import shutil
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from jstotem import __version__
from jstotem.show import sounds
from tests.support.programs import ROOT, need
from tests.support.released import RELEASES, only_keys_of, unpack

fetch = build_opener(ProxyHandler({})).open


def wheel(folder):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder]
    subprocess.run([*pip, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    need("git")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a program of a new venv, away from the checkout, and gives what it prints."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    return lambda name, *args: subprocess.check_output([f"venv/bin/{name}", *args], text=True)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_play_runs_from_a_clean_venv_with_all_its_assets(tmp_path, run, source):
    run("pip", "install", "--quiet", source(tmp_path))
    check_that_it_plays(tmp_path, run)


@pytest.mark.parametrize(("version", "source"), [("0.1.0", wheel), ("0.2.0", git_url)])
def test_pip_upgrades_an_earlier_release_and_its_records_stand(tmp_path, run, version, source):
    games = shutil.copytree(RELEASES[version] / "state", tmp_path / "state/jstotem") / "games"
    run("pip", "install", "--quiet", unpack(version, tmp_path / "release"))
    assert run("jstotem", "--version").endswith(" 0.1.0\n"), "both called themselves that"
    run("jstotem", "simulate", "--games=2", "--seed=1", f"--record={games}")
    old = json.loads(run("jstotem", "stats", "--json"))
    assert old["games"] > 2

    run("pip", "install", "--quiet", source(tmp_path))
    assert only_keys_of(old, json.loads(run("jstotem", "stats", "--json"))) == old
    check_that_it_plays(tmp_path, run)


def modules(package):
    found = (path.relative_to(package) for path in package.rglob("*.py"))
    return {path for path in found if path.parts[0] != "_firmware"}


def check_that_it_plays(tmp_path, run):
    assert run("jstotem", "--version") == f"jstotem, version {__version__}\n"
    assert f"jstotem=={__version__}" in run("pip", "list", "--format=freeze").split()
    [package] = tmp_path.glob("venv/lib/*/site-packages/jstotem")
    assert (package / "_firmware" / "totem" / "main.py").is_file()
    assert modules(package) == modules(ROOT / "jstotem")

    command = ["venv/bin/jstotem", "play", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as table:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", table.stdout.readline())[0]
            assert b"<html" in fetch(url).read()
            static = ROOT / "jstotem" / "web" / "static"
            for asset in (path for path in static.rglob("*") if path.is_file()):
                assert fetch(f"{url}static/{asset.relative_to(static)}").read()
            for name in sounds.NAMES:
                assert fetch(f"{url}sound/{name}").read() == sounds.wav(name)
            assert json.load(fetch(f"{url}words"))
        finally:
            table.send_signal(signal.SIGINT)
    assert table.returncode == 0

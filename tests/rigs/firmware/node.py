"""Runs a script of this folder with rp2040js: JSON in, JSON out."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import need
from tests.support.sensing.firmware import NODE_MODULES


def run(script, job):
    if not (NODE_MODULES / "rp2040js").is_dir():
        pytest.skip("rp2040js is not installed")
    done = subprocess.run(
        [need("node"), Path(__file__).with_name(script)],
        input=json.dumps(job),
        text=True,
        capture_output=True,
        env=os.environ | {"NODE_PATH": str(NODE_MODULES)},
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)

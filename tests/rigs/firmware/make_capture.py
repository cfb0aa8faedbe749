"""Records the simulated capture: python -m tests.rigs.firmware.make_capture"""

import tempfile
from pathlib import Path
from random import Random

from tests.rigs.firmware.bench import Bench, framed
from tests.support.sensing import grabs, trial

grab = grabs.CASES["skin contact after landing"](Random(1))
text = "# SIMULATED, not from hardware: the circuit model's frames, captured by the firmware.\n"
text += "# Two hands land, meet skin to skin, and go on closing.\n"
for seat, player in grab.players.items():
    text += f"# holds {seat}: {' '.join(map(str, player.rings_at(150)))}\n"

with tempfile.TemporaryDirectory() as folder, Bench(Path(folder)) as bench:
    bench.type(framed("C2 CAPTURE"))
    heard = ""
    for frame in trial.frames(grab, 1, until=180):
        bench.times = frame.times
        bench.wait(1)
        heard += bench.text
    bench.wait(3400)
    heard += bench.text
text += "".join(line for line in heard.splitlines(keepends=True) if line[0] in "BRZ")
Path("tests/firmware/captures/simulated-duel.txt").write_text(text)

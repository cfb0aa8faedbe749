"""Records the simulated capture: python -m tests.rigs.firmware.make_capture"""

import tempfile
from pathlib import Path
from random import Random

from tests.rigs.firmware.bench import Bench, framed
from tests.support.sensing import frames, grabs

grab = grabs.CASES["skin contact after landing"](Random(1), grabs.TOTEMS["full"])
grab.ends = 180
text = "# SIMULATED, not from hardware: the circuit model's frames, captured by the firmware.\n"
text += "# Two hands land, meet skin to skin, and go on closing.\n"
for seat, hand in grab.hands.items():
    rings = [ring for ring in range(20) if hand.low + 4 <= 4.5 + 9 * ring <= hand.high - 4]
    text += f"# holds {seat}: {' '.join(map(str, rings))}\n"

with tempfile.TemporaryDirectory() as folder, Bench(Path(folder)) as bench:
    bench.type(framed("C3 CAPTURE"))
    heard = ""
    for frame in frames.scan(grab, 1):
        bench.times = frame.times
        bench.wait(1)
        heard += bench.text
    bench.wait(3400)
    heard += bench.text
text += "".join(line for line in heard.splitlines(keepends=True) if line[0] in "BRZ")
Path("tests/firmware/captures/simulated-duel.txt").write_text(text)

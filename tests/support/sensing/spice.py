"""The same circuit in ngspice, as a check on circuit.py: one frame, then one plate check."""

import subprocess
from pathlib import Path

import numpy as np

from tests.support.sensing import circuit as model
from tests.support.sensing.circuit import Circuit, Floats

_EDGE_US = 0.002
_CHECK_US = 16 * model.SLOT_US + model.CHECK_FROM_US


def _wave(steps: list[tuple[float, float]]) -> str:
    """A source that takes each level from its time on."""
    points, level = ["0 0"], 0.0
    for at, new in steps:
        points.append(f"{at + _EDGE_US}u {level} {at + 2 * _EDGE_US}u {new}")
        level = new
    return f"PWL({' '.join(points)})"


def _netlist(circuit: Circuit, checked: int, output: Path) -> str:
    lines = ["jstotem", ".model gate SW(vt=0.5 ron=1m roff=1e12)", f"Vhigh high 0 {model.VOLTS}"]
    lines += [f"C{i} {a} {b} {pf}p" for i, (a, b, pf) in enumerate(circuit.capacitors())]
    lines += [f"R{i} {a} {b} {mohms}meg" for i, (a, b, mohms) in enumerate(circuit.resistors())]
    ends = [model.HUM, *(f"hum{i}" for i in range(len(circuit.hum)))]
    for i, (volts, hertz, phase) in enumerate(circuit.hum):
        lines.append(f"Vhum{i} {ends[i]} {ends[i + 1]} SIN(0 {volts / 2} {hertz} 0 0 {phase})")
    lines.append(f"Vhum {ends[-1]} 0 0")
    lines += [f"I{pad} 0 pad{pad} {ua}u" for pad, ua in circuit.strays.leak_ua.items()]

    starts = model.SLOT_US * np.arange(17)
    charging = [(starts[0], 1.0)]
    for slot in range(16):
        charging += [(starts[slot] + model.RELEASE_US[slot], 0), (starts[slot + 1], 1)]
    lines.append(f"Vcharge charge 0 {_wave(charging)}")
    for pad in circuit.pad_pf:
        lines.append(f"Spad{pad} high pin{pad} charge 0 gate")
        lines.append(f"Rpad{pad} pin{pad} pad{pad} {model.PAD_DRIVE_MOHMS}meg")

    for seat, body in circuit.bodies.items():
        code = []
        for slot in range(16):
            preset = model.PRESETS[slot, seat - 1] * model.VOLTS
            level = model.LEVELS[slot, seat - 1] * model.VOLTS
            flip = starts[slot] + model.RELEASE_US[slot] + model.FLIP_US
            code += [(starts[slot], preset), (flip, level)]
        driven = [(0.0, 1.0), (_CHECK_US, float(seat != checked))]
        lines += [
            f"Vcode{seat} code{seat} 0 {_wave([*code, (starts[16], model.VOLTS)])}",
            f"Vdriven{seat} driven{seat} 0 {_wave(driven)}",
            f"Shub{seat} code{seat} hub{seat} driven{seat} 0 gate",
            f"Rpull{seat} hub{seat} 0 {body.pull_mohms}meg",
            f"Rhub{seat} hub{seat} plate{seat} {model.PLATE_DRIVE_MOHMS}meg",
        ]
    probes = " ".join([*(f"v(pad{pad})" for pad in circuit.pad_pf), f"v(plate{checked})"])
    run = f"tran 0.05u {model.FRAME_US}u 0 0.05u uic"
    lines += [".options method=gear reltol=1e-5", ".control", run, f"wrdata {output} {probes}"]
    return "\n".join([*lines, "quit", ".endc", ".end", ""])


def _fall(times: Floats, volts: Floats, since: float, span: float, threshold: float) -> float:
    under = np.flatnonzero((times > since) & (times < since + span) & (volts < threshold))
    if not len(under):
        return np.inf
    pair = [under[0], under[0] - 1]
    return float(np.interp(threshold, volts[pair], times[pair])) - since


def fall_times(
    ngspice: str, folder: Path, circuit: Circuit, threshold: float, checked: int
) -> tuple[Floats, float, float]:
    """What Simulation's first `scan` and `check_plate` should give, and the most volts on any pad.

    Each tone's phase must be 0.
    """
    (folder / "table.cir").write_text(_netlist(circuit, checked, Path("volts.txt")))
    subprocess.run([ngspice, "-b", "table.cir"], cwd=folder, check=True, capture_output=True)
    columns = np.loadtxt(folder / "volts.txt").T
    times, (*pads, plate) = columns[0] * 1e6, columns[1::2]
    releases = model.SLOT_US * np.arange(16) + model.RELEASE_US
    scan = [[_fall(times, volts, at, 54, threshold) for volts in pads] for at in releases]
    return np.array(scan), _fall(times, plate, _CHECK_US, 44, threshold), float(np.max(pads))

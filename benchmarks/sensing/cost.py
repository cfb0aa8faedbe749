"""What a frame costs: the whole firmware on MicroPython's Pico image, on emulated RP2040s.

    python -m benchmarks.sensing.cost RPI_PICO.uf2 bootrom.ts [--starter]

The image is from micropython.org, and bootrom.ts is demo/bootrom.ts of rp2040js's repository.
"""

import argparse
import binascii
import json
import os
import statistics
import subprocess
from pathlib import Path
from typing import Any

from jstotem.config.schema import Totem
from jstotem.config.thresholds import Thresholds
from jstotem.sources.pico import limits
from tests.support.sensing import firmware

_LOCKED_MAIN = """
import micropython
from {module} import {app}
class Locked({app}):
    def start(self):
        super().start()
        micropython.heap_lock()
import board
board.run(Locked)
"""


def _commands(*texts: str) -> str:
    return "".join(f"{text}*{binascii.crc_hqx(text.encode(), 0xFFFF):04X}\n" for text in texts)


def _hands(pads_by_seat: dict[int, range]) -> dict[str, Any]:
    fingers = [{"seat": s, "pad": p, "pf": 6} for s, pads in pads_by_seat.items() for p in pads]
    return {"fingers": fingers}


def _cases() -> dict[str, list[dict[str, Any]]]:
    two = {2: range(8), 5: range(10, 18)}
    six = {seat: range((seat - 1) * 2, (seat - 1) * 2 + 6) for seat in (1, 2, 4, 5, 7, 8)}
    closing = [
        {"ms": 2, "scene": _hands({seat: pads[:count] for seat, pads in two.items()})}
        for count in range(1, 9)
    ]
    return {
        "a bare totem": [{"ms": 200}],
        "two hands close and hold": [*closing, {"ms": 200}],
        "six hands on all 20 pads": [{"ms": 200, "scene": _hands(six)}],
        "a change in every frame": [
            {"ms": 1.0625, "scene": _hands({2: range(8 - i % 2), 5: two[5]})} for i in range(120)
        ]
        + [{"ms": 100}],
        "after 400 ms unread": [{"ms": 200, "reading": True}],
    }


def _run(arguments: argparse.Namespace, script: list[dict[str, Any]]) -> list[dict[str, Any]]:
    job: dict[str, Any] = {
        "image": str(arguments.image),
        "bootrom": str(arguments.bootrom),
        "slowdown": arguments.slowdown,
        "pins": firmware.wiring_pins(),
        "script": script,
    }
    for board in ("totem",) if arguments.starter else ("totem", "hub"):
        job[board] = {path.name: path.read_text() for path in firmware.files(board).values()}
        if arguments.lock_heap:
            job[board]["main.py"] = _LOCKED_MAIN.format(module=board, app=board.title())
    if "hub" in job:
        job["hub"]["plates.json"] = json.dumps([3400] * 8)
    done = subprocess.run(
        ["node", firmware.EMULATOR / "table.js"],
        input=json.dumps(job),
        text=True,
        capture_output=True,
        env=os.environ | {"NODE_PATH": str(firmware.NODE_MODULES)},
    )
    if done.returncode:
        raise SystemExit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description="The frame loop's cost, on emulated Picos")
    parser.add_argument("image", type=Path)
    parser.add_argument("bootrom", type=Path)
    parser.add_argument("--slowdown", type=float, default=1, help="of both processors")
    parser.add_argument("--lock-heap", action="store_true", help="fail if a loop allocates")
    parser.add_argument("--starter", action="store_true", help="the totem alone, on USB")
    arguments = parser.parse_args()

    # Doctor's diagnostics stay on throughout, for the T lines.
    delivery = limits.Delivery(
        limits.groups(Thresholds(), Totem("pico" if arguments.starter else "hub"))
    )
    delivery.start(0)
    scene: dict[str, Any] = {"held": list(range(1, 9))}
    if arguments.starter:
        scene = {"padPf": [18 + pad * 7 % 20 * 0.75 for pad in range(20)]}
    script: list[dict[str, Any]] = [
        {"ms": 40, "send": _commands("C3 USB") * arguments.starter, "scene": scene},
        {"ms": 60, "send": delivery.commands(0).decode()},
        {"ms": 100, "send": _commands("C3 FAST", "C3 DIAG")},
    ]
    case_of_step: dict[int, str] = {}
    for name, steps in _cases().items():
        if "unread" in name:
            script += [{"ms": 400, "reading": False}, {"ms": 20, "reading": True}]
        for step in steps:
            case_of_step[len(script)] = name
            script.append(step)
        script[-1]["send"] = _commands("C3 PING 0001")

    heard: dict[str, list[tuple[float, list[str]]]] = {name: [] for name in _cases()}
    began: dict[str, float] = {}
    name = ""
    for event in _run(arguments, script):
        if "boot_ms" in event:
            print(f"boot: {event['boot_ms']} ms")
        elif "step" in event:
            name = case_of_step.get(event["step"], "")
            began[name] = event["us"]
        elif event["line"].startswith("U"):
            delivery.confirm(event["line"][3])
        elif name:
            heard[name].append((event["us"], event["line"].partition("*")[0].split(" ")))

    if delivery.commands(limits.AGAIN_US):
        raise SystemExit("The thresholds were not all taken.")
    print("\n| case | longest frame, µs | lost | delay, ms: least | median | most | ping |")
    print("|---|---|---|---|---|---|---|")
    for name, lines in heard.items():
        health = [fields for _, fields in lines if fields[0] == "T3"]
        delays = [us - int(f[3], 16) for us, f in lines if f[0] in ("S3", "H3")]
        pings = [f"{(us - began[name]) / 1000:.1f}" for us, f in lines if f[0] == "A3"]
        print(
            f"| {name} | {max((int(f[4], 16) for f in health), default='?')} "
            f"| {max((int(f[5], 16) for f in health), default='?')} "
            f"| {min(delays) / 1000:.1f} "
            f"| {statistics.median(delays) / 1000:.1f} | {max(delays) / 1000:.1f} "
            f"| {pings[0] if pings else 'none'} |"
        )


if __name__ == "__main__":
    main()

"""`make bench`: is the referee fair, and is it instant? Run it on an otherwise quiet machine."""

import argparse
import os
import platform
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks import pace, phones
from benchmarks.table import cpu, fairness, footprint, latency, listeners, order, replaying, wire
from benchmarks.table.rig import Row

PARTS: dict[str, Callable[[float, bool], Iterator[Row]]] = {
    "order": partial(order.on_a_pico, "hub"),
    "order-pico": partial(order.on_a_pico, "pico"),
    "order-mpr121": order.on_an_mpr121,
    "bias": fairness.seat_bias,
    "clock": fairness.clock,
    "phones": phones.over_a_network,
    "pace": pace.rows,
    "flips": latency.flips,
    "calls": latency.calls,
    "events": listeners.events,
    "wire": wire.behind_an_animation,
    "cpu": cpu.in_play,
    "tenth": cpu.on_a_tenth,
    "start": footprint.start_up,
    "replay": replaying.replaying,
}
SERVICE_NICE = -5  # as in systemd/jstotem.service


def machine() -> str:
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M))
    model = facts.get("Model") or facts.get("model name") or platform.machine()
    return (
        f"{model}, {os.cpu_count()} cores, Linux {platform.release()},"
        f" Python {platform.python_version()}, nice {os.getpriority(os.PRIO_PROCESS, 0)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--when", nargs="+", choices=["idle", "load"], default=["idle", "load"])
    parser.add_argument("--scale", type=float, default=1, help="0.1 takes a tenth of the samples")
    arguments = parser.parse_args()
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, SERVICE_NICE)
    print(machine())
    for when in arguments.when:
        print(f"\n{when:<56}{'jstotem':<42}baseline")
        for name in arguments.only:
            for what, ours, baseline in PARTS[name](arguments.scale, when == "load"):
                print(f"{what:<56}{ours:<42}{baseline}".rstrip(), flush=True)


main()

"""Checks the core clock. Before the Pi 5 it times SPI, so the LEDs flicker if it varies."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jstotem.doctor.findings import Finding
from jstotem.doctor.machine import Machine


class _Family(NamedTuple):
    filters: set[str]  # the sections of config.txt that it reads
    most: int = 400  # the defaults, in MHz
    least: int = 250
    fix: str = "core_freq=250"


_PI_4 = (500, 200, "core_freq=500 and core_freq_min=500")
_FAMILIES = {  # by the model's name; the first match counts
    r"Zero 2": _Family({"pi0", "pi0w", "pi02"}),
    r"Zero W": _Family({"pi0", "pi0w"}),
    r"Zero": _Family({"pi0"}),
    r"Pi 2\b": _Family({"pi2"}, most=250),
    r"Pi 3 .*Plus": _Family({"pi3", "pi3+"}),
    r"Pi 3\b": _Family({"pi3"}),
    r"Module 3": _Family({"pi3", "cm3"}),
    r"Pi 400": _Family({"pi4", "pi400"}, *_PI_4),
    r"Pi 4\b": _Family({"pi4"}, *_PI_4),
    r"Module 4": _Family({"pi4", "cm4"}, *_PI_4),
}
_INCLUDES = 4  # so that a file which includes itself ends


def check(pi: Machine) -> Finding:
    """Checks that config.txt holds this model's core clock steady."""
    topic, model = "core clock", pi.model
    if model is None:
        return Finding("skip", topic, "not a Raspberry Pi")
    if re.search(r"(Pi|Module) 5", model):
        return Finding("ok", topic, "this model's SPI does not depend on it")
    family = next((each for name, each in _FAMILIES.items() if re.search(name, model)), None)
    if family is None:
        return Finding("skip", topic, "this model's clock is not known")
    fix = f"Put {family.fix} at the end of {pi.boot_config}, under [all], and reboot."
    if not pi.read(pi.boot_config):
        return Finding("note", topic, "config.txt cannot be read", f"If the LEDs flicker: {fix}")
    given = _settings(pi, family.filters)
    most = given.get("core_freq", given.get("gpu_freq", family.most))
    least = given.get("core_freq_min", given.get("gpu_freq_min", family.least))
    if least >= most or given.get("force_turbo"):
        return Finding("ok", topic, f"config.txt holds it at {most} MHz")
    return Finding("fault", topic, f"it moves from {least} to {most} MHz, garbling the LEDs", fix)


def _settings(pi: Machine, filters: set[str]) -> dict[str, int]:
    settings, this_model, otherwise = {}, True, True
    for line in _lines(pi, pi.boot_config, _INCLUDES):
        if section := re.match(r"\[(.*?)\]", line):
            name = section[1].lower()
            if name == "all":
                this_model = otherwise = True
            elif re.fullmatch(r"(pi|cm)\d\S*", name):
                this_model = name in filters
            else:
                otherwise = False  # [none], or a filter that cannot be judged from here
        elif this_model and otherwise and (setting := re.match(r"(\w+)=(\d{1,9})\b", line)):
            settings[setting[1]] = int(setting[2])
    return settings


def _lines(pi: Machine, path: Path, depth: int) -> Iterator[str]:
    for line in map(str.strip, pi.read(path).splitlines()):
        if depth and line.startswith("include "):
            yield from _lines(pi, pi.boot_config.parent / line.split()[1], depth - 1)
        else:
            yield line

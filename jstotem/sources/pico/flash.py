"""Copies the firmware on to a Pico that runs MicroPython, through mpremote."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Literal, NamedTuple

from jstotem.errors import UserError
from jstotem.sources.pico.port import picos

OLDEST_MICROPYTHON = (1, 28)  # and the release that the firmware has been emulated on
TIMEOUT_S = 90
ON_WINDOWS = sys.platform == "win32"

_PACKAGE = Path(__file__).resolve().parents[2]
_DEVICE_PREFIX = "\\\\.\\"  # as in \\.\COM12, which pyserial adds by itself
_GET_MICROPYTHON = (
    "hold BOOTSEL while plugging it in, and copy the .uf2 file of v1.28.0 from "
    "https://micropython.org/download/RPI_PICO on to the drive that appears"
)
_ORIGINAL = "The firmware needs an original Pico, with an RP2040 and no radio (part SC0915)."
_TEN_RINGS = (
    "If it has ten rings and not twenty, say so under [totem] in the config: "
    'layout = "ten-rings", or layout = "half-rings" if each ring is in two halves.'
)
_PROBE = (
    "import json, machine, os, sys; it = sys.implementation; "
    # A Pico W may have the plain Pico's image, and so its name. GP29 has a third of the supply on
    # a plain Pico, and nothing on a Pico W while GP25 is low.
    "plain = it._machine == 'Raspberry Pi Pico with RP2040'; "
    "plain and (machine.Pin(25, machine.Pin.OUT, value=0), machine.Pin(29, machine.Pin.IN)); "
    "radio = plain and machine.ADC(29).read_u16() < 8000; "
    "print(json.dumps([it._machine, radio, list(it.version[:2]), os.listdir()]))"
)


class _Pico(NamedTuple):
    name: str
    has_radio: bool
    micropython: tuple[int, ...]
    files: list[str]


def flash(board: Literal["totem", "hub"], port: str | None) -> None:
    """Installs a board's firmware. Other files on the Pico, such as a calibration, stay."""
    root = _firmware()
    device = port or _only_pico(board)
    pico = _probe(device)
    if problem := _objection(board, pico, named=bool(port)):
        _mpremote(device, "reset")  # the probe stopped whatever it was running
        raise UserError(f"The Pico on {device} {problem}")

    print(f"Copying the {board} firmware to {device}...", flush=True)
    modules = [
        path.relative_to(root).as_posix()
        for folder in ("common", board)
        for path in sorted((root / folder).glob("*.py"))
        if path.name != "main.py"
    ]
    # main.py goes first and comes back last, so that a copy which is cut short starts nothing.
    commands: list[str] = []
    for name in ("main.py", f"{_other(board)}.py"):
        if name in pico.files:
            commands += ["rm", f":{name}", "+"]
    commands += ["cp", "-f", *modules, f"{board}/main.py", ":", "+", "reset"]
    _mpremote(device, *commands, cwd=root)
    print(f"Done. The {board} is restarting.")
    if board == "totem":
        print(_TEN_RINGS)


def _other(board: str) -> str:
    return "hub" if board == "totem" else "totem"


def _firmware() -> Path:
    for root in (_PACKAGE / "_firmware", _PACKAGE.parent / "firmware"):
        if (root / "common" / "board.py").is_file():
            return root
    raise UserError("This installation has no firmware in it. Install jstotem again.")


def _only_pico(board: str) -> str:
    found = picos()
    if not found:
        raise UserError(
            f"No Pico with MicroPython is plugged in. Join the {board}'s own USB socket to this "
            f"computer with a data cable. If the Pico is new, {_GET_MICROPYTHON}. "
            "If that drive is called RP2350, it is a Pico 2, which the firmware does not run on."
        )
    if len(found) > 1:
        raise UserError(
            f"Several Picos are plugged in ({', '.join(found)}). Unplug all but the {board}, "
            "or name it with --port."
        )
    return found[0]


def _probe(device: str) -> _Pico:
    answer = _mpremote(device, "exec", _PROBE)
    try:
        name, radio, version, files = json.loads(answer.splitlines()[-1])
    except (ValueError, IndexError, TypeError):
        raise UserError(_not_micropython(device)) from None
    return _Pico(name, radio or " W with " in name, tuple(version), files)


def _objection(board: str, pico: _Pico, *, named: bool) -> str | None:
    if "RP2040" not in pico.name:
        return f"is a {pico.name}, which has another chip. {_ORIGINAL}"
    if pico.has_radio:
        return (
            "is a Pico W. Its radio has the pins that quieten the supply and light the LED on a "
            f"plain Pico. {_ORIGINAL}"
        )
    if pico.micropython < OLDEST_MICROPYTHON:
        has, needs = (".".join(map(str, v)) for v in (pico.micropython, OLDEST_MICROPYTHON))
        return (
            f"has MicroPython {has} and needs {needs} or later. To update it, {_GET_MICROPYTHON}."
        )
    # The hub is always plugged in, and each board drives pins that are inputs on the other.
    if f"{_other(board)}.py" in pico.files and not named:
        return (
            f"is the {_other(board)}. Unplug it and join the {board}'s own USB socket instead. "
            f"To turn this Pico into the {board}, name it with --port."
        )
    return None


def _not_micropython(device: str) -> str:
    return (
        f"{device} does not answer as MicroPython does. Plug the Pico in again and retry. "
        f"If that fails, {_GET_MICROPYTHON}."
    )


def _mpremote(device: str, *commands: str, cwd: Path | None = None) -> str:
    # mpremote runs in another folder. On Windows a port is no file, and mpremote takes its name
    # for a regular expression, which the absolute form of COM3 would break.
    is_file = not ON_WINDOWS and os.path.exists(device)
    port = os.path.abspath(device) if is_file else device.removeprefix(_DEVICE_PREFIX)
    # "port:" keeps a name such as "auto" from being taken as one of mpremote's own words.
    try:
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", "connect", f"port:{port}", *commands],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_S,
        )
    except subprocess.TimeoutExpired:
        raise UserError(_not_micropython(device)) from None
    if done.returncode == 0:
        return done.stdout
    if "failed to access" in done.stderr:
        raise UserError(_cannot_open(device))
    if "could not enter raw repl" in done.stderr:
        raise UserError(_not_micropython(device))
    reason = (done.stderr.strip() or done.stdout.strip() or "no reason given").splitlines()[-1]
    raise UserError(
        f"Flashing {device} failed: {reason}. Check the cable and run the same command again."
    )


def _cannot_open(device: str) -> str:
    if ON_WINDOWS:
        return (
            f"Cannot open {device}: there is no such port, or another program holds it, such as "
            "Thonny or `jstotem play`. Leave out --port to look for the Pico."
        )
    if not os.path.exists(device):
        return f"There is no serial port {device}. Leave out --port to look for the Pico."
    if not os.access(device, os.R_OK | os.W_OK):
        return f"You may not open {device}. Run `sudo adduser $USER dialout` and log in again."
    return (
        f"Cannot open {device}: it is no serial port, or another program holds it. If that is the "
        "table's service, run `sudo systemctl stop jstotem` first and"
        " `sudo systemctl start jstotem` after."
    )

"""The Pi's boot settings: a marked block in config.txt, and one word in cmdline.txt."""

import re
from itertools import count, takewhile
from typing import Any, NamedTuple

from jstotem.errors import UserError
from jstotem_installer.machine import Machine

CONFIG_TXT = "/boot/firmware/config.txt"
CMDLINE_TXT = "/boot/firmware/cmdline.txt"
BEGIN = "# begin jstotem: `sudo make install` rewrites this block"
END = "# end jstotem"
SPI_BUFFER = 32768  # a whole frame for the longest chain

# SPI's clock is divided from the core's, which must not change speed in the middle of a frame.
# I2C's is too, and would slow down with it.
# By the overclocking table in Raspberry Pi's config.txt documentation, it moves between 250 and
# 400 MHz on a Pi 3 or Zero 2 W, and 200 and 500 on a Pi 4. A Pi 5's SPI has a clock of its own.
_CORE_CLOCK = (
    *("[pi02]", "core_freq=250"),
    *("[pi3]", "core_freq=250"),
    *("[pi4]", "core_freq=500", "core_freq_min=500"),
)
# At the usual 100 kHz, reading the MPR121 would take as long as it takes to measure again.
_I2C = ("dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000")
_SOUND = {"i2s": ["dtoverlay=max98357a,no-sdmode"], "jack": ["dtparam=audio=on"]}
_BLOCK = re.compile(rf"^# begin jstotem\b.*?^{END}\b[^\n]*\n?", re.M | re.S)
_MARK = re.compile(r"^# (begin|end) jstotem\b", re.M)
_BUFSIZ = re.compile(r"[ \t]*(?<!\S)spidev\.bufsiz=(\S*)")


class Fitted(NamedTuple):
    """The parts that the table has. A bus that none needs is left off, to free its pins."""

    leds: bool = True
    sound: str = "i2s"
    i2c: bool = False

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "Fitted":
        """Reads the parts from a parsed config file, which has not been checked yet."""
        usual = cls()
        try:
            return cls(
                config.get("leds", {}).get("enabled", usual.leds),
                config.get("sound", {}).get("output", usual.sound).strip().lower(),
                config.get("totem", {}).get("sensor", "").strip().lower() == "mpr121",
            )
        except AttributeError:
            return usual  # that check will say what is wrong, and stop the install


def is_a_pi(machine: Machine) -> bool:
    """Whether it has the boot files of Raspberry Pi OS Bookworm or later."""
    return all((machine.read(name) or "").strip() for name in (CONFIG_TXT, CMDLINE_TXT))


def planned(machine: Machine, fitted: Fitted | None) -> dict[str, str]:
    """Gives the new text of each boot file that must change. None removes our settings."""
    config, cmdline = machine.read(CONFIG_TXT), machine.read(CMDLINE_TXT)
    texts = {}
    if config is not None:
        texts[CONFIG_TXT] = _with_block(config, _block(fitted) if fitted else [])
    if cmdline is not None:
        if fitted and fitted.leds:
            texts[CMDLINE_TXT] = _with_buffer(cmdline)
        elif backups := _backups(machine, CMDLINE_TXT):
            texts[CMDLINE_TXT] = _with_buffer_as_in(cmdline, machine.read(backups[-1]) or "")
    return {name: text for name, text in texts.items() if text != machine.read(name)}


def back_up(machine: Machine, name: str) -> None:
    """Copies a boot file beside itself, where any computer can read it, under a new name."""
    backups, text = _backups(machine, name), machine.read(name) or ""
    if not backups or machine.read(backups[-1]) != text:
        machine.write(f"{name}.before-jstotem-{len(backups) + 1}", text)


def _backups(machine: Machine, name: str) -> list[str]:
    names = (f"{name}.before-jstotem-{number}" for number in count(1))
    return list(takewhile(lambda backup: machine.path(backup).exists(), names))


def _block(fitted: Fitted) -> list[str]:
    settings = ["dtparam=spi=on"] if fitted.leds else []
    settings += _I2C if fitted.i2c else ()
    settings += _SOUND.get(fitted.sound, ())
    settings += _CORE_CLOCK if fitted.leds or fitted.i2c else ()
    return [BEGIN, "[all]", *settings, "[all]", END] if settings else []


def _with_block(text: str, block: list[str]) -> str:
    if _MARK.findall(text) not in ([], ["begin", "end"]):
        raise UserError(
            f"{CONFIG_TXT}: the lines `# begin jstotem` and `{END}` are not one pair;"
            " delete them and what jstotem put between them, then try again"
        )
    newline = "\r\n" if "\r\n" in text else "\n"
    before, after = (*_BLOCK.split(text), "")[:2]
    filters = re.findall(r"^\[.*\]", before, re.M)
    if not block and after.strip() and filters[-1:] not in ([], ["[all]"]):
        block = ["[all]"]  # what follows relied on the block's own
    if block and before and not before.endswith("\n"):
        before += newline
    return before + "".join(line + newline for line in block) + after


def _with_buffer(cmdline: str) -> str:
    sizes = _BUFSIZ.findall(cmdline)
    if sizes and sizes[-1].isdecimal() and int(sizes[-1]) >= SPI_BUFFER:
        return cmdline
    return _set_buffer(cmdline, str(SPI_BUFFER))


def _with_buffer_as_in(cmdline: str, backup: str) -> str:
    if _BUFSIZ.findall(cmdline) != [str(SPI_BUFFER)]:
        return cmdline  # the user has chosen another since
    return _set_buffer(cmdline, (["", *_BUFSIZ.findall(backup)])[-1])


def _set_buffer(cmdline: str, size: str) -> str:
    """Sets spidev's buffer size on the first line, the only one that the firmware reads."""
    cmdline = _BUFSIZ.sub("", cmdline)
    word = f" spidev.bufsiz={size}" if size else ""
    return re.sub(r"\S[^\r\n]*", lambda line: line[0] + word, cmdline, count=1)

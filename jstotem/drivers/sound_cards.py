"""Finds the speaker among ALSA's cards. Their numbers change, and HDMI is often the first."""

import re
from pathlib import Path

ASOUND = Path("/proc/asound")
DISPLAYS = Path("/sys/class/drm")
NAMES = {"i2s": "I2S", "usb": "USB", "jack": "headphone", "hdmi": "HDMI"}
# What "auto" looks for, in order. Not the jack: nothing tells whether a speaker is on it.
AUTO = ("usb", "i2s", "hdmi")
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (\S+)", re.MULTILINE)


def find(output: str) -> tuple[int, str] | None:
    """Gives the number and id of the card for `sound.output`, or None if there is none."""
    if output == "auto":
        return next(filter(None, map(find, AUTO)), None)
    if output == "hdmi" and _no_screen():
        return None  # its card is there all the same, and plays to nobody
    found = []
    for number, card, driver in _CARD.findall(_read(ASOUND / "cards")):
        plays = (ASOUND / f"card{number}" / "pcm0p").exists()  # a webcam is a card too
        if plays and _kind(driver) == output:
            found.append((int(number), card))
    best = _connected_hdmi() if output == "hdmi" else ["MAX98357A"]
    return min(found, key=lambda each: each[1] not in best, default=None)


def why_missing(output: str) -> str:
    """Says why `find` has found no card for that output."""
    if output == "auto":
        return "no USB speaker, amplifier or HDMI screen was found"
    if output == "hdmi" and _no_screen():
        return "no screen is on HDMI, so nobody would hear it"
    return f"no {NAMES[output]} sound card was found"


def device(card: str) -> str:
    """Gives ALSA's name for a card. HDMI takes only IEC958 frames, which `plughw` cannot make."""
    return f"sysdefault:CARD={card}" if card.startswith("vc4") else f"plughw:CARD={card},DEV=0"


def was_closed(number: int) -> bool:
    """Whether ALSA has closed the card, as after an unplug. SDL does not say."""
    return _read(ASOUND / f"card{number}/pcm0p/sub0/status").startswith("closed")


def _kind(driver: str) -> str:
    if driver.startswith(("vc4", "bcm2835_hdmi")):
        return "hdmi"
    if driver.startswith("bcm2835"):
        return "jack"
    return "usb" if driver == "USB-Audio" else "i2s"


def _connected_hdmi() -> list[str]:
    """Lists the cards of the HDMI sockets with a screen. A Pi 4 or 5 has two sockets."""
    return [
        f"vc4hdmi{socket}"
        for socket in (0, 1)
        for status in DISPLAYS.glob(f"card*-HDMI-A-{socket + 1}/status")
        if _read(status).startswith("connected")
    ]


def _no_screen() -> bool:
    """Whether the display driver says that no screen is connected."""
    return any(DISPLAYS.glob("card*-HDMI-A-*/status")) and not _connected_hdmi()


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""

"""Reads a capture file, as docs/protocol.md describes it, and runs it through the decoder."""

import binascii
import re

from jstotem.config.schema import Totem
from tests.support.sensing import firmware


def _fields(text):
    for number, line in enumerate(text.splitlines(), 1):
        if re.match(r"[BRZ]\d ", line):
            body, _, crc = line.partition("*")
            assert int(crc, 16) == binascii.crc_hqx(body.encode(), 0xFFFF), f"line {number}: CRC"
            yield body.split(" ")


def numbers(digits, width):
    return [int(digits[at : at + width], 16) for at in range(0, len(digits), width)]


def replay(text):
    """The decoder's masks at each frame, and the totem's own at the last."""
    (_, _, count, baselines), *parts, (_, recorded) = _fields(text)
    order = [(int(number, 16), int(part)) for _, number, part, _ in parts]
    assert order == [divmod(i, 4) for i in range(int(count, 16) * 4)], "lines are missing"
    decoder = firmware.Decoder(Totem())
    for pad, nanoseconds in enumerate(numbers(baselines, 4)):
        decoder.pads.baselines[pad] = round(nanoseconds / 31.25) << 8
    times = bytes.fromhex("".join(part[3] for part in parts))
    masks = [decoder.feed(times[at : at + 320]) for at in range(0, len(times), 320)]
    return masks, tuple(numbers(recorded, 5))

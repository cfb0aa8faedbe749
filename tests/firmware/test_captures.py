"""Every capture that `jstotem doctor` saved, through today's decoder.

A note such as `# holds 2: 3 4 5` in a file says which rings a seat really held at the end (`?` for
a hand with no plate). Without such notes the decoder must agree with the totem that recorded it.
"""

import re
from pathlib import Path

import pytest

from tests.firmware.frames import held
from tests.firmware.replay import replay

CAPTURES = sorted((Path(__file__).parent / "captures").glob("*.txt"))


def test_there_are_captures():
    assert CAPTURES


@pytest.mark.parametrize("path", CAPTURES, ids=lambda path: path.stem)
def test_the_decoder_ends_with_the_right_hands(path):
    text = path.read_text(encoding="utf-8", errors="replace")
    masks, recorded = replay(text)
    truth = {
        None if seat == "?" else int(seat): [int(ring) for ring in numbers.split()]
        for seat, numbers in re.findall(r"^# holds ([1-8?]): ([\d ]+)", text, re.MULTILINE)
    }
    felt = held(masks[-1])
    if not truth:
        assert felt == held(recorded)
    for seat, rings in truth.items():
        # A slanted finger, or its ghost, reaches a ring or two beyond what an eye sees.
        assert set(rings) <= set(felt[seat]) <= set(range(min(rings) - 2, max(rings) + 3))

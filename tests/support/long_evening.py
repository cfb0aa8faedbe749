"""A table that plays for that long, and prints its memory after each twelfth of the time.

python -m tests.support.long_evening FOLDER MINUTES

It needs a process of its own: in pytest's, a leak would only fill what earlier tests have freed.
"""

import gc
import sys
from pathlib import Path
from random import Random

import psutil

from tests.support.careful import take_a_turn
from tests.support.table import Table


def main(folder, minutes):
    rng = Random(1)
    with Table(folder) as table:
        start = table.now_us
        for twelfth in range(1, 13):
            while table.now_us - start < twelfth * minutes * 5_000_000:
                take_a_turn(table, rng)
                assert not table.faults and table.scene.phase != "paused"
                # What the rig remembers is not the table's memory.
                del table.scenes[:], table.cues[:], table.spi.frames[:]
            gc.collect()
            # Not getrusage's peak, which on Linux starts from that of the parent.
            resident_kb = psutil.Process().memory_info().rss // 1024
            print(table.now_us - start, sys.getallocatedblocks(), resident_kb)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))

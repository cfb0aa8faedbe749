"""Finds out whether a folder is really in memory, where a reboot empties it."""

import os
import re
from pathlib import Path


def in_memory(folder: Path) -> bool:
    """Whether a folder is on a RAM disk or raspi-config's overlay. It need not exist yet."""
    import psutil  # not before it is needed, to keep start-up short

    try:
        # Of two mounts on one folder, the later hides the earlier.
        mounts = {Path(each.mountpoint): each for each in psutil.disk_partitions(all=True)}
    except OSError:
        return False
    path = Path(os.path.realpath(folder))
    while point := next((each for each in (path, *path.parents) if each in mounts), None):
        mount = mounts.pop(point)
        upper = re.search(r"(?:^|,)upperdir=([^,]+)", mount.opts)
        if not upper:
            return mount.fstype in ("tmpfs", "ramfs") or mount.device.startswith("/dev/zram")
        # An overlay's writes go to its upper folder. A container's is out of sight, and on a disk.
        path = Path(upper[1])
    return False

"""A pretend Raspberry Pi, so that a dry run can show the install on any computer."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jstotem_installer.boot import CMDLINE_TXT, CONFIG_TXT
from jstotem_installer.machine import Machine

# As much of a newly written card as the installer looks at.
_FILES = {
    CONFIG_TXT: "[all]\n",
    CMDLINE_TXT: "rootwait cfg80211.ieee80211_regdom=GB\n",
    "/run/systemd/system/booted": "",
    "/usr/sbin/NetworkManager": "",
}


@contextmanager
def pretend() -> Iterator[Machine]:
    """Gives a new card, which has none of the packages and runs no program."""
    with tempfile.TemporaryDirectory() as root:
        card = Machine(Path(root), _answer_nothing, dry_run=True)
        for name, text in _FILES.items():
            card.path(name).parent.mkdir(parents=True, exist_ok=True)
            card.path(name).write_text(text, "utf-8")
        yield card


def _answer_nothing(*_: object) -> "subprocess.CompletedProcess[str]":
    return subprocess.CompletedProcess((), 0, "")

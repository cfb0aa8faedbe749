"""The boards, with the test in the host's place."""

import binascii
import fcntl
import os
from contextlib import suppress

from tests.rigs.firmware.picos import Pair, Starter


def framed(body):
    return f"{body}*{binascii.crc_hqx(body.encode(), 0xFFFF):04X}\n"


class _OnUsb:
    def __init__(self, folder, **options):
        stdin, self._to_hub = os.pipe()
        self._from_hub, stdout = os.pipe()
        fcntl.fcntl(stdout, fcntl.F_SETPIPE_SZ, 8192)
        os.set_blocking(self._from_hub, False)
        super().__init__(folder, (stdin, stdout), **options)
        os.close(stdin)
        os.close(stdout)
        self.text = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.left = self.close()
        os.close(self._to_hub)
        os.close(self._from_hub)

    def type(self, text):
        os.write(self._to_hub, text.encode("latin1"))

    def ask(self, command, frames=6):
        self.type(framed(f"C3 {command}"))
        return self.wait(frames)

    def wait(self, frames, reading=True, stall=1):
        """The intact lines that came meanwhile, as lists of fields. `text` has everything."""
        self.text = ""
        for _ in range(frames):
            self.frame(stall)
            with suppress(BlockingIOError):
                self.text += os.read(self._from_hub, 65536).decode("latin1") if reading else ""
        bodies = [(line.partition("*")[0], line) for line in self.text.splitlines(keepends=True)]
        return [body.split(" ") for body, line in bodies if framed(body) == line]


class Bench(_OnUsb, Pair):
    pass


class StarterBench(_OnUsb, Starter):
    pass


def only(kind, lines):
    return [fields[1:] for fields in lines if fields[0] == f"{kind}3"]


def flags(lines):
    return [int(state[3], 16) for state in only("S", lines)]

"""The hub's end of a real pty."""

import os
import tty
from contextlib import suppress

from jstotem.sources.pico.simulated import VirtualTotem


class Cable:
    """A pty under a fixed name, as udev would give the hub. It can be pulled out."""

    def __init__(self, path):
        self.path = path
        self.master = self._slave = None

    def plug_in(self):
        self.master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self.master, False)
        self.path.symlink_to(os.ttyname(self._slave))

    def unplug(self):
        if self.master is not None:
            self.path.unlink()
            os.close(self.master)
            os.close(self._slave)
        self.master = None

    def send(self, data):
        """Like the hub, it drops what the host does not take."""
        if self.master is not None and data:
            with suppress(BlockingIOError):
                os.write(self.master, data)

    def receive(self):
        with suppress(BlockingIOError):
            return os.read(self.master, 4096)
        return b""


class Peer:
    """The simulated totem on a Cable. Set `wire` to a function to damage what it sends."""

    def __init__(self, loop, path, **totem):
        self._loop, self.cable = loop, Cable(path)
        self.wire = self.cable.send
        self._timer = None
        self.reboot(**totem)

    def reboot(self, **totem):
        self.totem = VirtualTotem(round(self._loop.time() * 1e6), **totem)
        self.stir()

    def plug_in(self):
        self.cable.plug_in()
        self._loop.add_reader(self.cable.master, self._hear)

    def unplug(self):
        if self.cable.master is not None:
            self._loop.remove_reader(self.cable.master)
        self.cable.unplug()

    def stir(self):
        """Call it after giving the totem something to do."""
        self.stop()
        self._timer = self._loop.call_at((self.totem.next_us + 1) / 1e6, self._speak)

    def stop(self):
        if self._timer:
            self._timer.cancel()

    def _hear(self):
        self.totem.receive(self.cable.receive())
        self.stir()

    def _speak(self):
        if said := self.totem.run(round(self._loop.time() * 1e6)):
            self.wire(said)
        self.stir()

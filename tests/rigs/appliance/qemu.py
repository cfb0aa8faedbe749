"""Boots a guest, and listens to what its script reports.

The guest's clock counts instructions and skips idle time, and its disk is mapped memory, which it
never waits for. So a busy host makes the run longer, but the guest cannot tell: no totem falls
silent and no watchdog strikes for want of processor time.
"""

import json
import socket
import subprocess
import threading
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.rigs.appliance import card
from tests.support.programs import need

PATIENCE_S = 1800  # for one boot; only a hung guest gets there
_LESS_TO_EMULATE = ["mitigations=off", "cryptomgr.notests", "init_on_alloc=0", "rodata=off"]
_UEFI = "/usr/share/qemu-efi-aarch64/QEMU_EFI.fd"  # only through ACPI does ARM find that disk


class Seen(dict):
    def __missing__(self, name):
        why = self.get("failed") or self["console"][-5000:]
        pytest.fail(f"the guest never reported {name!r}:\n{why}", pytrace=False)


def boots(system, tree, count):
    """Makes a disk of the tree, and gives the reports from booting it that many times."""
    disk, seen = tree.with_name("disk"), {}
    try:
        card.run("mke2fs", "-q", "-t", "ext4", "-b", "4096", "-d", tree, disk, "2G")
        for number in range(count):
            if "failed" not in seen:
                seen |= boot(system, disk, (tree / "boot/firmware/cmdline.txt").read_text(), number)
    finally:
        disk.unlink(missing_ok=True)
    return seen


def boot(system, disk, cmdline, number):
    """Gives the reports, and QEMU's status: 0 only if the guest turned itself off."""
    console, port = disk.with_name(f"console-{number}.log"), _free_port()
    # The firmware would pass cmdline.txt on; its root and consoles are a Pi's.
    words = [word for word in cmdline.split() if not word.startswith(("root", "console"))]
    words += ["quiet", "systemd.show_status=1", "panic=-1", "systemd.mask=timers.target"]
    words += [*_LESS_TO_EMULATE, f"rig.guest={system.name}", f"rig.boot={number}"]
    if system == card.X86:
        words += ["console=ttyS0", "rig.host=/dev/ttyS1"]
        machine = ["-machine", "pc,nvdimm=on", "-cpu", "Nehalem", "-nic", "none"]
        machine += ["-device", "isa-serial,chardev=host"]
    else:
        words += ["console=ttyAMA0", "rig.host=/dev/ttyS0"]
        machine = ["-machine", "virt,nvdimm=on", "-cpu", card.CPU, "-bios", _UEFI]
        machine += ["-device", "pci-serial,chardev=host"]
        # Its Ethernet leads nowhere, but the host can reach the page through it.
        machine += ["-netdev", f"user,id=lan,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:8080"]
        machine += ["-device", "virtio-net-pci,netdev=lan,romfile="]
    command = [
        *(need(f"qemu-system-{system.processor}"), "-nodefaults", "-display", "none"),
        *("-serial", f"file:{console}", "-chardev", "stdio,id=host", *machine),
        *("-accel", "tcg", "-icount", "shift=0,sleep=off", "-m", "768M,slots=1,maxmem=4G"),
        *("-object", f"memory-backend-file,id=card,share=on,size=2G,mem-path={disk}"),
        *("-device", "nvdimm,memdev=card"),
        *("-kernel", system.base / "vmlinuz", "-initrd", system.base / "initrd"),
        *("-no-reboot", "-append", " ".join(words)),
    ]
    seen = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as guest:
        hung = threading.Timer(PATIENCE_S, guest.kill)
        hung.start()
        try:
            for line in filter(bytes.strip, guest.stdout):  # the guest echoes our empty lines
                name, seen[name] = json.loads(line)
                if name == "fetch-the-page":
                    seen[seen[name]] = _page(port)
                    guest.stdin.write(b"\n")
                    guest.stdin.flush()
                if name in ("cut-the-power", "failed"):
                    break
            else:
                guest.wait()
        finally:
            hung.cancel()
            guest.kill()
    seen["console"] = seen[f"console-{number}"] = console.read_text(errors="replace")
    seen[f"status-{number}"] = guest.returncode
    return seen


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _page(port):
    try:
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/", timeout=300) as reply:
            return reply.read().decode()
    except OSError as error:
        return repr(error)

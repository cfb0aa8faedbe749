"""Spare copies of the Wi-Fi networks that the Pi joins, which a power cut cannot empty.

From Trixie on, the network that was set in Imager is kept in /etc/netplan, in a file that is
written afresh at each start. A power cut can leave that file empty, and the Pi out of reach.
NetworkManager does not rewrite a profile in its own folder, so a copy goes there.
"""

import re
import uuid
from contextlib import suppress

from jstotem_installer.machine import Machine

FROM_NETPLAN = "/run/NetworkManager/system-connections"
PROFILES = "/etc/NetworkManager/system-connections"
PREFIX = "jstotem-spare-"
_REPLACED = re.compile(r"^(id|uuid|autoconnect-priority)=.*\n", re.M)
_PRIORITY = -900  # below the original, and above the table's own network


def keep(machine: Machine) -> None:
    """Writes a spare of each network. One whose original has been lost stays as it is."""
    for name, profile in _originals(machine).items():
        spare = PREFIX + name.removesuffix(".nmconnection")
        identity = uuid.uuid5(uuid.NAMESPACE_URL, spare.encode(errors="replace").decode())
        head = f"[connection]\nid={spare}\nuuid={identity}\nautoconnect-priority={_PRIORITY}\n"
        text = _REPLACED.sub("", profile).replace("[connection]\n", head, 1)
        machine.write_secret(f"{PROFILES}/{PREFIX}{name}", text)


def uninstall(machine: Machine) -> None:
    """Removes each spare that still has its original. The Pi may depend on any other."""
    for name in _originals(machine):
        machine.remove(f"{PROFILES}/{PREFIX}{name}")


def _originals(machine: Machine) -> dict[str, str]:
    """Gives each Wi-Fi profile that netplan has made, by its file's name."""
    found = {}
    with suppress(PermissionError):  # in a dry run without root
        for path in sorted(machine.path(FROM_NETPLAN).glob("netplan-*.nmconnection")):
            profile = machine.read(f"{FROM_NETPLAN}/{path.name}") or ""
            lines = profile.splitlines()
            if "type=wifi" in lines and "mode=ap" not in lines:
                found[path.name] = profile
    return found

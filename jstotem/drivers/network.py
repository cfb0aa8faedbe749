"""Where other devices can reach this machine. Networks come and go, so nothing is remembered."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import TypeAlias

Address: TypeAlias = IPv4Address | IPv6Address
ROUTES = Path("/proc/net/route")
# What containers, virtual machines and VPNs call their interfaces. No phone in the room is on one.
_VIRTUAL = (
    *("br-", "bridge", "docker", "lxc", "lxd", "podman", "vboxnet", "veth", "virbr", "vmnet"),
    *("virtualbox", "vmware", "tailscale", "tun", "utun", "wg", "zt"),
)


def reachable(listening: Iterable[tuple[str, int]]) -> list[str]:
    """Each `address:port` at which these sockets answer other devices, the likeliest first."""
    ports = {ip_address(host): port for host, port in listening}
    found = []
    for address in _addresses():
        if port := ports.get(address) or ports.get(type(address)(0)):
            found.append(f"{address}:{port}" if address.version == 4 else f"[{address}]:{port}")
    return found


def _addresses() -> list[Address]:
    import psutil  # not before it is needed, to keep start-up short

    states, routed = psutil.net_if_stats(), _default_routes()
    ranks: dict[Address, tuple[bool, ...]] = {}
    for label, entries in psutil.net_if_addrs().items():
        name = label if label in states else label.partition(":")[0]  # eth0:1 is on eth0
        state = states.get(name)
        if state is None or not (state.isup or "up" in state.flags.split(",")):
            continue
        virtual = name.lower().startswith(_VIRTUAL) or "pointopoint" in state.flags
        for entry in entries:
            if entry.family not in (socket.AF_INET, socket.AF_INET6):
                continue
            address = ip_address(entry.address)
            ipv6 = address.version == 6
            # A browser cannot open a link-local IPv6 address.
            if not (address.is_loopback or (ipv6 and address.is_link_local)):
                unplugged = not state.isup
                ranks[address] = unplugged, virtual, address.is_link_local, ipv6, name not in routed
    return sorted(ranks, key=ranks.__getitem__)


def _default_routes() -> set[str]:
    """The interfaces that lead to a router. Only Linux says."""
    try:
        rows = [line.split() for line in ROUTES.read_text(errors="replace").splitlines()]
    except OSError:
        return set()
    return {row[0] for row in rows if row[1:2] == ["00000000"]}

"""Finds the addresses at which other devices can reach this machine.

Networks come and go, so nothing is cached.
"""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from typing import TypeAlias

Address: TypeAlias = IPv4Address | IPv6Address
ROUTES = Path("/proc/net/route")
# What containers, virtual machines and VPNs call their interfaces. No phone in the room is on one.
_VIRTUAL_NAME = re.compile(
    "^(br-|bridge|docker|lx[cd]|podman|vboxnet|veth|virbr|vmnet|tap|u?tun|wg|zt)"
    "|virtualbox|vmware|vpn|wireguard|tailscale|zerotier|nordlynx|mullvad|hamachi|warp",
    re.IGNORECASE,
)
# Windows calls many of them just "Ethernet 2", but their hardware addresses tell: OpenVPN's TAP,
# Cisco's AnyConnect, and the host's side of VirtualBox and VMware.
_VIRTUAL_HARDWARE = ("00:ff:", "00:05:9a:", "0a:00:27:", "00:50:56:c0:")
_HOME_ROUTERS = ip_network("192.168.0.0/16")


def reachable(listening: Iterable[tuple[str, int]]) -> list[str]:
    """Lists each `address:port` at which these sockets answer others, the likeliest first."""
    ports = {ip_address(host): port for host, port in listening}
    found = []
    for address in _addresses():
        if port := ports.get(address) or ports.get(type(address)(0)):
            found.append(netloc(str(address), port))
    return found


def netloc(address: str, port: int) -> str:
    """Joins an address and a port as a URL spells them."""
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def _addresses() -> list[Address]:
    import psutil  # not before it is needed, to keep start-up short

    interfaces, states, routed = psutil.net_if_addrs(), psutil.net_if_stats(), _default_routes()
    ranks: dict[Address, tuple[bool, ...]] = {}
    for label, entries in interfaces.items():
        name = label if label in states else label.partition(":")[0]  # eth0:1 is on eth0
        state = states.get(name)
        if state is None or not (state.isup or "up" in state.flags.split(",")):
            continue
        links = (each.address for each in interfaces.get(name, ()) if each.family == psutil.AF_LINK)
        hardware = next(links, "").lower().replace("-", ":")
        virtual = bool(_VIRTUAL_NAME.search(name)) or "pointopoint" in state.flags
        tunnel = not hardware or hardware.startswith(_VIRTUAL_HARDWARE)
        for entry in entries:
            if entry.family not in (socket.AF_INET, socket.AF_INET6):
                continue
            address = ip_address(entry.address)
            ipv6 = address.version == 6
            # A browser cannot open a link-local IPv6 address.
            if not (address.is_loopback or (ipv6 and address.is_link_local)):
                ranks[address] = (
                    not state.isup,
                    virtual,
                    tunnel,
                    address.is_link_local,
                    ipv6,
                    name not in routed,
                    address not in _HOME_ROUTERS,
                )
    return sorted(ranks, key=ranks.__getitem__)


def _default_routes() -> set[str]:
    """Gives the interfaces that lead to a router. It knows them only on Linux."""
    try:
        rows = [line.split() for line in ROUTES.read_text(errors="replace").splitlines()]
    except OSError:
        return set()
    return {row[0] for row in rows if row[1:2] == ["00000000"]}

import socket
from types import SimpleNamespace

import psutil
import pytest

from jstotem.drivers import network

EVERYWHERE = [("0.0.0.0", 8080)]
WIFI = "192.0.2.10"


@pytest.fixture
def interface(monkeypatch, tmp_path):
    """Adds one to what psutil and the kernel's routing table say."""
    addresses, states = {}, {}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network, "ROUTES", tmp_path / "route")

    def add(name, *found, flags="up,running", routed=False, hardware="02:00:00:00:00:01"):
        addresses[name] = [SimpleNamespace(family=psutil.AF_LINK, address=hardware)] * bool(
            hardware
        ) + [
            SimpleNamespace(family=socket.AF_INET6 if ":" in each else socket.AF_INET, address=each)
            for each in found
        ]
        states[name] = SimpleNamespace(isup="running" in flags or not flags, flags=flags)
        if routed:
            network.ROUTES.write_text(f"Iface\tDestination\tGateway\n{name}\t00000000\t010200C0\n")

    add("lo", "127.0.0.1", "::1")
    return add


@pytest.mark.parametrize(
    ("name", "address", "options"),
    [
        ("docker0", "172.17.0.1", {}),
        ("vEthernet (WSL)", "172.20.0.1", {}),
        ("eth0", "169.254.7.7", {}),
        ("eth0", "198.51.100.1", {"flags": "up", "routed": True}),
        ("office", "10.8.0.2", {"flags": "up,running,pointopoint", "routed": True}),
    ],
)
def test_the_address_that_phones_can_reach_comes_first(interface, name, address, options):
    interface(name, address, **options)
    interface("wlan0", WIFI)
    assert network.reachable(EVERYWHERE) == [f"{WIFI}:8080", f"{address}:8080"]


@pytest.mark.parametrize("home", ["192.168.1.23", "10.0.0.23"])
@pytest.mark.parametrize(
    ("name", "address", "hardware"),
    [
        ("NordLynx", "10.5.0.2", None),
        ("my-office", "192.168.9.2", None),  # WireGuard's is named after the user's tunnel
        ("Radmin VPN", "26.1.2.3", "02-50-11-22-33-44"),
        ("Local Area Connection", "10.8.0.6", "00-FF-11-22-33-44"),
        ("Ethernet 2", "172.16.4.9", "00-05-9A-3C-7A-00"),
        ("Ethernet 3", "192.168.56.1", "0A-00-27-00-00-0C"),
    ],
)
def test_on_windows_too_which_gives_no_flags_or_routes(interface, name, address, hardware, home):
    interface(name, address, flags="", hardware=hardware)
    interface("WLAN", home, flags="", hardware="A4-C3-F0-11-22-33")
    assert network.reachable(EVERYWHERE) == [f"{home}:8080", f"{address}:8080"]


def test_with_nothing_else_to_go_by_a_home_routers_range_comes_first(interface):
    interface("Ethernet 2", "10.20.0.2", flags="")
    interface("Ethernet", "192.168.1.23", flags="")
    assert network.reachable(EVERYWHERE)[0] == "192.168.1.23:8080"


def test_of_two_real_networks_the_one_with_a_router_comes_first(interface):
    interface("eth0", "198.51.100.1")
    interface("wlan0", WIFI, routed=True)
    assert network.reachable(EVERYWHERE)[0] == f"{WIFI}:8080"


def test_only_where_a_socket_listens(interface):
    interface("eth0", "198.51.100.1", routed=True)
    interface("wlan0", "fe80::1%wlan0", "2001:db8::1", WIFI)
    assert network.reachable([("127.0.0.1", 1), ("::1", 1)]) == []
    assert network.reachable([("127.0.0.1", 1), (WIFI, 1)]) == [f"{WIFI}:1"]
    assert network.reachable([("::", 1)]) == ["[2001:db8::1]:1"]
    assert network.reachable([("::", 1), (WIFI, 1)]) == [f"{WIFI}:1", "[2001:db8::1]:1"]


def test_an_address_counts_only_while_the_machine_has_it(interface):
    assert network.reachable([(WIFI, 1)]) == []
    interface("wlan0", WIFI)
    assert network.reachable([(WIFI, 1)]) == [f"{WIFI}:1"]
    interface("wlan0", WIFI, flags="broadcast")
    assert network.reachable([(WIFI, 1)]) == []

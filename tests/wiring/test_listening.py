import asyncio
import socket
from types import SimpleNamespace

import pytest

from jstotem.config import schema, wifi
from jstotem.drivers import network
from jstotem.wiring import listening
from tests.support.table import Table

OWN = "127.0.0.74"  # for the table's own network


def answers(host, port):
    with socket.socket() as visitor:
        return visitor.connect_ex((host, port)) == 0


def port_of(table):
    return int(table.real.url.rstrip("/").rpartition(":")[2])


@pytest.fixture
def wifi_file(monkeypatch, tmp_path):
    monkeypatch.setattr(wifi, "FILE", tmp_path / "wifi.toml")
    monkeypatch.setattr(wifi, "ADDRESS", OWN)
    wifi.FILE.write_text('name = "table"\npassphrase = "long enough"\n')
    return wifi.FILE


def test_a_page_that_could_not_listen_comes_once_it_can(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Table(tmp_path, web=schema.Web(port=port)) as table:
            table.wait(2 * listening.RETRY_S * 1000)
            assert table.faults == ["web"]
            taken.close()
            table.until(lambda scene: not scene.faults)
            assert answers("127.0.0.1", port)


def test_the_page_is_on_the_tables_own_wifi_whatever_its_host(tmp_path, wifi_file):
    with Table(tmp_path, web=schema.Web(port=0)) as table:
        hosts = ("127.0.0.1", OWN, "127.0.0.2")
        assert [answers(host, port_of(table)) for host in hosts] == [True, True, False]


def test_away_from_the_network_of_its_host_nothing_is_wrong(tmp_path, wifi_file):
    with Table(tmp_path, web=schema.Web(host="192.0.2.10", port=0)) as table:
        assert table.faults == [] and answers(OWN, port_of(table))


def test_a_mistake_in_the_wifi_file_does_not_stop_the_table(tmp_path, wifi_file, caplog):
    wifi_file.write_text('name = "table"\npassphrase = "short"\n')
    with Table(tmp_path, web=schema.Web(port=0)) as table:
        assert answers("127.0.0.1", port_of(table))
    assert "`passphrase` must be 8 to 63" in caplog.text


def test_the_panels_spell_only_an_ipv4_address(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "reachable", lambda _: ["[2001:db8::1]:80", "169.254.7.7:80"])
    with Table(tmp_path, web=schema.Web(port=0)) as table:
        table.choose("address")
        assert table.scene.banner.text == "169.254.7.7:80"


def test_play_leaves_a_port_alone_that_another_program_holds_on_loopback():
    async def start(host):  # as on Windows and macOS, where this would succeed
        return host

    with socket.create_server(("127.0.0.1", 0)) as other:
        web = schema.Web(host="0.0.0.0", port=other.getsockname()[1])
        page = SimpleNamespace(start=start, listening=[(web.host, web.port)])
        with pytest.raises(OSError, match="in use"):
            asyncio.run(listening.with_loopback(page, web))

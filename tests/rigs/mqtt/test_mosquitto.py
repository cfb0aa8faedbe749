"""A table and a real broker."""

import logging
import signal
import subprocess
import sys

import pytest

from jstotem.config import load
from jstotem.config.mqtt import Mqtt
from jstotem.drivers import mqtt
from tests.cli.test_watch import shell
from tests.support.audio import eventually
from tests.support.deals import DUEL
from tests.support.duels import flip, four_fingers_to_three
from tests.support.manual import recipe
from tests.support.programs import need
from tests.support.virtual import served

DISCOVERY = "homeassistant/device/jstotem-jstotem/config"
PASSWORD = "correct-h0rse"


def table_at(address, **keys):
    return served(players=2, bots=0, speed=3, mqtt=Mqtt(address, **keys))


def warnings(caplog):
    return [r.getMessage() for r in caplog.records if r.name == mqtt.log.name and r.levelno > 20]


def test_events_a_retained_state_and_a_goodbye(broker):
    broker.start()
    early = broker.subscribe()
    with table_at(broker.address) as table:
        early.wait_for_status(b"online")
        four_fingers_to_three(table, DUEL)
        call = early.first("jstotem/events/call")
        assert (call["name"], call["reason"]) == ("Ana", "fingers")
        assert len(early.all("jstotem/events/cards")) == 2
        eventually(lambda: b'"duel"' in early.all("jstotem/state")[-1])
        late = broker.subscribe()
        assert late.first("jstotem/state")["call"]["kind"] == "duel"
        assert late.first(DISCOVERY)["availability_topic"] == "jstotem/status"
        late.wait_for_status(b"online")
        retained = {topic for topic, _, was_retained in late.heard if was_retained}
        assert retained == {DISCOVERY, "jstotem/state", "jstotem/status"}
    early.wait_for_status(b"offline")
    assert "SUBSCRIBE from auto-" in broker.log and "SUBSCRIBE from jstotem" not in broker.log


def test_the_manuals_light_blinks_at_a_duel(broker):
    need("mosquitto_sub")
    broker.start()
    lamp = broker.subscribe()
    script = recipe("A light through MQTT", "sh")
    config = broker.folder / "table.toml"
    config.write_text(
        recipe("A light through MQTT", "toml").replace("broker.local", broker.address)
    )
    with (
        shell(script.replace("broker.local", f"127.0.0.1 -p {broker.port}")),
        served(players=2, bots=0, speed=3, mqtt=load.load(config).mqtt) as table,
    ):
        eventually(lambda: "jstotem/events/call" in broker.log)
        lamp.wait_for_status(b"online")
        four_fingers_to_three(table, DUEL)
        assert lamp.first("zigbee2mqtt/lamp/set") == {"effect": "blink"}


def test_a_restart_in_mid_game_is_reported_once_and_costs_the_game_nothing(broker, caplog):
    broker.start()
    with table_at(broker.address) as table:
        broker.subscribe().wait_for_status(b"online")
        table.deal(DUEL, flip_gap_ms=0)
        broker.kill()
        eventually(lambda: warnings(caplog))
        flip(table, 1)
        broker.start()
        after = broker.subscribe()
        after.wait_for_status(b"online")
        assert after.first("jstotem/state")["players"][0]["card"] == "7-green"
        assert after.first(DISCOVERY)["components"]
        flip(table, 2)
        assert after.first("jstotem/events/cards")["cards"][0]["card"] == "7-purple"
        assert (table.scene.phase, table.scene.faults) == ("play", ())
    assert len(warnings(caplog)) == 1


def test_a_broker_that_is_down_at_the_start_is_found_later(broker, caplog):
    with table_at(broker.address, discovery_prefix="") as table:
        four_fingers_to_three(table, DUEL)
        broker.start()
        later = broker.subscribe()
        later.wait_for_status(b"online")
        assert later.all("jstotem/events/call") == later.all(DISCOVERY) == []
    (warning,) = warnings(caplog)
    assert "Connection refused" in warning


def test_a_broker_that_hangs_holds_up_no_flip(broker, caplog, monkeypatch):
    monkeypatch.setattr(mqtt, "KEEPALIVE_S", 2)
    broker.start()
    with table_at(broker.address) as table:
        broker.subscribe().wait_for_status(b"online")
        broker.process.send_signal(signal.SIGSTOP)
        four_fingers_to_three(table, DUEL)
        eventually(lambda: warnings(caplog))
        broker.process.send_signal(signal.SIGCONT)
        after = broker.subscribe()
        eventually(lambda: any(b'"duel"' in state for state in after.all("jstotem/state")))
        after.wait_for_status(b"online")
    (warning,) = warnings(caplog)
    assert "does not answer" in warning


def test_a_refused_password_is_reported_once_retried_and_never_shown(broker, caplog):
    caplog.set_level(logging.DEBUG)
    broker.start(login=("table", "another"))
    with table_at(broker.address, username="table", password=PASSWORD):
        eventually(lambda: broker.log.count("not authorised") >= 3)
        (warning,) = warnings(caplog)
        assert "refused the table" in warning
        broker.kill()
        broker.start(login=("table", PASSWORD))
        broker.subscribe().wait_for_status(b"online")
    assert PASSWORD not in caplog.text


def test_a_table_that_is_killed_leaves_its_will(broker):
    broker.start()
    watcher = broker.subscribe()
    (broker.folder / "table.toml").write_text(f'[mqtt]\nbroker = "{broker.address}"')
    command = [sys.executable, "-m", "jstotem", "play", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--config", broker.folder / "table.toml"]) as table:
        try:
            watcher.wait_for_status(b"online")
        finally:
            table.kill()
    watcher.wait_for_status(b"offline")


@pytest.mark.parametrize("trusted", [True, False])
def test_tls_checks_the_brokers_certificate(broker, caplog, monkeypatch, trusted):
    key, certificate = broker.folder / "key.pem", broker.folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1"
    command = [need("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    broker.start(f"certfile {certificate}", f"keyfile {key}")
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with table_at(f"mqtts://{broker.address}"):
        eventually(lambda: "jstotem/state" in broker.log or warnings(caplog))
        assert ("certificate verify failed" in caplog.text) is not trusted
        assert ("jstotem/state" in broker.log) is trusted

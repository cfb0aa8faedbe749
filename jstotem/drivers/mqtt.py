"""Publishes the table's events to an MQTT broker. It subscribes to nothing.

paho's own thread connects, writes and reconnects, so a broker can never keep the game waiting.
"""

import asyncio
import logging
import secrets
import sys
import threading

from msgspec.json import encode
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from jstotem import __version__
from jstotem.config.mqtt import Mqtt
from jstotem.events import home_assistant
from jstotem.events.changes import Changes
from jstotem.show.scene import Scene

KEEPALIVE_S = 10  # a broker that falls silent is given up within twice this
RETRY_S = (1, 15)  # the first wait and the longest
GOODBYE_S = 1.0
log = logging.getLogger(__name__)


class Publisher:
    """Keeps a connection to the broker, and publishes the events between scenes.

    Create it on the game's event loop. Events go at QoS 0, and are not kept while the broker is
    away, since a lamp that flashes late would mislead.
    """

    def __init__(self, config: Mqtt) -> None:
        self._config, self._loop = config, asyncio.get_running_loop()
        broker = config.address()
        self._where = f"the MQTT broker at {broker.host}, port {broker.port}"
        self._scene: Scene | None = None
        self._changes: Changes | None = None
        self._reported: set[str] = set()  # since the last good connection
        self._refused = self._closed = False
        self._hung_up = threading.Event()
        # With one id throughout, a new connection ends the old one before that can send its will.
        client = self._client = Client(
            CallbackAPIVersion.VERSION2, f"jstotem{secrets.token_hex(8)}"
        )
        client.will_set(f"{config.topic}/status", "offline", qos=1, retain=True)
        if config.username:
            client.username_pw_set(config.username, config.password or None)
        if broker.tls:
            client.tls_set()
        client.on_connect = lambda _, __, ___, reason, ____: self._on_answer(reason)
        client.on_disconnect = lambda _, __, ___, reason, ____: self._on_hang_up(reason)
        # paho calls this while it handles the error, and passes it on in no other way.
        client.on_connect_fail = lambda *_: self._report_away(str(sys.exception()))
        client.reconnect_delay_set(*RETRY_S)
        client.connect_async(broker.host, broker.port, KEEPALIVE_S)
        client.loop_start()

    def show(self, scene: Scene) -> None:
        """Queues the next scene, as the players see it. It does no work on the hot path."""
        if scene is not self._scene:
            self._scene = scene
            self._loop.call_soon(self._publish, scene)

    def close(self) -> None:
        """Publishes that the table is offline, and disconnects."""
        self._closed = True
        connected = self._client.is_connected()
        self._hung_up.clear()
        self._send("status", b"offline", retain=True)
        self._client.disconnect()
        if connected:  # otherwise the thread may be in a long connect, and ends by itself
            self._hung_up.wait(GOODBYE_S)

    def _publish(self, scene: Scene) -> None:
        if self._changes is None:
            self._changes = Changes(scene)
            self._announce()
            return
        before = self._changes.state
        for event in self._changes.to(scene):
            self._send(f"events/{event.type()}", encode(event))
        if self._changes.state != before:
            self._send("state", encode(self._changes.state), retain=True)

    def _announce(self) -> None:
        """Publishes the retained topics, which a restarted broker may have forgotten."""
        config = self._config
        if self._changes is None or self._closed or not self._client.is_connected():
            return
        if prefix := config.discovery_prefix:
            topic, device = home_assistant.discovery(prefix, config.topic, __version__)
            self._client.publish(topic, encode(device), retain=True)
        self._send("state", encode(self._changes.state), retain=True)
        self._send("status", b"online", retain=True)

    def _send(self, topic: str, payload: bytes, *, retain: bool = False) -> None:
        if self._client.is_connected():
            self._client.publish(f"{self._config.topic}/{topic}", payload, retain=retain)

    # The rest runs in paho's thread.

    def _on_answer(self, reason: ReasonCode) -> None:
        self._refused = reason.is_failure
        if self._refused:
            advice = "check `username` and `password` under [mqtt]"
            self._report("refused", f"refused the table ({reason}); {advice}")
        elif self._closed:
            self._client.disconnect()
        else:
            self._reported.clear()
            log.info("connected to %s", self._where)
            self._loop.call_soon_threadsafe(self._announce)

    def _on_hang_up(self, reason: ReasonCode) -> None:
        self._hung_up.set()
        if not self._refused:
            slow = reason == "Keep alive timeout"
            self._report_away("it does not answer" if slow else "the connection was closed")
        self._refused = False

    def _report_away(self, cause: str) -> None:
        self._report("away", f"cannot be reached ({cause})")

    def _report(self, kind: str, trouble: str) -> None:
        if kind not in self._reported and not self._closed:
            self._reported.add(kind)
            log.warning("%s, %s. The table plays on, and keeps trying.", self._where, trouble)

"""A real Mosquitto on a loopback port, for the length of a test."""

import getpass
import json
import socket
import subprocess
from contextlib import ExitStack

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from jstotem.drivers import mqtt
from tests.support.audio import eventually
from tests.support.programs import need


class Subscriber:
    """`heard` has each message as its topic, its payload and whether it was a retained one."""

    def __init__(self, port, login):
        self.heard, subscribed = [], []
        self.client = Client(CallbackAPIVersion.VERSION2)
        if login:
            self.client.username_pw_set(*login)
        self.client.on_message = lambda _, __, m: self.heard.append((m.topic, m.payload, m.retain))
        self.client.on_subscribe = lambda *_: subscribed.append(True)
        self.client.connect("127.0.0.1", port)
        self.client.subscribe("#")
        self.client.loop_start()
        eventually(lambda: subscribed)

    def all(self, topic):
        return [payload for at, payload, _ in list(self.heard) if at == topic]

    def first(self, topic):
        return json.loads(eventually(lambda: self.all(topic))[0])

    def wait_for_status(self, status):
        eventually(lambda: self.all("jstotem/status")[-1:] == [status])

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()


class Mosquitto:
    def __init__(self, folder, stack):
        self._program = need("mosquitto", "/usr/sbin/mosquitto")
        self.folder, self._stack, self.process, self.login = folder, stack, None, None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        stack.callback(self.kill)

    def start(self, *settings, login=None):
        """It keeps nothing on disk, so a restart forgets every retained message."""
        self.login, passwords = login, self.folder / "passwords"
        lines = [f"user {getpass.getuser()}", f"listener {self.port} 127.0.0.1", *settings]
        if login:
            passwords.unlink(missing_ok=True)
            subprocess.run([need("mosquitto_passwd"), "-b", "-c", passwords, *login], check=True)
        lines.append(f"password_file {passwords}" if login else "allow_anonymous true")
        (self.folder / "mosquitto.conf").write_text("\n".join([*lines, ""]))
        with (self.folder / "mosquitto.log").open("w") as log:
            command = [self._program, "-v", "-c", self.folder / "mosquitto.conf"]
            self.process = subprocess.Popen(command, stderr=log)
        eventually(lambda: " running" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    @property
    def log(self):
        return (self.folder / "mosquitto.log").read_text()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def subscribe(self):
        subscriber = Subscriber(self.port, self.login)
        self._stack.callback(subscriber.close)
        return subscriber


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setattr(mqtt, "RETRY_S", (0.05, 0.05))
    with ExitStack() as stack:
        yield Mosquitto(tmp_path, stack)

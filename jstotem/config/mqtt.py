"""The `[mqtt]` section of the config file."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from msgspec import Struct

from jstotem.errors import UserError
from jstotem.parsing import toml
from jstotem.parsing.hints import look_alike
from jstotem.parsing.text import decode
from jstotem.parsing.values import convert

NO_LIBRARY = (
    "mqtt.broker: nothing is published without paho-mqtt 2, the `mqtt` extra;"
    " install it with: pip install 'paho-mqtt>=2.1'"
)
_PORTS = {"mqtt": 1883, "mqtts": 8883}
_PASSWORD = re.compile(  # with its value, in any of TOML's four kinds of quotes
    r"""(password["']?[ \t]*=[ \t]*)"""
    r"""("{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*')""",
    re.DOTALL,
)


class Broker(NamedTuple):
    """The address of an MQTT broker."""

    host: str
    port: int
    tls: bool


class Mqtt(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the table publishes its events. With no broker, it publishes nothing."""

    broker: str = ""
    username: str = ""
    password: str = ""
    topic: str = "jstotem"
    discovery_prefix: str = "homeassistant"  # empty: Home Assistant is not told of the table

    def __repr__(self) -> str:
        return f"Mqtt(topic={self.topic!r}, ...)"  # never the password

    def address(self) -> Broker:
        """Parses `broker`. Raises ValueError if it is not an address."""
        text = self.broker.strip()
        parts = urlsplit(text if "://" in text else f"mqtt://{text}")
        host = (parts.hostname or "").encode("idna").decode()
        plain = "@" not in text and text.isascii() and re.fullmatch(r"[\w.:%-]+", host)
        if not plain or parts.scheme not in _PORTS or parts.path.strip("/") or parts.port == 0:
            raise ValueError("not a broker's address")
        return Broker(host, parts.port or _PORTS[parts.scheme], parts.scheme == "mqtts")

    def problems(self) -> list[str]:
        """Lists what is wrong. No message repeats a value, since any may be the password."""
        found = []
        try:
            if self.broker:
                self.address()
        except ValueError:
            forms = '"broker.local", "broker.local:1883" or "mqtts://broker.example"'
            hint = "; the user and password have keys of their own" * ("@" in self.broker)
            found.append(f"mqtt.broker: must be like {forms}{hint or look_alike(self.broker)}")
        if self.password and not self.username:
            found.append("mqtt.password: needs a `username` too")
        levels = 'must be letters, digits, - and _, in levels such as "home/table"'
        for key, topic in (
            ("topic", self.topic),
            ("discovery_prefix", self.discovery_prefix or "-"),
        ):
            if not re.fullmatch(r"[\w-]+(/[\w-]+)*", topic, re.ASCII):
                found.append(f"mqtt.{key}: {levels}{look_alike(topic)}")
        return found


def without_password(file: bytes, path: Path) -> bytes:
    """Gives a config file's bytes with the password blanked, in comments too.

    Raises UserError if a mistake in the file leaves it unsure that the password is gone.
    """
    blanked = _PASSWORD.sub(r'\1""', decode(file, path)).encode()
    section = toml.parse(blanked, path).get("mqtt", {})
    problems: list[str] = []
    mqtt = convert(section, Mqtt, "", problems) if isinstance(section, dict) else None
    if mqtt is None or mqtt.password or problems or mqtt.problems():
        raise UserError(f"{path}: left out, since its [mqtt] has a mistake")
    return blanked

"""The discovery message, against the rules in Home Assistant's pages on MQTT and its platforms."""

import json
import re

import pytest
from jinja2 import StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from msgspec.json import encode

from jstotem.events.home_assistant import discovery
from jstotem.events.state import state_of
from tests.support.table import Table

TOPIC, MESSAGE = discovery("homeassistant", "home/table", "1.0")
COMPONENTS = json.loads(encode(MESSAGE))["components"]


def value(component, payload):
    """What Home Assistant makes of a payload."""
    templates = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
    templates.filters["to_json"] = json.dumps
    template = templates.from_string(COMPONENTS[component]["value_template"])
    return template.render(value_json=json.loads(encode(payload)))


def test_it_has_what_a_device_must_and_takes_no_command():
    assert re.fullmatch("homeassistant/device/[a-zA-Z0-9_-]+/config", TOPIC)
    assert MESSAGE["device"]["identifiers"] and MESSAGE["origin"]["name"]
    assert len({each["unique_id"] for each in COMPONENTS.values()}) == len(COMPONENTS)
    assert all(each["platform"] and each["state_topic"] for each in COMPONENTS.values())
    assert b"command" not in encode(MESSAGE)


@pytest.mark.parametrize(
    ("names", "winner"), [({1: 'Zoë "{{ 1 }}"'}, 'Zoë "{{ 1 }}"'), ({}, "Seat 1")]
)
def test_each_template_reads_what_the_table_publishes(tmp_path, names, winner):
    def sensors(table):
        return [
            value(name, state_of(table.scene)) for name in ("phase", "winner", "leader", "fault")
        ]

    with Table(tmp_path) as table:
        assert sensors(table) == ["lobby", "None", "None", "OFF"]
        table.deal({1: "7-green", 2: "7-purple 2-purple"}, names=names)
        table.flip(1, 2)
        table.grab(1)
        table.call(table.game_loop.report, "disk", "full")
        assert sensors(table) == ["result", winner, winner, "ON"]
        event = json.loads(value("call", state_of(table.scene).call))
    assert (event["event_type"], event["seat"]) == ("duel", 1)
    assert "duel" in COMPONENTS["call"]["event_types"]
    assert "result" in COMPONENTS["phase"]["options"]

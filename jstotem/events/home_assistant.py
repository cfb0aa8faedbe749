"""The discovery message that makes the table a device in Home Assistant, over MQTT."""

from typing import get_args

from jstotem.rules.events import CallKind
from jstotem.show.scene import Phase


def _names(players: str, first: str) -> str:
    """Makes a template for the names of those who come first.

    It gives None, or unknown, if none.
    """
    return (
        "{% for each in " + players + " if each." + first + " == 1 %}"
        "{{ each.name or 'Seat ' ~ each.seat }}{{ '' if loop.last else ', ' }}"
        "{% else %}None{% endfor %}"
    )


def discovery(prefix: str, topic: str, version: str) -> tuple[str, dict[str, object]]:
    """Gives the message's topic and payload. `topic` is the table's own, which identifies it."""
    device = "jstotem-" + topic.replace("/", "-")
    state = {"state_topic": f"{topic}/state"}
    components: dict[str, dict[str, object]] = {
        "call": {
            "platform": "event",
            "name": "Call",
            "state_topic": f"{topic}/events/call",
            "event_types": get_args(CallKind),
            "value_template": "{{ dict(value_json, event_type=value_json.kind) | to_json }}",
        },
        "phase": {
            "platform": "sensor",
            "name": "Phase",
            "device_class": "enum",
            "options": get_args(Phase),
            "value_template": "{{ value_json.phase }}",
            **state,
        },
        "winner": {
            "platform": "sensor",
            "name": "Winner",
            "value_template": _names("(value_json.result or {}).get('places', [])", "place"),
            **state,
        },
        "leader": {
            "platform": "sensor",
            "name": "Leader",
            "value_template": _names("value_json.score.players", "rank"),
            **state,
        },
        "fault": {
            "platform": "binary_sensor",
            "name": "Fault",
            "device_class": "problem",
            "value_template": "{{ 'ON' if value_json.faults else 'OFF' }}",
            **state,
        },
    }
    return f"{prefix}/device/{device}/config", {
        "device": {
            "identifiers": [device],
            "name": topic,
            "model": "Jungle Speed referee",
            "sw_version": version,
        },
        "origin": {"name": "jstotem", "sw_version": version},
        "availability_topic": f"{topic}/status",
        "components": {
            key: component | {"unique_id": f"{device}-{key}"}
            for key, component in components.items()
        },
    }

"""The sources of input: the buttons, the two kinds of totem, and browsers."""

from collections.abc import Callable
from typing import Any

from jstotem.config.schema import Config
from jstotem.sensing.source import Sensor


def open_sensor(config: Config, pins: Any, wake: Callable[[], None]) -> Sensor:
    """Opens the totem that `totem.sensor` names. It calls `wake` when it has news."""
    match config.totem.sensor:
        case "hub" | "pico":
            from jstotem.sources.pico.port import SerialPort
            from jstotem.sources.pico.source import PicoSource

            return PicoSource(config, SerialPort(config.totem.port), wake)
        case "mpr121":
            from jstotem.sources.mpr121.source import Mpr121Source

            return Mpr121Source(config, pins, wake)

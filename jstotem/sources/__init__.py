"""The totems. Each has a folder with its source, its driver and its simulated device."""

from collections.abc import Callable
from typing import Any

from jstotem.config.schema import Config
from jstotem.sensing.source import Sensor


def open_sensor(config: Config, pins: Any, wake: Callable[[], None]) -> Sensor:
    """The one that `totem.sensor` names. It calls `wake` on the loop when it has news."""
    match config.totem.sensor:
        case "hub" | "pico":
            from jstotem.sources.pico.port import SerialPort
            from jstotem.sources.pico.source import PicoSource

            return PicoSource(config, SerialPort(config.totem.port), wake)
        case "mpr121":
            from jstotem.sources.mpr121.source import Mpr121Source

            return Mpr121Source(config, pins, wake)

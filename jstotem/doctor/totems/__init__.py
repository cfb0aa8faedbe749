"""The doctor's checks for each kind of totem. `base.py` describes what each must provide."""

from jstotem.config.schema import Config
from jstotem.doctor.machine import Machine
from jstotem.doctor.totems.base import TotemDoctor


def doctor_for(config: Config, machine: Machine) -> TotemDoctor:
    """Makes the doctor for the kind of totem that `totem.sensor` names."""
    match config.totem.sensor:
        case "hub":
            from jstotem.doctor.totems.pico.boards import HubDoctor

            return HubDoctor(config, machine)
        case "pico":
            from jstotem.doctor.totems.pico.boards import StarterDoctor

            return StarterDoctor(config, machine)
        case "mpr121":
            from jstotem.doctor.totems.mpr121 import Mpr121Doctor

            return Mpr121Doctor(config, machine)

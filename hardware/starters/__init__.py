"""The two starter totems and the bench trial: their pictures, paper templates and config files."""

from pathlib import Path

from hardware.starters import section, tube, wiring
from jstotem.config.load import load

HERE = Path(__file__).parent


def files() -> dict[Path, str]:
    """Each picture, drawn from the firmware's pins and the config files."""
    config = load(HERE / "mpr121.toml")
    return {
        HERE / "pico-wiring.svg": wiring.pico(),
        HERE / "mpr121-wiring.svg": wiring.mpr121(config),
        HERE / "seats-wiring.svg": wiring.seats(config),
        HERE / "trial-wiring.svg": wiring.trial(),
        HERE / "pico-template.svg": tube.template(tube.PICO),
        HERE / "mpr121-template.svg": tube.template(tube.MPR121),
        HERE / "totem.svg": section.side(),
        HERE / "lid.svg": section.bases(),
    }

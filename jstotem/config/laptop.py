"""The config that `--totem` implies: a starter on any computer, with none of a Pi's devices."""

from msgspec.structs import replace

from jstotem.config.schema import Config


def on_a_laptop(config: Config, port: str) -> Config:
    """Gives the config with a one-Pico starter on that port, and with no real GPIO."""
    return replace(
        config,
        buttons=replace(config.buttons, backend="mock", tilt=None),
        totem=replace(config.totem, sensor="pico", port=port),
    )

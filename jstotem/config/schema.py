"""Every key of the config file. The defaults are the reference build."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from jstotem.config.languages import Language
from jstotem.config.mqtt import Mqtt
from jstotem.config.thresholds import Thresholds
from jstotem.rules.settings import Settings

Switch: TypeAlias = int | Literal["table", "tilt"]  # a number is that seat's button
LayoutName: TypeAlias = Literal["twenty-rings", "half-rings", "ten-rings"]
Pin = Annotated[int, Meta(ge=0, le=27)]  # BCM numbers
SeatNumber = Annotated[int, Meta(ge=1, le=8)]
Percent = Annotated[int, Meta(ge=0, le=100)]
I2C_PINS = (2, 3)  # SDA and SCL of /dev/i2c-1


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of the config file's sections, which refuse unknown keys."""


class Buttons(Section, frozen=True):
    """`[buttons]`: the GPIO pins. Each switch joins its pin to ground, against a pull-up."""

    backend: Literal["lgpio", "rpigpio", "mock"] = "lgpio"
    seats: Annotated[tuple[Pin, ...], Meta(min_length=2, max_length=8)] = (
        5, 6, 12, 13, 16, 17, 22, 23,
    )  # fmt: skip
    table: Pin = 24
    tilt: Pin | None = None  # the reference build keeps GPIO25 free for it
    tilt_closed: Literal["tilted", "upright"] = "tilted"
    debounce_ms: Annotated[float, Meta(ge=1, le=100)] = 20
    guard_ms: Annotated[float, Meta(ge=1, le=100)] = 12

    @property
    def pins(self) -> dict[Switch, int]:
        """The pin of every switch that is fitted."""
        pins: dict[Switch, int] = dict(enumerate(self.seats, 1))
        pins["table"] = self.table
        if self.tilt is not None:
            pins["tilt"] = self.tilt
        return pins


class Totem(Section, frozen=True):
    """`[totem]`: which sensor the totem has, and whether the seats have plates."""

    sensor: Literal["hub", "pico", "mpr121"] = "hub"
    layout: LayoutName = "twenty-rings"  # of a Pico's pads
    port: Annotated[str, Meta(min_length=1)] = "auto"
    plates: bool = True
    plate_to_flip: bool | tuple[SeatNumber, ...] = True
    measure_grips: bool = True  # no longer used; older configs have it
    path_delay_ms: Annotated[float, Meta(ge=0, le=10)] | None = None  # None: the sensor's own

    @property
    def copper(self) -> LayoutName:
        """The layout in use. An MPR121 has inputs for only ten rings, whatever `layout` says."""
        return "ten-rings" if self.sensor == "mpr121" else self.layout

    @property
    def pads(self) -> int:
        """The number of touch pads on the totem."""
        return 10 if self.copper == "ten-rings" else 20


class Mpr121(Section, frozen=True):
    """`[mpr121]`: how the touch board of that starter totem is connected."""

    device: Annotated[str, Meta(min_length=1)] = "/dev/i2c-1"
    address: Annotated[int, Meta(ge=0x5A, le=0x5D)] = 0x5A
    irq: Pin = 4


class Leds(Section, frozen=True):
    """`[leds]`: the LEDs. Their chain is the hub's ring, then each seat's panel and strip."""

    enabled: bool = True
    device: Annotated[str, Meta(min_length=1)] = "/dev/spidev0.0"
    panel: bool = True
    strip: Annotated[int, Meta(ge=1, le=16)] = 8
    ring: Annotated[int, Meta(ge=0, le=60)] = 16
    serpentine: bool = False
    mirror: bool = False
    rotation: Literal[0, 90, 180, 270] = 0
    order: Literal["grb", "rgb"] = "grb"
    brightness: Annotated[int, Meta(ge=5, le=100)] = 40
    limit_ma: Annotated[int, Meta(ge=100, le=20_000)] = 1500
    plain: tuple[Pin, ...] = ()  # one plain LED for each seat, with or without the chain


class Sound(Section, frozen=True):
    """`[sound]`: the speaker and the voice."""

    output: Literal["i2s", "auto", "usb", "jack", "hdmi", "none"] = "i2s"
    volume: Percent = 70
    voice: bool = True
    language: Language = "en"
    folder: str = ""  # of files that replace the table's sounds


class Web(Section, frozen=True):
    """`[web]`: where the table serves its page."""

    enabled: bool = True
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65_535)] = 8080
    names: tuple[str, ...] = ()  # further host names that the page may be opened under


class Storage(Section, frozen=True):
    """`[storage]`: where games are kept, and how much room their recordings may take."""

    directory: str = ""  # empty: the service's state directory, else the user's
    limit_mb: Annotated[int, Meta(ge=1, le=100_000)] = 200


class Config(Section, frozen=True):
    """A whole config file, with a field for each section."""

    buttons: Buttons = Buttons()
    totem: Totem = Totem()
    thresholds: Thresholds = Thresholds()
    mpr121: Mpr121 = Mpr121()
    leds: Leds = Leds()
    sound: Sound = Sound()
    web: Web = Web()
    mqtt: Mqtt = Mqtt()
    storage: Storage = Storage()
    rules: Settings = Settings()

    @property
    def seats(self) -> range:
        return range(1, len(self.buttons.seats) + 1)

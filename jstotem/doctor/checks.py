"""Checks of the computer's set-up. None depends on another."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from jstotem.config.schema import Config
from jstotem.doctor import core_clock
from jstotem.doctor.findings import STOP_SERVICE, Finding, from_error
from jstotem.doctor.machine import Machine
from jstotem.drivers import leds, sound_cards
from jstotem.drivers.supply import Supply
from jstotem.drivers.ws2812 import Encoder
from jstotem.storage import paths, thresholds, volatile

LEAST_FREE_MB = 20
LOW_SUPPLY = Finding(
    "fault",
    "supply",
    "the Pi's voltage is too low",
    "Charge the pack, use a shorter and thicker cable, or lower leds.limit_ma.",
)
_NO_CARD = {
    "i2s": "Put dtoverlay=max98357a,no-sdmode in {file} and reboot."
    ' For another speaker, set sound.output = "usb", "jack" or "hdmi".',
    "usb": 'Plug the speaker in. For the amplifier, set sound.output = "i2s".',
    "jack": "Put dtparam=audio=on in {file} and reboot. A Zero and a Pi 5 have no jack.",
    "hdmi": 'Switch the TV on, or plug in a USB speaker and set sound.output = "auto".'
    " For HDMI, {file} must have dtoverlay=vc4-kms-v3d, without noaudio.",
    "auto": 'Plug in a USB speaker, or switch the TV on. For the jack, set sound.output = "jack".',
}
_LOG_IN = "Log out and in again, so that it counts."


def service(pi: Machine) -> Iterator[Finding]:
    """Checks that the installed game is not holding the devices."""
    if pi.service_runs():
        text = "the game is running, and holds the port, the pins, the LEDs and the speaker"
        yield Finding("fault", "service", text, STOP_SERVICE)


def own_devices(pi: Machine, config: Config) -> Iterator[Path]:
    """Yields the device files that the table needs, apart from the totem's."""
    if config.buttons.backend != "mock":
        yield from sorted(pi.root.glob("dev/gpiochip*"))
    if config.leds.enabled:
        yield Path(config.leds.device)
    if config.sound.output != "none":
        yield from sorted(pi.root.glob("dev/snd/pcmC*p"))


def groups(pi: Machine, devices: list[Path]) -> Iterator[Finding]:
    """Checks that this user may open those device files."""
    if sys.platform == "win32":
        return
    devices = [device for device in devices if os.path.exists(device)]
    barred = {
        device.stat().st_gid: device for device in reversed(devices) if not pi.may_use(device)
    }
    for gid, device in barred.items():
        yield Finding("fault", "groups", f"this user may not use {device}", _way_in(gid))
    if not devices:
        yield Finding("skip", "groups", "none of the table's devices is here")
    elif not barred:
        yield Finding("ok", "groups", "this user may use the table's devices")


def _way_in(gid: int) -> str:
    import grp  # not on Windows
    import pwd

    try:
        group, user = grp.getgrgid(gid), pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        gid = 0
    if gid == 0:
        return "No group has been given it, so run the doctor with sudo."
    if user in group.gr_mem and gid not in os.getgroups():
        return f"{user} has joined the group {group.gr_name}. {_LOG_IN}"
    return f"Run this, then log out and in: sudo usermod -aG {group.gr_name} {user}"


def lights(pi: Machine, config: Config) -> Iterator[Finding]:
    """Checks that SPI can drive the LEDs."""
    if not config.leds.enabled:
        yield Finding("skip", "SPI", "leds.enabled is false")
        return
    encoder = Encoder(config.leds, len(config.seats))
    try:
        leds.open_spidev(config.leds.device, len(encoder.blank)).close()
    except OSError as error:
        yield from_error("SPI", error, f"This user must be able to open {config.leds.device}.")
    else:
        text = f"{config.leds.device} takes a frame of {len(encoder.blank):,} bytes"
        yield Finding("ok", "SPI", text)
    if encoder.dark_ma >= config.leds.limit_ma:
        text = f"they draw about {encoder.dark_ma} mA when dark, which leaves none for light"
        yield Finding("fault", "LEDs", text, "Raise leds.limit_ma, as far as the supply allows.")
    yield core_clock.check(pi)


def sound(pi: Machine, config: Config) -> Iterator[Finding]:
    """Checks for a sound card that somebody can hear, and for the voice."""
    output = config.sound.output
    if output == "none":
        yield Finding("skip", "audio", 'sound.output is "none"')
        return
    if os.environ.get("AUDIODEV") or os.environ.get("SDL_AUDIODRIVER", "") not in ("", "alsa"):
        yield Finding("skip", "audio", "AUDIODEV or SDL_AUDIODRIVER chooses the device")
    elif (card := sound_cards.find(output)) is None:
        fix = _NO_CARD[output].format(file=pi.boot_config)
        yield Finding("fault", "audio", sound_cards.why_missing(output), fix)
    elif not pi.read("usr/share/alsa/alsa.conf"):
        fix = "Run: sudo apt install libasound2-data"
        yield Finding("fault", "audio", "ALSA's own settings are missing", fix)
    elif output == "jack" or "hdmi" in card[1].lower():
        text = f"card {card[0]}, {card[1]}, but the Pi cannot tell whether a speaker is on it"
        yield Finding("note", "audio", text, "Listen to: jstotem doctor --sound")
    else:
        yield Finding("ok", "audio", f"card {card[0]}, {card[1]}")
    if not config.sound.voice:
        yield Finding("skip", "voice", "sound.voice is false")
    elif shutil.which("espeak-ng"):
        yield Finding("ok", "voice", "espeak-ng is installed")
    else:
        text = "espeak-ng is missing, so calls are not spoken"
        yield Finding("fault", "voice", text, "Run: sudo apt install espeak-ng")


def supply(pi: Machine) -> Iterator[Finding]:
    """Checks the Pi's own low-voltage alarm."""
    if not pi.has_voltage_alarm:
        yield Finding("skip", "supply", "not measured by this machine, which has no alarm for it")
    elif Supply(pi.hwmon).low:
        yield LOW_SUPPLY
    else:
        yield Finding("ok", "supply", "no low-voltage alarm")


def disk(pi: Machine, config: Config) -> Iterator[Finding]:
    """Checks that games can be saved, and will outlast a reboot."""
    installed = pi.root / paths.SERVICE_STATE.relative_to("/")
    # The service writes as a user of its own, so our rights say nothing about its.
    ours = not os.path.isdir(installed)
    wanted = paths.state_directory(config) if ours or config.storage.directory else installed
    wanted = wanted.absolute()
    folder = _nearest(wanted)
    free_mb = shutil.disk_usage(folder).free // 1_000_000
    if sys.platform != "win32" and os.statvfs(folder).f_flag & os.ST_RDONLY:
        fix = "Reboot. If it stays so, replace the SD card."
        yield Finding("fault", "disk", f"{folder} is read-only, so no game is saved", fix)
    elif not folder.is_dir() or (ours and not pi.may_use(folder)):
        fix = "Set storage.directory to a folder that this user may write to."
        yield Finding("fault", "disk", f"games cannot be saved in {wanted}", fix)
    elif volatile.in_memory(folder):
        fix = (
            "Turn the overlay file system off, under Performance Options in raspi-config,"
            " or set storage.directory to a folder on a disk."
        )
        yield Finding("fault", "disk", f"{wanted} is in memory, so a reboot loses every game", fix)
    elif free_mb < LEAST_FREE_MB:
        fix = "Free some space, or lower storage.limit_mb."
        yield Finding("fault", "disk", f"only {free_mb} MB is free in {wanted}", fix)
    else:
        yield Finding("ok", "disk", f"{free_mb:,} MB free in {wanted}")


def tuning(config: Config) -> Iterator[Finding]:
    """Says where the tuned thresholds are, if there are any."""
    if os.path.exists(path := thresholds.path(config)):
        yield Finding("ok", "thresholds", f"tuned, in {path}")


def room_for_tuning(pi: Machine, config: Config) -> Iterator[Finding]:
    """Checks that tuned thresholds could be kept, before the builder goes to the trouble."""
    wanted = thresholds.path(config).absolute().parent
    folder = _nearest(wanted)
    if not (folder.is_dir() and pi.may_use(folder)):
        fix = "Run the same command with sudo, or set storage.directory."
        yield Finding("fault", "thresholds", f"this user cannot keep them in {wanted}", fix)


def _nearest(wanted: Path) -> Path:
    return next(each for each in (wanted, *wanted.parents) if os.path.exists(each))

"""The LED chain. A frame takes about 18 ms on the wire, so a worker thread writes it."""

import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from jstotem.config.schema import Leds
from jstotem.drivers.ws2812 import SPI_HZ, Draw, Encoder
from jstotem.show.picture import Picture

BUFSIZ = Path("/sys/module/spidev/parameters/bufsiz")
RETRY_S = 2.0


class SpiPort(Protocol):
    """The methods of spidev's SpiDev that the LEDs use."""

    def writebytes2(self, data: bytes, /) -> None: ...
    def close(self) -> None: ...


class InParts(ABC):
    """An LED device that writes a frame in parts, so that it can stop between them."""

    at_seats: Draw  # the kind of LED that it is known to have

    @abstractmethod
    def write_parts(self, data: bytes) -> Iterator[None]:
        """Writes a frame, and yields after each part, where the caller may stop."""

    @abstractmethod
    def close(self) -> None: ...


def open_spidev(path: str, frame_bytes: int) -> SpiPort:
    """Opens an SPI device for the LEDs. Raises OSError, with the fix in its message."""
    node = re.fullmatch(r"spidev(\d+)\.(\d+)", Path(path).resolve().name)
    if node is None or not Path(path).exists():
        raise OSError(f"{path} is not an SPI device; SPI needs dtparam=spi=on in config.txt")
    # spidev would split a longer frame, and the LEDs would take the gap for its end.
    if BUFSIZ.exists() and (most := int(BUFSIZ.read_text())) < frame_bytes:
        raise OSError(
            f"a frame is {frame_bytes} bytes but spidev's buffer holds {most};"
            " add spidev.bufsiz=32768 to cmdline.txt and reboot"
        )
    try:
        import spidev
    except ImportError:
        raise OSError("spidev is not installed; apt install python3-spidev") from None
    spi = spidev.SpiDev()
    spi.open(int(node[1]), int(node[2]))
    spi.mode = 0
    spi.max_speed_hz = SPI_HZ
    device: SpiPort = spi
    return device


class Chain:
    """Shows pictures on the LEDs.

    `report` is called with a message when the LEDs fail, and with None when they work again.
    """

    def __init__(
        self,
        config: Leds,
        seats: int,
        report: Callable[[str | None], None],
        open_device: Callable[[str, int], SpiPort | InParts] = open_spidev,
    ) -> None:
        self._config, self._report, self._open_device = config, report, open_device
        self._seats, self._encoder = seats, Encoder(config, seats)
        self._device: SpiPort | InParts | None = None
        self._on_chain: bytes | None = None
        self._trouble: str | None = None
        self._changed = threading.Condition()
        self._latest: tuple[Picture, int] | None = None  # None is a blank chain
        self._shown, self._written = 1, 0  # counts of pictures; the first is the blank
        self._due = 1  # pictures up to this count make way for nothing
        self._closed = self._making_way = False
        self._worker = threading.Thread(target=self._work, name="leds", daemon=True)
        if config.enabled:
            self._worker.start()

    def show(self, picture: Picture, brightness: int, *, urgent: bool = False) -> None:
        """Queues a picture, in place of any that is still waiting, and returns at once."""
        with self._changed:
            if not self._closed:
                self._latest = picture, brightness
                self._shown += 1
                self._due = self._shown if urgent else self._due
                self._changed.notify_all()

    def make_way(self, on: bool) -> None:
        """While `on`, holds back all but urgent pictures, so that those find the wire free."""
        with self._changed:
            self._making_way = on
            if not on:
                self._hurry()

    def flush(self, timeout_s: float = 10) -> None:
        """Waits until the latest picture has been written, or its failure reported."""
        if self._worker.is_alive():
            with self._changed:
                wanted = self._shown
                self._hurry()
                self._changed.wait_for(lambda: self._written >= wanted, timeout_s)

    def close(self) -> None:
        """Darkens the LEDs, and lets go of the device."""
        with self._changed:
            self._closed, self._latest = True, None
            self._shown += 1
            self._hurry()
        if self._worker.is_alive():
            self._worker.join(5)

    def _hurry(self) -> None:
        if self._due < self._shown and self._written < self._shown:
            self._due = self._shown
            self._changed.notify_all()

    def _may_start(self) -> bool:
        return self._written < (self._due if self._making_way else self._shown)

    def _work(self) -> None:
        last = False
        while not last:
            with self._changed:
                retry_s = RETRY_S if self._device is None else None
                self._changed.wait_for(self._may_start, retry_s)
                latest, number, last = self._latest, self._shown, self._closed
            frame = self._encoder.encode(*latest) if latest else self._encoder.blank
            if number < self._due or (self._making_way and not self._may_start()):
                continue  # a press or its card came while this was being encoded
            trouble = self._write(frame, number)
            if trouble != self._trouble and not last:
                self._trouble = trouble
                self._report(trouble)
            with self._changed:
                self._written = number
                self._changed.notify_all()
        self._release()

    def _write(self, frame: bytes, number: int) -> str | None:
        """Writes a frame, and gives a message if anything is wrong."""
        try:
            if self._device is None:
                self._device = self._open_device(self._config.device, len(frame))
                if isinstance(self._device, InParts):
                    self._encoder = Encoder(self._config, self._seats, self._device.at_seats)
            # The same frame again would only keep the next one waiting.
            if frame != self._on_chain:
                self._on_chain = frame if self._send(self._device, frame, number) else None
        except (OSError, SystemError) as error:  # spidev's short write is a SystemError
            self._release()
            return str(error)
        if self._encoder.dark_ma >= self._config.limit_ma:
            return (
                f"leds.limit_ma leaves no light: the LEDs draw {self._encoder.dark_ma} mA when dark"
            )
        return None

    def _send(self, device: SpiPort | InParts, frame: bytes, number: int) -> bool:
        """Sends a frame. Gives False if it stopped early for a picture that cannot wait."""
        if isinstance(device, InParts):
            return all(self._due <= number for _ in device.write_parts(frame))
        device.writebytes2(frame)
        return True

    def _release(self) -> None:
        device, self._device, self._on_chain = self._device, None, None
        if device:
            with suppress(OSError):
                device.close()

"""What both Picos do round their main loop: the clock, the watchdog, the UART and stopping."""

import gc
import sys
import time

import machine
import pins
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class App(Protocol):
        def start(self) -> None: ...
        def step(self) -> None: ...
        def stop(self) -> None: ...


_VREG = const(0x40064000)
_VREG_1_15_V = const(0xC1)  # VSEL 0b1100 and EN: what the Pico SDK sets for 200 MHz
_WATCHDOG_CTRL_CLEAR = const(0x40058000 + 0x3000)
_WATCHDOG_ENABLE = const(1 << 30)


def open_uart() -> machine.UART:
    """The serial line between the totem and the hub."""
    return machine.UART(
        pins.UART_ID,
        baudrate=921_600,
        tx=machine.Pin(pins.UART_TX),
        # An unplugged tether then reads as an idle line.
        rx=machine.Pin(pins.UART_RX, machine.Pin.IN, machine.Pin.PULL_UP),
        txbuf=4096,
        rxbuf=4096,
    )


def run(make_app: "Callable[[], App]") -> None:
    """Runs until Ctrl-C, which is how mpremote gets in. Any other fault reboots the board."""
    machine.Pin(pins.REGULATOR_PWM, machine.Pin.OUT, value=1)
    machine.mem32[_VREG] = _VREG_1_15_V
    time.sleep_ms(1)
    machine.freq(200_000_000)
    gc.collect()
    try:
        _loop(make_app())
    except Exception as fault:
        sys.print_exception(fault)
        time.sleep_ms(1000)
        machine.reset()


def _loop(app: "App") -> None:
    try:
        gc.collect()
        watchdog = machine.WDT(timeout=2000)
        app.start()
        while True:
            watchdog.feed()
            app.step()
    finally:
        # machine.WDT cannot be stopped, and would cut mpremote off in the middle of a file.
        machine.mem32[_WATCHDOG_CTRL_CLEAR] = _WATCHDOG_ENABLE
        app.stop()

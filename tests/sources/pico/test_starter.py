"""The one-Pico starter through `jstotem run`'s wiring, and the port as other systems read it."""

import asyncio
import os

import pytest
import serial

from jstotem.config import schema
from jstotem.sources.pico import port
from tests.support.peer import Cable
from tests.support.table import Table


def test_it_is_called_on_usb_again_after_a_restart_or_a_pulled_cable(tmp_path):
    with Table(tmp_path, totem=schema.Totem(sensor="pico")) as table:
        table.wait(1000)
        assert table.faults == [] and not table.game_loop.sensor.abilities.names_hands
        table.peer.unplug()
        table.until(lambda _: table.faults == ["totem-absent"])
        table.peer.reboot(boot=2, hub=False)
        table.peer.plug_in()
        table.until(lambda scene: not scene.faults, 1000)
        table.peer.reboot(boot=3, hub=False)
        table.until(lambda _: table.faults == ["totem-silent"])
        table.until(lambda scene: not scene.faults, 1000)


def test_a_pico_that_never_answers_needs_flashing_but_one_that_stops_is_only_silent(tmp_path):
    with Table(tmp_path, plugged=False, totem=schema.Totem(sensor="pico")) as table:
        peer = table.peer
        peer.wire = lambda _: None
        peer.plug_in()
        table.wait(3000)
        assert table.faults == ["totem-silent"]
        table.until(lambda _: table.faults == ["totem-version"], 6000)
        peer.wire = peer.cable.send
        table.until(lambda scene: not scene.faults, 1000)
        peer.wire = lambda _: None
        table.wait(10_000)
        assert table.faults == ["totem-silent"]


def test_a_port_that_the_loop_cannot_watch_is_read_by_a_thread(tmp_path, monkeypatch):
    monkeypatch.setattr(port, "LOOP_CAN_WATCH", False)
    cable = Cable(tmp_path / "pico")
    cable.plug_in()

    async def talk():
        monkeypatch.setattr(asyncio.get_running_loop(), "add_reader", None)  # as on Windows
        readable, pico = asyncio.Event(), port.SerialPort(str(cable.path))

        async def hear():
            await readable.wait()
            readable.clear()
            return pico.read()

        pico.open(readable.set)
        assert pico.read() == b""
        pico.write(b"there?")
        os.set_blocking(cable.master, True)
        assert cable.receive() == b"there?"
        cable.send(b"h")
        assert await hear() == b"h"
        cable.unplug()
        with pytest.raises(ConnectionError, match="unplugged"):
            await hear()
        pico.close()

    asyncio.run(talk())


@pytest.mark.parametrize(
    ("cause", "why"),
    [
        ("PermissionError(13, 'Access is denied.', None, 5)", "another program holds it"),
        ("FileNotFoundError(2, 'The system cannot find it.', None, 2)", "there is no such port"),
    ],
)
def test_windows_errors_are_put_plainly(monkeypatch, cause, why):
    def refuse(*_, **__):
        raise serial.SerialException(f"could not open port 'COM3': {cause}")

    monkeypatch.setattr(serial, "Serial", refuse)
    with pytest.raises(ConnectionError, match=f"^COM3: {why}$"):
        port.SerialPort("COM3").open(print)

"""The real mpremote, against a Pico's raw REPL on a pty."""

import builtins
import fcntl
import os
import select
import threading
import tty
from pathlib import Path
from types import SimpleNamespace

import pytest

from jstotem.errors import UserError
from jstotem.sources.pico import flash as driver

FIRMWARE = Path(__file__).resolve().parents[3] / "firmware"
BANNER = b"raw REPL; CTRL-B to exit\r\n>"


class Pico:
    """Runs what it is sent in CPython, with a folder as its flash."""

    def __init__(self, folder):
        self.folder = folder
        self.it = SimpleNamespace(_machine="Raspberry Pi Pico with RP2040", version=(1, 29, 0, ""))
        self.resets, self.room, self.silent, self.running = 0, 1000, False, True
        self.has_radio, self._gp25 = False, 1
        self._master, self.slave = os.openpty()
        tty.setraw(self.slave)
        self.port = os.ttyname(self.slave)
        self._said = []
        self._globals = {"__builtins__": vars(builtins) | self._builtins()}
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def close(self):
        self.running = False
        self._thread.join()
        os.close(self._master)
        os.close(self.slave)

    def _builtins(self):
        def inside(name=""):
            return self.folder / name.lstrip("/")

        def create(name, mode):
            self.room -= 1
            if self.room < 0:
                raise OSError(28)
            return inside(name).open(mode)

        def reset():
            self.resets += 1

        def pin(number, mode, value=None):
            self._gp25 = value if number == 25 else self._gp25

        def gp29():
            """A third of 5 V, which on a Pico W is cut off while GP25 is low."""
            return 300 if self.has_radio and not self._gp25 else 31_800

        pin.IN, pin.OUT = 0, 1
        modules = {
            "os": SimpleNamespace(
                listdir=lambda: os.listdir(self.folder),
                stat=lambda name: tuple(inside(name).stat()),
                remove=lambda name: inside(name).unlink(),
            ),
            "sys": SimpleNamespace(implementation=self.it),
            "machine": SimpleNamespace(
                reset=reset, Pin=pin, ADC=lambda _: SimpleNamespace(read_u16=gp29)
            ),
            "time": SimpleNamespace(sleep_ms=lambda ms: None),
        }
        return {
            "__import__": lambda name, *rest: modules.get(name) or __import__(name, *rest),
            "open": create,
            "print": lambda text: self._said.append(f"{text}\r\n"),
        }

    def _serve(self):
        code = b""
        while (ready := select.select([self._master], [], [], 0.02)[0]) or self.running:
            for byte in os.read(self._master, 4096) if ready else b"":
                code += bytes([byte])
                if byte in b"\x01\x02\x03\x04" and not self.silent:
                    os.write(self._master, self._answer(code))
                    code = b""

    def _answer(self, code):
        if code == b"\x05A\x01":
            return b"R\x01\xff\xff"  # raw paste, with a window that no command fills
        if code == b"\x04":
            return b"OK\r\nMPY: soft reboot\r\n" + BANNER
        if not code.endswith(b"\x04"):
            return BANNER if code.endswith(b"\x01") else b""
        self._said.clear()
        fault = ""
        try:
            exec(code[:-1], self._globals)
        except OSError as error:
            fault = f"Traceback (most recent call last):\r\nOSError: {error.args[0]}\r\n"
        return f"\x04{''.join(self._said)}\x04{fault}\x04>".encode()


@pytest.fixture
def pico(tmp_path, monkeypatch):
    (tmp_path / "flash").mkdir()
    pico = Pico(tmp_path / "flash")
    monkeypatch.setattr(driver, "picos", lambda: [pico.port])
    yield pico
    if pico.running:
        pico.close()


def firmware(board):
    folders = (FIRMWARE / "common", FIRMWARE / board)
    return {path.name: path.read_bytes() for folder in folders for path in folder.glob("*.py")}


@pytest.mark.parametrize("board", ["totem", "hub"])
def test_it_copies_the_firmware_keeps_the_calibration_and_restarts(pico, board):
    (pico.folder / "plates.json").write_bytes(b"[1]")
    (pico.folder / "main.py").write_bytes(b"old")
    driver.flash(board, None)
    pico.close()
    assert pico.files() == firmware(board) | {"plates.json": b"[1]"}
    assert pico.resets == 1


def test_the_hub_becomes_a_totem_only_if_it_is_named(pico):
    (pico.folder / "hub.py").write_bytes(b"old")
    with pytest.raises(UserError, match=r"is the hub.*--port"):
        driver.flash("totem", None)
    assert pico.files() == {"hub.py": b"old"}
    driver.flash("totem", pico.port)
    pico.close()
    assert pico.files() == firmware("totem")
    assert pico.resets == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"_machine": "Raspberry Pi Pico2 with RP2350"}, "RP2350.*original Pico"),
        ({"_machine": "Raspberry Pi Pico 2 W with RP2350"}, "RP2350.*original Pico"),
        ({"_machine": "Raspberry Pi Pico W with RP2040"}, "Pico W.*radio.*original Pico"),
        ({"version": (1, 22, 2, "")}, "has MicroPython 1.22.*BOOTSEL"),
    ],
)
def test_the_wrong_pico_is_left_alone(pico, change, message):
    vars(pico.it).update(change)
    with pytest.raises(UserError, match=message):
        driver.flash("hub", pico.port)
    assert pico.files() == {}


def test_a_pico_w_is_known_even_with_the_plain_picos_micropython(pico):
    pico.has_radio = True
    with pytest.raises(UserError, match="is a Pico W"):
        driver.flash("totem", None)
    assert pico.files() == {}


def test_a_copy_that_is_cut_short_leaves_nothing_to_start(pico):
    (pico.folder / "main.py").write_bytes(b"old")
    pico.room = 3
    with pytest.raises(UserError, match="run the same command again"):
        driver.flash("hub", None)
    assert len(pico.files()) == 3 and "main.py" not in pico.files()


def test_a_port_that_the_service_holds(pico):
    fcntl.flock(pico.slave, fcntl.LOCK_EX)
    with pytest.raises(UserError, match="systemctl stop jstotem"):
        driver.flash("hub", None)


def test_a_port_that_never_answers(pico, monkeypatch):
    monkeypatch.setattr(driver, "TIMEOUT_S", 1)
    pico.silent = True
    with pytest.raises(UserError, match="does not answer as MicroPython"):
        driver.flash("hub", None)


def test_a_port_that_is_not_there(tmp_path):
    with pytest.raises(UserError, match=r"no serial port .*nothing"):
        driver.flash("hub", str(tmp_path / "nothing"))


@pytest.mark.parametrize(("found", "message"), [([], "BOOTSEL"), (["a", "b"], r"\(a, b\).*--port")])
def test_no_pico_or_several(monkeypatch, found, message):
    monkeypatch.setattr(driver, "picos", lambda: found)
    with pytest.raises(UserError, match=message):
        driver.flash("totem", None)


@pytest.mark.parametrize("name", ["COM3", r"\\.\COM3"])
def test_on_windows_mpremote_gets_the_ports_bare_name(monkeypatch, name):
    def run(command, **_):
        assert "port:COM3" in command
        return SimpleNamespace(returncode=1, stderr="failed to access COM3")

    monkeypatch.setattr(driver, "ON_WINDOWS", True)
    monkeypatch.setattr(driver.subprocess, "run", run)
    with monkeypatch.context() as windows, pytest.raises(UserError, match="Thonny"):
        windows.setattr(driver.os.path, "exists", lambda _: True)
        driver.flash("totem", name)

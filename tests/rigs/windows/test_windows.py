"""The commands on Python for Windows, under Wine. It needs a package index."""

import asyncio
import json
import socket
import struct
import zipfile
from contextlib import asynccontextmanager, closing
from functools import partial
from io import BytesIO
from urllib.parse import urlsplit

import aiohttp
import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.storage.folder import load_recording
from jstotem.storage.index import MANY
from tests.sources.pico.test_flash import Pico, firmware
from tests.support.evening import one_duel, save
from tests.support.peer import Peer
from tests.support.programs import ROOT
from tests.support.visitor import Visitor

pytestmark = pytest.mark.timeout(600)


def on_linux(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments))).stdout


@asynccontextmanager
async def visit(table):
    async with aiohttp.ClientSession(table.url) as http, http.ws_connect("/ws") as ws:
        yield http, Visitor(ws)


def test_the_readme_gives_the_commands_that_are_tried_here():
    readme = (ROOT / "README.md").read_text()
    assert "py -m pip install ." in readme and "py -m jstotem play" in readme


def test_a_game_is_played_until_ctrl_c_and_the_game_comes_back(pc, tmp_path):
    async def watch(table):
        async with visit(table) as (http, page):
            assert "<html" in await (await http.get("/")).text()
            await page.send("player", seat=1, name="Łucja")
            await page.send("command", name="deal")
            await page.scene_where(lambda scene: scene["may_flip"] and scene["turn"] == 1)
            await page.send("press", seat=1, down=True)
            await page.scene_where(lambda scene: scene["seats"][0]["top"])
            await page.send("press", seat=1, down=False)
            await page.scene_where(lambda scene: scene["seats"][1]["top"])
            assert (await http.get("/api/records.json")).status == 200
            backup = zipfile.ZipFile(BytesIO(await (await http.post("/api/backup")).read()))
            assert backup.testzip() is None

    with pc.playing("--players", 2, "--seed", 1) as table:
        asyncio.run(watch(table))
        assert "already running" in pc.jstotem("play", "--no-browser", status=2)
    assert "The game is saved" in table.said and "Traceback" not in table.said
    [file] = tmp_path.glob("state/jstotem/games/*.jsonl")
    assert b"\r" not in file.read_bytes()
    assert load_recording(file).recording.names[1] == "Łucja"
    with pc.playing() as table:
        pass
    assert "The game is saved" in table.said


def test_a_port_that_is_taken_is_refused(pc):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "is in use" in pc.jstotem("play", "--no-browser", "--port", port, status=2)


def test_a_friend_takes_a_seat_after_others_have_dropped_out(pc):
    async def join(table, code):
        async with visit(table) as (_, phone):
            await phone.send("take-seat", code=code, seat=2, name="Zoë")
            await phone.scene_where(lambda scene: scene["seats"][1]["phone"] == "here")

    with pc.playing("--friends", "--host", "127.0.0.1", "--port", 0) as table:
        for answered in (True, False) * 4:
            with socket.create_connection(("127.0.0.1", urlsplit(table.url).port)) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                if answered:
                    phone.sendall(b"GET /seat HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                    phone.recv(1)
        asyncio.run(join(table, table.stdout.readline().strip().partition("#")[2]))
    assert "???" not in table.said


def test_a_lock_is_waited_for_as_long_as_it_is_held(pc, tmp_path):
    program = """if True:
        import pathlib, threading, time
        from jstotem.storage.locks import locked
        def second():
            with locked(pathlib.Path()):
                print("second")
        with locked(pathlib.Path()):
            (thread := threading.Thread(target=second)).start()
            time.sleep(11)  # Windows' own wait ends after ten
            print("first")
        thread.join()
    """
    assert pc.py("-c", program, cwd=tmp_path).split() == ["first", "second"]


def test_a_capture_that_fails_leaves_no_file(pc, tmp_path):
    pc.jstotem("doctor", "--totem", "COM99", "--capture", "touch.txt", cwd=tmp_path, status=1)
    assert not (tmp_path / "touch.txt").exists()


def test_every_module_imports(pc):
    program = """if True:
        import importlib, pkgutil, jstotem
        need_an_extra = ("jstotem.locale.update", "jstotem.drivers.mqtt")
        for module in pkgutil.walk_packages(jstotem.__path__, "jstotem."):
            if module.name not in ("jstotem.__main__", *need_an_extra):
                print(importlib.import_module(module.name).__name__)
    """
    assert "jstotem.sources.mpr121.source" in pc.py("-c", program)


def test_the_clock_tells_milliseconds_apart(pc):
    program = """if True:
        from jstotem.drivers.clock import now_us
        from jstotem.wiring import process
        async def step():
            start = now_us()
            while (now := now_us()) == start:
                pass
            return now - start
        print(min(process.run(step()) for _ in range(20)))
    """
    assert int(pc.py("-c", program)) < 500


def test_a_totem_on_com3_is_examined_and_played_with(pc, tmp_path):
    async def grab(table, touch):
        async with visit(table) as (_, page):
            while not (scene := await page.scene_where(bool))["prompt"] and not scene["call"]:
                if scene["phase"] in ("lobby", "paused"):  # a busy machine can pause it
                    await page.send("command", name="resume" if scene["pause_reason"] else "deal")
                elif any(seat["top"] for seat in scene["seats"]):
                    touch()
                elif scene["may_flip"]:
                    for down in (True, False):
                        await page.send("press", seat=scene["turn"], down=down)
                        await asyncio.sleep(0.1)

    def computer(touch):
        pc.jstotem("doctor", "--totem", "COM3")
        with pc.playing("--totem", "COM3", "--port", 0) as table:
            asyncio.run(asyncio.wait_for(grab(table, touch), 120))

    async def totem():
        loop = asyncio.get_running_loop()
        peer = Peer(loop, tmp_path / "pico", hub=False)

        def touch():
            peer.totem.touch(round(loop.time() * 1e6), None, (2, 3, 4))
            peer.stir()

        peer.plug_in()
        pc.plug_into_com3(tmp_path / "pico")
        await asyncio.to_thread(computer, partial(loop.call_soon_threadsafe, touch))
        peer.unplug()

    asyncio.run(totem())
    [file] = tmp_path.glob("state/jstotem/games/*.jsonl")
    assert (2, 3, 4) in [
        getattr(move, "rings", ()) for move in load_recording(file).recording.inputs
    ]


def test_flash_copies_the_firmware_to_com3(pc, tmp_path):
    (tmp_path / "flash").mkdir()
    with closing(Pico(tmp_path / "flash")) as pico:
        pc.plug_into_com3(pico.port)
        # Away from the clone, so that the firmware is the installed copy.
        assert "Done" in pc.jstotem("flash", "totem", "--port", "COM3", cwd=tmp_path)
    copied = {name: text.replace(b"\r\n", b"\n") for name, text in pico.files().items()}
    assert copied == firmware("totem") and pico.resets == 1
    assert "no such port" in pc.jstotem("flash", "totem", "--port", "COM99", status=2)


def test_records_are_those_of_linux_and_survive_a_backup(pc, tmp_path):
    def run(*arguments):
        return pc.jstotem(*arguments, cwd=tmp_path)

    simulate = ("simulate", "--players", 2, "--games", 2, "--seed", 1, "--json", "--record")
    assert run(*simulate, "Łódź") == on_linux(*simulate, tmp_path / "linux")
    assert run("replay", r"Łódź\000001.jsonl") == on_linux(
        "replay", tmp_path / "linux/000001.jsonl"
    )
    for folder in ("Łódź", "linux"):  # enough to be read by several processes
        save(tmp_path / folder, [one_duel(f"Łucja {n}") for n in range(MANY)], first=3)
    run("games", "delete", 1, "--yes", "--dir", "Łódź")
    run("undo", "--dir", "Łódź")
    run("backup", "table.zip", "--dir", "Łódź")
    run("restore", "table.zip")
    stats = pc.jstotem("stats", "--json", encoding="utf-8")
    assert json.loads(stats) == json.loads(on_linux("stats", "--json", tmp_path / "linux"))


@pytest.mark.parametrize("command", ["run", "wifi", "doctor --leds", "doctor --sound"])
def test_what_needs_a_pi_says_so(pc, command):
    assert "Raspberry Pi" in pc.jstotem(*command.split(), status=2)


def test_an_mpr121_is_a_fault_and_no_crash(pc, tmp_path):
    (tmp_path / "pi.toml").write_text('totem.sensor = "mpr121"\nbuttons.backend = "mock"')
    said = pc.jstotem("doctor", "--config", "pi.toml", cwd=tmp_path, status=1)
    assert "I2C needs Linux" in said

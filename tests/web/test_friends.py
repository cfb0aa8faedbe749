"""`jstotem play --friends` as a process, with eight phones on its loopback address."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest
from click.testing import CliRunner

from jstotem.cli.tables import play
from jstotem.storage.folder import load_recording
from tests.support.visitor import Visitor

STRANGER = {"X-Forwarded-For": "192.0.2.7"}


@contextmanager
def friends_table(host="127.0.0.1"):
    command = [sys.executable, "-X", "utf8", "-m", "jstotem", "play", "--friends", "--no-browser"]
    command += ["--host", host, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as table:
        try:
            lines = [table.stdout.readline() for _ in range(3)]
            assert "█" in lines[2]
            yield urlsplit(lines[1].split()[-1])
        finally:
            table.terminate()


def test_eight_phones_join_learn_no_draw_pile_and_keep_their_seats_over_a_restart(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    tokens, heard = {}, []

    async def first_evening(url):
        async with aiohttp.ClientSession(f"http://{url.netloc}") as http:
            phones = [Visitor(await http.ws_connect("/ws", headers=STRANGER)) for _ in range(8)]
            for seat, phone in enumerate(phones, 1):
                await phone.send("take-seat", code=url.fragment, seat=seat, name=f"Guest {seat}")
                tokens[seat] = (await phone.next("seated"))["token"]
            host = Visitor(await http.ws_connect("/ws"))
            await host.scene_where(lambda scene: scene["may_deal"])
            await host.send("command", name="deal")
            scene = await phones[7].scene_where(lambda scene: scene["phase"] == "count-in")
            assert [seat["phone"] for seat in scene["seats"]] == ["here"] * 8
            heard.extend(phones[7].heard)
            for path in ("/api/games/000001", "/api/games/000001/recording"):
                async with http.get(f"{path}?key={url.fragment}", headers=STRANGER) as response:
                    assert response.status in (404, 409)

    async def after_the_restart(url):
        async with aiohttp.ClientSession(f"http://{url.netloc}") as http:
            phone = Visitor(await http.ws_connect(f"/ws?seat={tokens[8]}", headers=STRANGER))
            scene = await phone.scene_where(lambda scene: scene["seats"][7]["phone"] == "here")
            assert (scene["phase"], scene["seats"][0]["phone"]) == ("paused", "away")

    with friends_table() as url:
        asyncio.run(first_evening(url))
    dealt = load_recording(tmp_path / "jstotem/games/000001.jsonl").recording.deal.draw
    symbols = {card for pile in dealt.values() for card in pile if card[0].isdigit()}
    assert len(symbols) > 50
    assert [card for card in symbols if card in str(heard)] == []
    with friends_table() as again:
        assert again.fragment == url.fragment
        asyncio.run(after_the_restart(again))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")
def test_friends_are_given_the_address_that_was_asked_for():
    with friends_table("127.0.0.2") as url:
        assert url.hostname == "127.0.0.2"


def test_a_host_is_refused_without_friends():
    assert "needs --friends" in str(CliRunner().invoke(play, ["--host", "127.0.0.1"]).exception)

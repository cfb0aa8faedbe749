import asyncio
import json
import socket
from base64 import b64decode

import aiohttp
import pytest

from jstotem import __version__
from jstotem.config.schema import Config, Web
from jstotem.controller.actions import Command
from jstotem.controller.table_kind import TableKind
from jstotem.errors import UserError
from jstotem.show import sounds
from jstotem.show.cues import Cue
from jstotem.web import feed, limits
from jstotem.web.moves import Grip, Press
from tests.web.conftest import Site


def test_the_page_its_words_and_its_sounds_are_served_under_a_strict_policy(on_site):
    async def story(site):
        index = await site.get("")
        assert b"/static/table/main.js" in index.body
        assert "default-src 'none'" in index.headers["Content-Security-Policy"]
        assert "unsafe" not in index.headers["Content-Security-Policy"]
        assert (await site.get("static/table/main.js")).content_type == "text/javascript"
        assert json.loads((await site.get("words")).body)["page"]["command"]["deal"] == "Deal"
        assert (await site.get("sound/flip")).body == sounds.wav("flip")
        for path in ("sound/nothing", "static/../server.py", "static/%2e%2e/server.py"):
            assert (await site.get(path)).status == 404

    on_site(story)


def test_only_the_tables_own_names_are_answered(on_site):
    async def story(site):
        ours = ("localhost:1", "TABLE.example:8080", "[::1]", f"{socket.gethostname()}.local")
        for host in ours:
            assert (await site.get("", Host=host)).status == 200
        for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "[x"):
            for path in ("", "ws", "records", "api/games"):
                assert (await site.get(path, Host=host)).status == 403

    on_site(story)


def test_a_name_that_the_machine_gets_later_is_answered(on_site, monkeypatch):
    async def story(site):
        assert (await site.get("", Host="renamed.local")).status == 403
        monkeypatch.setattr(socket, "gethostname", lambda: "Renamed.lan")
        for host in ("renamed", "renamed.lan", "renamed.local"):
            assert (await site.get("", Host=host)).status == 200

    on_site(story)


def test_the_names_that_a_home_network_gives_are_answered_and_no_public_one(on_site, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Totem")
    at_home = "totem.lan totem.fritz.box. totem.home.arpa totem-2.local totem.hitronhub.home:8080"
    public = (
        "totem.example totem.lan.example totem.box totem.myfritz.box totem-2.example totem.plan"
    )

    async def story(site):
        for host in at_home.split():
            assert (await site.get("", Host=host)).status == 200, host
        for host in [*public.split(), "other.lan", "totem-x.local", "mytotem.lan"]:
            assert (await site.get("", Host=host)).status == 403, host

    on_site(story)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null", ""])
def test_a_websocket_from_another_origin_is_refused(on_site, origin):
    async def story(site):
        assert (await site.visit(Origin=site.url.rstrip("/"))).hello["control"]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await site.visit(Origin=origin)

    on_site(story)


def test_a_browser_is_told_the_version(on_site):
    async def story(site):
        assert (await site.visit()).hello["version"] == __version__

    on_site(story)


def test_a_port_in_use_is_an_os_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        config = Config(web=Web(port=taken.getsockname()[1]))
        page = Site(None, TableKind.REAL, config).page
        with pytest.raises(OSError, match="in use"):
            asyncio.run(page.start())


def test_a_browser_gets_the_latest_scene_and_every_sound_since_it_came(on_site):
    async def story(site):
        site.publish(Cue("joined"))
        visitor = await site.visit()
        assert visitor.heard[-1]["cues"] == []
        site.publish(Cue("flip"), pot=1)
        site.publish(Cue("win", ("Ana", "unready")), pot=2)
        frame = await visitor.next("frame")
        assert frame["view"]["scene"]["pot"] == 2
        assert len(b64decode(frame["picture"]["panels"][0])) == 8 * 8 * 3
        assert [cue["sound"] for cue in frame["cues"]] == ["flip", "win"]
        name, unready = frame["cues"][1]["speech"]
        assert (await site.get(f"speech/{name}")).body == b"WAV Ana"
        assert (await site.get(f"speech/{unready}")).status == 204
        assert (await site.get("speech/Ana")).status == 204

        site.publish(pot=2)
        frame = await visitor.next("frame")
        assert "view" not in frame
        assert frame["cues"] == []

    on_site(story)


def test_a_state_is_encoded_once_for_twenty_browsers_and_never_for_none(on_site, monkeypatch):
    encoded, encode = [], feed.encode
    monkeypatch.setattr(feed, "encode", lambda message: encoded.append(1) or encode(message))

    async def story(site):
        await site.get("")
        assert encoded == []
        visitors = [await site.visit() for _ in range(20)]
        encoded.clear()
        site.publish(pot=7)
        assert encoded == []
        for visitor in visitors:
            assert (await visitor.next("frame"))["view"]["scene"]["pot"] == 7
        assert len(encoded) == 1

    on_site(story)


def test_a_stalled_browser_holds_up_no_other_and_is_dropped(on_site, monkeypatch, caplog):
    async def story(site):
        stalled, lively = await site.visit(), await site.visit()
        await stalled.send("grip", seat=1, rings=[1])
        await stalled.settle()
        stalled.ws._conn.transport.pause_reading()
        monkeypatch.setattr(limits, "STALL_SECONDS", 0.2)
        for pot in range(1, 100_000):
            site.publish(pot=pot)
            assert (await lively.next("frame"))["view"]["scene"]["pot"] == pot
            if len(site.moves) == 2:
                break
        assert site.moves == [Grip(1, (1,)), "let go"]
        assert caplog.text.count("stopped reading") == 1

    on_site(story)


def test_a_browser_that_answers_no_ping_is_dropped(on_site, monkeypatch, caplog):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.05)

    async def story(site):
        async with site.http.ws_connect(f"{site.url}ws", autoping=False):
            await site.until(lambda: "stopped answering" in caplog.text)

    on_site(story)


def test_what_a_browser_holds_is_released_when_it_goes(on_site):
    async def story(site):
        visitor = await site.visit()
        await visitor.send("press", seat=None, down=True)
        await visitor.ws.close()
        await site.until(lambda: len(site.moves) == 2)
        assert site.moves == [Press(None, True), "let go"]

    on_site(story)


def test_an_onlooker_keeps_in_step_but_cannot_hold_the_game_up(on_site):
    async def story(site):
        for visitor in (await site.visit(), await site.watch()):
            await visitor.send("tick", at=50, until=20, seats=[2])
            await visitor.settle()
        assert [tick.seats for tick in site.moves] == [(2,), ()]

    on_site(story)


def test_a_real_table_takes_commands_but_no_flips_or_grabs(on_site):
    async def story(site):
        visitor = await site.visit()
        await visitor.send("command", name="deal")
        await visitor.send("grip", seat=1, rings=[3])
        assert "real table" in (await visitor.next("error"))["text"]
        assert site.actions == [Command("deal")]
        assert not visitor.hello["virtual"]

    on_site(story, TableKind.REAL)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xff", "malformed"),
        (b'{"do": "player", "seat": 1, "name": "\xff"}', "cannot use"),
        (b'{"do": "sit", "seat": 9, "who": "bot"}', "$.seat"),
        (b'{"do": "command", "name": "deal", "x": 1}', "unknown field"),
        (b'{"do": "prefer", "rules": {"a": ' + b"[" * 2000, "cannot use"),
    ],
    ids=["not-json", "not-utf-8", "no-such-seat", "unknown-key", "deep"],
)
def test_a_bad_message_is_explained_and_the_browser_may_go_on(on_site, data, cause):
    async def story(site):
        visitor = await site.visit()
        await visitor.ws.send_bytes(data)
        assert cause in (await visitor.next("error"))["text"]
        await visitor.send("command", name="deal")
        await visitor.settle()
        assert site.actions == [Command("deal")]

    on_site(story)


def test_the_tables_refusal_reaches_the_browser_that_asked(on_site):
    def refuse(_):
        raise UserError("tie_ms is too long")

    async def story(site):
        site.act, visitor = refuse, await site.visit()
        await visitor.send("prefer", rules={"tie_ms": 500})
        assert (await visitor.next("error"))["text"] == "tie_ms is too long"

    on_site(story)


def test_a_message_may_have_2048_bytes_and_one_more_closes_the_connection(on_site):
    async def story(site):
        visitor = await site.visit()
        await visitor.ws.send_str('{"do": "command", "name": "deal"}'.ljust(2048))
        await visitor.settle()
        await visitor.ws.send_str('{"do": "command", "name": "pause"}'.ljust(2049))
        assert await visitor.closed() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        assert site.actions == [Command("deal")]

    on_site(story)


def test_too_many_messages_close_the_connection(on_site, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0)

    async def story(site):
        visitor = await site.visit()
        for _ in range(limits.MESSAGE_BURST + 1):
            await visitor.send("command", name="pause")
        assert await visitor.closed() == aiohttp.WSCloseCode.POLICY_VIOLATION
        assert len(site.actions) == limits.MESSAGE_BURST

    on_site(story)


def test_the_allowance_refills_at_its_rate():
    allowance = limits.Allowance(0)
    assert all(allowance.spend(0) for _ in range(limits.MESSAGE_BURST))
    assert sum(allowance.spend(1) for _ in range(1000)) == limits.MESSAGES_PER_SECOND


def test_watchers_are_limited_and_cannot_crowd_out_the_tables_own_screen(on_site):
    async def turned_away(site, **headers):
        async with site.http.ws_connect(f"{site.url}ws", headers=headers) as ws:
            return (await ws.receive()).data == aiohttp.WSCloseCode.TRY_AGAIN_LATER

    async def story(site):
        watchers = [await site.watch() for _ in range(limits.BROWSERS_PER_ADDRESS)]
        assert await turned_away(site, Host="table.example")
        local = [await site.visit() for _ in range(limits.BROWSERS)]
        assert await turned_away(site)
        assert not any(visitor.ws.closed for visitor in watchers + local)

    on_site(story)

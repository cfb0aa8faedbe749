"""`GET /api/events`."""

import asyncio
import json

from jstotem.web import events, limits
from tests.support.visitor import PATIENCE
from tests.web.conftest import AFAR, KEY


async def listen(site, **headers):
    return await site.http.get(f"{site.url}api/events", headers=headers)


async def next_event(stream):
    async with asyncio.timeout(PATIENCE):
        while not (line := await stream.content.readline()).startswith(b"data: "):
            assert line, "the stream has ended"
    assert await stream.content.readline() == b"\n"
    return json.loads(line.removeprefix(b"data: "))


def test_a_listener_gets_the_state_and_then_every_change_in_order(on_site):
    async def story(site):
        site.publish(pot=1)
        first = await listen(site)
        assert first.content_type == "text/event-stream"
        state = await next_event(first)
        assert (state["type"], state["phase"], state["pot"]) == ("state", "lobby", 1)
        for pot in (2, 2, 3):
            site.publish(pot=pot)
        second = await listen(site)
        assert (await next_event(second))["pot"] == 3
        site.publish(pot=4)
        assert [(await next_event(first))["pot"] for _ in range(3)] == [2, 3, 4]
        assert (await next_event(second))["pot"] == 4

    on_site(story)


def test_nothing_is_worked_out_for_nobody_and_once_for_twenty(on_site, monkeypatch):
    encoded, encode = [], events.encode
    monkeypatch.setattr(events, "encode", lambda event: encoded.append(event) or encode(event))

    async def story(site):
        site.publish(pot=1)
        await site.get("")
        assert encoded == []
        streams = [await listen(site) for _ in range(20)]
        for stream in streams:
            await next_event(stream)
        encoded.clear()
        site.publish(pot=2)
        assert encoded == []
        assert [(await next_event(stream))["pot"] for stream in streams] == [2] * 20
        assert len(encoded) == 1

    on_site(story)


def test_a_stalled_listener_holds_up_no_other_and_is_dropped(on_site, caplog):
    async def story(site):
        stalled, lively = await listen(site), await listen(site)
        await next_event(lively)
        stalled.connection.transport.pause_reading()
        for pot in range(1, 100_000):
            site.publish(pot=pot)
            assert (await next_event(lively))["pot"] == pot
            if caplog.records:
                break
        site.publish(pot=0)
        assert (await next_event(lively))["pot"] == 0
        assert caplog.text.count("stopped reading") == 1

    on_site(story)


def test_a_quiet_table_still_says_something(on_site, monkeypatch):
    monkeypatch.setattr(limits, "LISTENER_BEAT_SECONDS", 0.01)

    async def story(site):
        stream = await listen(site)
        await next_event(stream)
        assert await stream.content.readline() == b":\n"

    on_site(story)


def test_listeners_are_limited_and_one_that_leaves_makes_room(on_site, monkeypatch):
    monkeypatch.setattr(limits, "LISTENERS", 2)
    afar = AFAR | {"Authorization": f"Bearer {KEY}"}

    async def story(site):
        streams = [await listen(site, **afar) for _ in range(3)]
        assert [stream.status for stream in streams] == [200, 200, 503]
        assert (await next_event(await listen(site)))["type"] == "state"
        streams[0].close()
        async with asyncio.timeout(PATIENCE):
            while (await listen(site, **afar)).status != 200:
                pass

    on_site(story)

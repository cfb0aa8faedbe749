"""What a device on the network can read, with and without a key."""

import json
import re
from urllib.parse import urlsplit

import pytest

from tests.support.visitor import Visitor
from tests.web.conftest import AFAR, KEY


def join_code(site):
    return urlsplit(site.page.seating.join_url).fragment


async def status(site, path="api/key", **headers):
    return (await site.get(path, **AFAR, **headers)).status


async def post(site, path, **headers):
    async with site.http.post(site.url + path, headers=headers) as response:
        return response.status, await response.json()


def test_with_no_key_every_route_of_the_api_and_the_overlay_are_refused(on_site):
    async def story(site):
        routes = {(r.method, r.resource.canonical) for r in site.page._runner.app.router.routes()}
        private = {route for route in routes if route[1].startswith(("/api/", "/overlay"))}
        assert len(private) > 20
        for method, path in private - {("GET", "/api/control"), ("HEAD", "/api/control")}:
            for key in ("", "?key=", "?key=wrong", "?key=%C3%A9"):
                url = site.url + re.sub("{.*?}", "1", path[1:]) + key
                async with site.http.request(method, url, headers=AFAR) as response:
                    assert response.status == 403, path
        assert await status(site, "%61pi/games") == 403
        assert await status(site, Cookie="jstotem-join=; jstotem-watch=x") == 403
        assert "privat." in json.loads((await site.get("api/games?lang=de", **AFAR)).body)["error"]

    on_site(story)


def test_a_stranger_is_sent_nothing_of_the_table(on_site):
    async def story(site):
        stranger, watcher = await site.stranger(), await site.watch()
        site.publish(pot=3)
        await watcher.next("frame")
        await stranger.send("show-invitation", code="wrong")
        await stranger.send("show-token", token="wrong")
        await stranger.settle()
        kinds = [message["type"] for message in stranger.heard if message["type"] != "beat"]
        assert kinds == ["hello", "locked", "unseated", "error"]

    on_site(story)


@pytest.mark.parametrize("way", ["show-invitation", "take-seat", "give-code"])
def test_the_table_appears_once_a_code_is_shown(on_site, way):
    async def story(site):
        phone, fields = await site.stranger(), {"code": join_code(site)}
        if way == "give-code":
            await phone.send("ask-code")
            await phone.next("code-shown")
            fields = {"code": site.codes[0]}
        await phone.send(way, **fields | ({"seat": 1} if way == "take-seat" else {}))
        assert (await phone.next("frame"))["view"]["scene"]["phase"] == "lobby"

    on_site(story)


def test_a_key_leaves_a_cookie_that_reads_until_the_key_is_renewed(on_site):
    async def story(site):
        code, host = join_code(site), await site.visit()
        shown = await site.get("api/key", **AFAR, Authorization=f"Bearer {code}")
        cookie = shown.headers["Set-Cookie"].partition(";")[0]
        assert code not in cookie
        assert await status(site, Cookie=cookie) == 204
        browser = await site.visit(**AFAR, Cookie=cookie)
        await host.send("renew-invitation")
        await browser.next("locked")
        assert await status(site, Cookie=cookie) == 403

    on_site(story)


def test_a_paired_devices_cookie_controls_nothing(on_site):
    async def story(site):
        device = await site.stranger()
        await device.send("ask-code")
        await device.next("code-shown")
        await device.send("give-code", code=site.codes[0])
        token = (await device.next("paired"))["token"]
        shown = await site.get("api/sharing", **AFAR, Authorization=f"Bearer {token}")
        assert json.loads(shown.body)["key"] == KEY
        cookie = shown.headers["Set-Cookie"].partition(";")[0]
        assert await status(site, Cookie=cookie) == 204
        assert await status(site, "api/sharing", Cookie=cookie) == 403
        assert await status(site, Authorization=f"Bearer {cookie.partition('=')[2]}") == 403

    on_site(story)


def test_the_read_only_address_changes_nothing_and_takes_no_seat(on_site):
    async def story(site):
        code = join_code(site)
        assert await status(site, f"overlay?key={KEY}") == 200
        for path in ("api/backup", "api/changes/delete", "api/sharing/revoke", "api/sharing/pick"):
            assert (await post(site, path, **AFAR, Authorization=f"Bearer {KEY}"))[0] == 403
        tv = await site.watch()
        await tv.send("take-seat", code=KEY, seat=1)
        await tv.send("show-token", token=KEY)
        await tv.send("command", name="deal")
        await tv.send("ask-guests")
        await tv.settle()
        assert site.actions == site.news == []
        assert code not in str(tv.heard)

    on_site(story)


def test_revoking_it_ends_open_streams_and_screens_but_no_other(on_site):
    async def story(site):
        tv = Visitor(await site.http.ws_connect(f"{site.url}ws?key={KEY}", headers=AFAR))
        await tv.next("frame")
        script = await site.http.get(f"{site.url}api/events?key={KEY}", headers=AFAR)
        guest = await site.http.get(f"{site.url}api/events?key={join_code(site)}", headers=AFAR)
        _, shared = await post(site, "api/sharing/revoke")
        site.publish(pot=9)
        await tv.next("locked")
        assert b'"pot":9' not in await script.read()
        while b'"pot":9' not in await guest.content.readline():
            assert not guest.content.at_eof()
        guest.close()
        assert await status(site, f"api/key?key={KEY}") == 403
        assert await status(site, f"api/key?key={shared['key']}") == 204

    on_site(story)


def test_the_host_picks_the_network_for_the_qr_code(on_site):
    async def story(site):
        site.reachable_at = ["10.5.0.2:80", "192.168.1.23:80"]
        host = await site.visit()
        await host.send("ask-guests")
        assert (await host.next("guests"))["url"].startswith("http://10.5.0.2:80/seat#")
        await post(site, "api/sharing/pick?address=192.168.1.23:80")
        assert (await host.next("guests"))["url"].startswith("http://192.168.1.23:80/seat#")
        site.reachable_at.pop()
        assert site.page.seating.join_url.startswith("http://10.5.0.2:80/")

    on_site(story)

"""Joining by the code, and what a seat's phone may do."""

import zlib
from urllib.parse import urlsplit

import pytest

from jstotem.config.schema import Config, Storage
from jstotem.controller.actions import Reply, StepAway
from jstotem.controller.table_kind import TableKind
from jstotem.records.passes import Passes
from jstotem.show.scene import Banner
from jstotem.storage import old_formats
from jstotem.storage.passes import PassesFile
from jstotem.web import limits
from jstotem.web.register import Register, digest
from tests.support.visitor import Visitor

NOT_FOR_A_SEAT = [
    {"do": "press", "seat": 3, "down": True},
    {"do": "press", "seat": None, "down": True},
    {"do": "grip", "seat": 3, "rings": [1]},
    {"do": "knock", "seat": 3},
    {"do": "reply", "seat": 3},
    {"do": "step-away", "seat": 3},
    {"do": "break", "seat": 3, "away": True},
    {"do": "player", "seat": 3, "name": "Fool"},
    {"do": "player", "seat": 2, "handicap": 75},
    {"do": "sit", "seat": 2, "who": "bot"},
    {"do": "reply", "seat": 2, "by": 3},
    {"do": "ready", "seat": 3},
    {"do": "command", "name": "confirm"},
    {"do": "command", "name": "calibrate"},
    {"do": "prefer", "volume": 0},
    {"do": "take-seat", "code": "", "seat": 3},
    {"do": "free-seat", "seat": 3},
    {"do": "ask-guests"},
    {"do": "renew-invitation"},
    {"do": "unpair-others"},
]


def code_of(site):
    return urlsplit(site.page.seating.join_url).fragment


async def sit(site, seat):
    phone = await site.watch()
    await phone.send("take-seat", code=code_of(site), seat=seat, name="Ben")
    phone.token = (await phone.next("seated"))["token"]
    return phone


async def come_back(site, token):
    headers = {"Host": "table.example"}
    return Visitor(await site.http.ws_connect(f"{site.url}ws?seat={token}", headers=headers))


async def why_not(phone):
    return (await phone.next("unseated"))["why"]


async def pair(site):
    device = await site.watch()
    await device.send("ask-code")
    await device.next("code-shown")
    await device.send("give-code", code=site.codes[-1])
    device.token = (await device.next("paired"))["token"]
    return device


def test_joining_needs_the_latest_code_and_a_free_seat(on_site):
    async def story(site):
        host, late = await site.visit(), await site.watch()
        await late.send("take-seat", code="", seat=1)  # before any code has been made
        assert await why_not(late) == "code"
        old, phone = code_of(site), await sit(site, 2)
        assert site.news == [(2, "connected", "Ben")]
        await late.send("take-seat", code=old, seat=2)
        assert await why_not(late) == "taken"

        await late.send("show-invitation", code=old)
        assert (await late.next("invited"))["known"] == []
        await host.send("renew-invitation")
        assert await why_not(late) == "code"
        await late.send("take-seat", code=old, seat=1)
        assert await why_not(late) == "code"
        await late.send("ask-guests")
        await late.settle()
        assert code_of(site) not in str(late.heard + phone.heard)
        assert (await (await come_back(site, phone.token)).next("seated"))["seat"] == 2

    on_site(story)


@pytest.mark.parametrize("kind", list(TableKind))
def test_a_phone_acts_only_for_its_seat(on_site, kind):
    async def story(site):
        phone = await sit(site, 2)
        for message in NOT_FOR_A_SEAT:
            await phone.ws.send_json(message)
            assert "own seat" in (await phone.next("error"))["text"]
        assert site.actions == site.moves == []
        await phone.send("reply", seat=2)
        await phone.send("step-away", seat=2)
        await phone.send("press", seat=2, down=True)
        await phone.settle()
        assert site.actions == [Reply(2), StepAway(2)]
        assert [move.seat for move in site.moves] == [2]
        token = {"Authorization": f"Bearer {phone.token}", "Host": "table.example"}
        async with site.http.post(f"{site.url}api/backup", headers=token) as response:
            assert response.status == 403

    on_site(story, kind)


def test_a_phone_gets_its_seat_back_even_from_a_full_table_until_it_is_freed(on_site, monkeypatch):
    monkeypatch.setattr(limits, "BROWSERS", 2)

    async def story(site):
        first, host = await sit(site, 2), await site.visit()
        onlookers = [await site.watch(), await site.watch()]
        second = await come_back(site, first.token)
        await second.next("seated")
        assert await why_not(first) == "elsewhere"
        await first.closed()
        await second.ws.close()
        await site.until(lambda: len(site.news) == 3)
        assert [news[1] for news in site.news] == ["connected", "connected", "disconnected"]

        await onlookers[0].ws.close()
        third = await come_back(site, first.token)
        await third.next("seated")
        await host.send("free-seat", seat=2)
        assert await why_not(third) == "freed"
        await third.send("reply", seat=2)
        await third.settle()
        assert (site.actions, site.news[-1]) == ([], (2, "freed"))

    on_site(story)


def test_a_second_tap_on_sit_down_is_no_error(on_site):
    async def story(site):
        phone = await sit(site, 2)
        await phone.send("take-seat", code=code_of(site), seat=2, name="Ben")
        await phone.settle()
        told = [each for each in phone.heard if each["type"] in ("error", "unseated")]
        assert ["nonsense" in each["text"] for each in told] == [True]  # which `settle` asks for
        assert site.news == [(2, "connected", "Ben")]

    on_site(story)


def test_a_phone_whose_seat_the_table_took_back_acts_for_it_no_more(on_site):
    async def story(site):
        phone = await sit(site, 2)
        site.guests.leave(2)
        await phone.send("reply", seat=2)
        assert (await why_not(phone), site.actions) == ("freed", [])

    on_site(story)


def test_a_host_unpairs_every_device_but_its_own(on_site):
    async def story(site):
        host, other = await pair(site), await pair(site)
        await host.send("unpair-others")
        await other.closed()
        for token, control in ((host.token, b"true"), (other.token, b"false")):
            headers = {"Authorization": f"Bearer {token}", "Host": "table.example"}
            assert control in (await site.get("api/control", **headers)).body

    on_site(story)


def test_a_pairing_code_stops_working_when_it_leaves_the_panels(on_site):
    async def story(site):
        phone = await site.watch()
        await phone.send("ask-code")
        await phone.next("code-shown")
        site.publish(banner=Banner("code", site.codes[0]))
        site.publish(phase="count-in")
        await phone.send("give-code", code=site.codes[0])
        assert (await phone.next("unpaired"))["why"] == "no-code"

    on_site(story)


def test_a_phone_keeps_the_seat_that_an_earlier_release_gave_it(on_site, tmp_path):
    entry = b'{"join_code":"abc","seats":{"7":"%s"},"paired":[]}' % digest("token").encode()
    (tmp_path / "passes.log").write_bytes(b"%08x %s\n" % (zlib.crc32(entry), entry))

    async def story(site):
        site.guests.kept = old_formats.guest_list(tmp_path)
        assert (await (await come_back(site, "token")).next("seated"))["seat"] == 7
        assert digest("token") not in str(site.guests.kept)

    on_site(story)


def test_pairings_and_the_code_outlast_a_restart_and_no_token_is_stored(tmp_path):
    file = PassesFile(Config(storage=Storage(directory=str(tmp_path))))
    before = Register(file.load(), file.save)
    code, paired = before.code("join"), before.pair()
    after = Register(file.load(), file.save)
    assert (after.invites(code), after.is_paired(paired)) == (True, True)
    stored = (tmp_path / "passes.json").read_text()
    assert paired not in stored

    (tmp_path / "passes.json").write_text(stored[:-9])
    assert file.load() == Passes()

"""A phone that has forgotten its seat asks for it back."""

from tests.web.test_seating import code_of, come_back, sit, why_not


async def ask(site, seat, code=None):
    phone = await site.watch()
    await phone.send("ask-for-seat", code=code or code_of(site), seat=seat)
    return phone


async def lose(site, phone, seat):
    await phone.ws.close()
    await site.until(lambda: (seat, "disconnected") in site.news)
    site.guests.connect(seat, connected=False)


def test_another_player_lets_them_in_as_the_same_player_and_the_old_token_is_void(on_site):
    async def story(site):
        old, friend = await sit(site, 2), await sit(site, 3)
        player = site.guests.player(2)
        await lose(site, old, 2)
        new = await ask(site, 2)
        assert (await friend.next("seat-requests"))["seats"] == [2]
        assert await why_not(await ask(site, 2)) == "refused"  # one at a time
        await friend.send("grant-seat", seat=2, grant=True)
        assert (await new.next("seated"))["seat"] == 2 and site.guests.player(2) == player
        assert (await friend.next("seat-requests"))["seats"] == []
        assert await why_not(await come_back(site, old.token)) == "freed"

    on_site(story)


def test_only_its_own_phone_can_give_away_a_seat_that_is_connected(on_site):
    async def story(site):
        own, friend = await sit(site, 2), await sit(site, 3)
        new = await ask(site, 2)
        await own.next("seat-requests")
        for other in (friend, new):
            await other.send("grant-seat", seat=2, grant=True)
            await other.settle()
        await own.send("grant-seat", seat=2, grant=False)
        assert await why_not(new) == "refused"
        assert site.page.seating.seat_of(own.token) == 2

    on_site(story)


def test_with_nobody_to_ask_the_join_code_is_enough(on_site):
    async def story(site):
        await lose(site, await sit(site, 2), 2)
        assert await why_not(await ask(site, 2, code="wrong")) == "code"
        assert await why_not(await ask(site, 5)) == "refused"
        assert (await (await ask(site, 2)).next("seated"))["seat"] == 2

    on_site(story)

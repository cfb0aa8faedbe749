"""Browsers as a source, through the virtual table's wiring on a clock that jumps."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest

from jstotem.errors import UserError
from jstotem.show.photo import photo_of
from jstotem.show.words import ENGLISH, caption
from jstotem.web.moves import Grip, Knock
from jstotem.wiring.browser_table import virtual_config, virtual_table
from tests.support.clocks import JumpingLoop
from tests.support.deals import DUEL, begin, scripted
from tests.support.table import Table
from tests.support.ticking import GRIP, Phone

NO_DUEL = {1: "7-green 1-green 11-green", 2: "8-purple 2-purple 12-purple"}


async def wait(ms):
    await asyncio.sleep(ms / 1000)


class Evening:
    def __init__(self, game_loop, delays):
        self.game_loop, self.lit, self.sent = game_loop, [], []
        self.phones = [Phone(game_loop, seat, delay) for seat, delay in enumerate(delays, 1)]
        game_loop.attach(partial(self._note, self.lit))
        game_loop.attach(partial(self._note, self.sent), ahead=True)

    def _note(self, turns, scene, picture, _):
        if sum(seat.face_up for seat in scene.seats) > len(turns):
            turns.append((round(asyncio.get_running_loop().time() * 1e6), picture.shows_at))

    @property
    def scene(self):
        return self.game_loop.scene

    @property
    def calls(self):
        return [(call.kind, call.seat) for call in self.game_loop.controller.game.calls]

    async def flip(self, *seats):
        """Returns within a millisecond of the last card's showing."""
        for seat in seats:
            await wait(1600)
            turned = len(self.lit)
            self.phones[seat - 1].press(True)
            self.phones[seat - 1].press(False)
            async with asyncio.timeout(2):
                while len(self.lit) == turned:
                    await wait(1)


@asynccontextmanager
async def evening_of(draw, delays):
    async with virtual_table(virtual_config(0), len(draw), 0, 1) as table:
        game_loop, before_jump = table.game_loop, asyncio.get_running_loop().before_jump
        before_jump.append(game_loop.saving.recorder.flush)
        game_loop.change(partial(begin, game_loop.controller, scripted(draw)))
        evening = Evening(game_loop, delays)
        await wait(2000)
        try:
            yield evening
        finally:
            before_jump.clear()
        assert not game_loop.stopped.done()


def play(story, draw=DUEL, delays=(5, 100)):
    async def tell():
        async with evening_of(draw, delays) as evening:
            return await story(evening, *evening.phones)

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        return runner.run(tell())


@pytest.mark.parametrize("apart, doubted", [(10, True), (150, False)])
def test_the_first_hand_wins_though_it_arrives_last_and_a_narrow_margin_is_doubted(apart, doubted):
    async def story(evening, quick, slow):
        await evening.flip(1, 2)
        await wait(400)
        slow.grip()
        await wait(apart)
        quick.grip()
        await wait(500)
        assert evening.calls == [("duel", 2)]
        detail = caption(evening.scene, ENGLISH).detail
        assert "0.40\xa0s" in detail and ("connection" in detail) is doubted
        assert [hand.too_close for hand in photo_of(evening.scene, ENGLISH).hands] == [doubted] * 2

    play(story)


def test_a_card_is_sent_ahead_and_lit_when_the_slowest_screen_has_it_match_or_not():
    async def story(evening, *_):
        await evening.flip(1, 2)
        for (sent, due), (lit, _) in zip(evening.sent, evening.lit, strict=True):
            assert due - sent == 120_000 and 0 <= lit - due < 10
        return evening.sent, evening.lit

    assert play(story) == play(story, NO_DUEL)


def test_a_grab_at_a_match_that_still_shows_is_excused():
    async def story(evening, quick, _):
        await evening.flip(1, 2, 1)
        await wait(250)
        quick.grip()
        await wait(600)
        assert evening.scene.hands and evening.calls == []

    play(story, delays=(5, 150))


def test_a_silent_device_holds_the_game_up_for_half_a_second_and_is_shown():
    async def story(evening, quick, slow):
        await evening.flip(1, 2)
        slow.cut_off()
        quick.grip()
        await wait(400)
        assert evening.calls == [] and not evening.scene.seats[1].bad_connection
        await wait(100)
        assert evening.calls == [("duel", 1)]
        assert [seat.seat for seat in evening.scene.seats if seat.bad_connection] == [2]
        slow.come_back()
        await wait(2000)
        assert evening.scene.seats[1].bad_connection
        await wait(1500)
        assert not evening.scene.seats[1].bad_connection

    play(story)


def test_no_call_is_made_while_a_seats_phone_is_silent_and_play_goes_on_when_it_is_back():
    async def story(evening, quick, slow):
        game_loop = evening.game_loop
        game_loop.change(partial(game_loop.controller.take_seat, 2, "phone", ""))
        await evening.flip(1, 2)
        slow.cut_off()
        quick.grip()
        await wait(1000)
        assert evening.calls == [] and evening.scene.phase == "paused"
        quick.grip(())
        slow.come_back()
        await wait(3000)
        assert evening.scene.phase == "play"

    play(story)


def test_a_grab_that_arrives_after_its_match_was_covered_costs_nothing():
    async def story(evening, _, slow):
        await evening.flip(1, 2)
        slow.cut_off()
        slow.grip()
        await evening.flip(1)
        await wait(1000)
        slow.come_back()
        await wait(500)
        slow.grip((2, 3, 4, 5))  # the same hand
        await wait(500)
        assert evening.calls == []
        slow.grip(())
        await wait(10)
        slow.grip()
        await wait(500)
        assert evening.calls == [("mistake", 2)]

    play(story)


@pytest.mark.parametrize("fate", ["cut off", "closed"])
def test_a_lost_device_lets_go_and_its_press_is_no_hold(fate):
    async def story(evening, _, slow):
        game_loop = evening.game_loop
        game_loop.change(partial(game_loop.controller.pause, "players"))
        slow.press(True)
        slow.grip()
        await wait(300)
        assert evening.scene.hands
        slow.cut_off()
        if fate == "closed":
            slow.device.close()
        await wait(2000)
        assert not evening.scene.hands and not evening.scene.seats[1].away
        assert evening.scene.explained is None

    play(story, {**DUEL, 3: "3-green"})


@pytest.mark.parametrize("lie_ms", [-200, -1e6, 5000])
def test_a_stamp_that_cannot_be_true_counts_from_its_arrival(lie_ms):
    async def story(evening, quick, slow):
        await evening.flip(1, 2)
        await wait(400)
        slow.send(Grip(2, GRIP, slow.now + lie_ms))
        await wait(80)
        quick.grip()
        await wait(500)
        winner, loser = evening.scene.call.cause.hands
        assert (winner.seat, round((loser.landed - winner.landed) / 1000)) == (1, 20)

    play(story)


def test_a_clock_that_stood_still_in_a_sleep_is_brought_back_in_step():
    async def story(evening, quick, slow):
        await evening.flip(1, 2)
        slow.origin -= 300
        await wait(3000)
        slow.grip()
        await wait(10)
        quick.grip()
        await wait(500)
        winner, loser = evening.scene.call.cause.hands
        assert (winner.seat, round((loser.landed - winner.landed) / 1000)) == (2, 10)

    play(story)


def test_a_knock_is_blamed_on_its_seat_and_the_totem_stands_up_again():
    async def story(evening, _, slow):
        await evening.flip(1)
        slow.send(Knock(2, slow.now))
        await wait(1000)
        assert evening.calls == [("knock-over", 2)] and evening.scene.tilted
        await wait(1000)
        assert not evening.scene.tilted

    play(story)


def test_a_connection_too_slow_for_the_longest_lead_is_shown_and_delays_cards_no_further():
    async def story(evening, *_):
        await wait(2000)
        await evening.flip(1)
        [(sent, due)] = evening.sent
        assert due - sent == 350_000
        assert [seat.seat for seat in evening.scene.seats if seat.bad_connection] == [2]

    play(story, delays=(5, 360))


@pytest.mark.parametrize("flip_first", [True, False])
def test_a_phones_flip_takes_its_true_place_beside_a_real_totem(tmp_path, flip_first):
    with Table(tmp_path) as table:
        phone = table.call(Phone, table.game_loop, 1, 100)
        table.deal(DUEL)
        table.wait(2000)
        table.touch(2, GRIP, after=15 if flip_first else 5)
        table.wait(10)
        table.call(phone.press, True)
        table.wait(500)
        assert table.recorded().inputs[0].seat == (1 if flip_first else 2)
        with pytest.raises(UserError, match="real totem"):
            table.call(phone.device.receive, Grip(1, GRIP))

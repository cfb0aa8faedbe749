"""Every row of the table in docs/playing.md, through the real wiring."""

import pytest

from jstotem.config import schema
from jstotem.controller.actions import Command, Player, Prefer, Reply
from jstotem.errors import UserError
from jstotem.rules.cards import SYMBOL_OF
from jstotem.rules.inputs import Flip
from jstotem.rules.settings import Settings
from jstotem.show.reading import to_flip
from jstotem.show.symbols import card_face
from jstotem.show.words import ENGLISH, caption
from tests.support.deals import DUEL
from tests.support.pixels import shows
from tests.support.table import Table

THREE = {1: "7-green 1-green", 2: "7-orange 2-orange", 3: "7-purple 3-purple"}
LAST_DUEL = {1: "7-green", 2: "7-purple 2-purple"}


def joined(table):
    return [seat.seat for seat in table.scene.seats if seat.joined]


def test_seats_join_and_leave_and_one_player_is_no_game(table):
    table.tap(1)
    table.tap(4)
    table.hold(1)
    table.hold(1)
    table.tap("table")
    assert (joined(table), table.scene.phase, table.scene.refused.why) == ([4], "lobby", "players")


def test_a_flip_out_of_turn_gets_a_quiet_answer(table):
    table.deal(DUEL)
    table.cues.clear()
    table.tap(2)
    assert (table.scene.refused.seat, table.scene.refused.why) == (2, "out-of-turn")
    assert [cue.speech for cue in table.cues] == [()]
    table.wait(500)
    assert table.scene.refused is None
    table.wait(4000)
    assert caption(table.scene, ENGLISH).refusal == "Seat 2 pressed out of turn."
    table.wait(600)
    assert not caption(table.scene, ENGLISH).refusal


def test_a_finger_left_on_the_button_is_no_claim(table):
    table.deal(DUEL)
    table.flip(1)
    table.wait(1000)
    table.switch(2, True)  # the flip, with the finger left on the button
    table.wait(300)
    table.grab(None, ms=1200)
    table.switch(2, False)
    table.wait(100)
    assert (table.scene.prompt.kind, table.scene.prompt.seat) == ("who", None)
    table.tap(2)
    table.until(lambda scene: scene.call)
    assert table.result()["calls"] == [
        {"call": "duel", "seat": 2, "by": "claim", "ahead_by": "first"}
    ]


def test_a_challenge_needs_the_table_button_to_confirm_it(table):
    table.deal(DUEL)
    table.flip(1, 2)
    table.grab(1)
    table.tap("table")
    table.hold(2)
    assert (table.scene.prompt.seat, table.scene.call.seat) == (2, 1)
    table.tap("table")
    assert table.result()["calls"] == [{"call": "duel", "seat": 2, "by": "claim"}]


def test_the_winner_taps_through_the_shares_and_holds(table):
    table.deal(THREE, pot="9-green")
    table.flip(1, 2, 3)
    table.grab(1)
    table.tap(2)
    table.tap(1)
    table.tap(1)
    assert table.scene.prompt.options[table.scene.prompt.selected] == {2: 0, 3: 2}
    table.hold(1)
    assert table.scene.call.taken == {2: 1, 3: 3}


def test_the_page_may_give_any_share(table):
    table.deal(THREE, pot="9-green 9-orange 9-purple")
    table.flip(1, 2, 3)
    table.grab(1)
    table.act(Reply(1, share={2: 1, 3: 1}))
    assert table.scene.prompt and table.scene.refused
    table.act(Reply(1, share={2: 1, 3: 3}))
    table.wait(20)
    assert table.scene.call.taken == {2: 2, 3: 4}


def test_a_choice(table):
    table.deal(THREE | {3: "fast-grab 3-purple"})
    table.flip(1, 2, 3)
    table.grab(2)
    table.tap(2)
    table.hold(2)
    assert table.scene.call.kind == "fast-grab"


def test_a_question_counts_down_and_runs_out(table):
    table.deal(DUEL)
    table.flip(1)
    table.grab(None)
    table.until(lambda scene: scene.prompt is None)
    seconds = [scene.prompt.seconds_left for scene in table.scenes if scene.prompt]
    assert list(dict.fromkeys(seconds)) == [5, 4, 3, 2, 1]
    assert table.result()["calls"] == [{"call": "void"}]


def test_a_pause_hides_the_cards_stops_the_clock_and_ends_with_a_count(table):
    table.deal(DUEL)
    table.flip(1, 2)
    assert shows(table.lit().panels[1], card_face("7-green", False))
    table.hold("table")
    assert not shows(table.lit().panels[1], card_face("7-green", False))
    table.grab(2)
    table.wait(60_000)
    table.touch(2, [1])
    table.tap("table")
    table.wait(5000)
    assert (table.scene.phase, table.scene.count, table.seat(1).top) == ("count-in", 0, None)
    table.scenes.clear()
    table.touch(2, [])
    table.until(lambda scene: scene.phase == "play")
    assert [scene.count for scene in table.scenes] == [1, 2, 3, 0]
    table.grab(1)
    assert table.result()["calls"] == [{"call": "duel", "seat": 1, "by": "first"}]
    assert table.recorded().inputs[-1].at < 4_000_000


def test_leaving_and_abandoning(table):
    table.deal(THREE)
    table.hold("table")
    table.hold(2)
    table.choose("leave")
    assert (table.seat(2).left, table.scene.phase) == (True, "paused")
    table.choose("abandon")
    assert (table.scene.phase, joined(table), table.recorded().ended) == ("lobby", [1, 3], True)


def test_the_last_but_one_leaving_ends_the_game(table):
    table.deal(DUEL)
    table.hold("table")
    table.hold(2)
    table.choose("leave")
    assert (table.scene.phase, table.seat(1).place) == ("result", 1)


def test_the_result_can_be_challenged_or_left_for_the_lobby(table):
    table.deal(LAST_DUEL)
    table.flip(1, 2)
    table.grab(1)
    table.wait(20_000)
    table.tap("table")
    table.until(lambda scene: scene.prompt)
    table.until(lambda scene: scene.phase == "result")
    table.hold(1)
    assert table.scene.phase == "result"
    table.hold(1)
    assert (table.scene.phase, joined(table), table.faults) == ("lobby", [1, 2], [])


def test_the_childrens_preset_is_chosen_with_the_buttons_and_kept(tmp_path):
    with Table(tmp_path) as table:
        table.choose("children")
    with Table(tmp_path) as table:
        for switch in (1, 2, "table"):
            table.tap(switch)
        deal = table.recorded().deal
    assert (deal.settings.flip_gap_ms, deal.settings.grace_ms) == (2000, 800)
    assert {SYMBOL_OF.get(card) for card in deal.draw[1] + deal.draw[2]} == {None, 1, 5, 9, 13, 17}


def test_volume_steps_up_and_the_menu_closes_by_itself(table):
    table.choose("volume")
    assert table.scene.options.volume == 100
    table.wait(20_000)
    assert table.scene.menu is None


def test_shutting_down_only_leaves_a_note_for_systemd(table, tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    table.choose("shut-down")
    table.wait(2000)
    assert table.scene.shutting_down and (tmp_path / "shut-down").exists()


def test_the_address_is_shown_until_a_press(table):
    table.game_loop.addresses = lambda: ["192.0.2.10:8080", "172.17.0.1:8080"]
    table.choose("address")
    assert table.scene.banner.text == "192.0.2.10:8080"
    table.tap(1)
    assert table.scene.banner is None


def test_a_handicap_follows_its_player_to_another_seat(table):
    table.act(Player(1, name="Ana", handicap=50))
    table.act(Player(3, name=" ana\n"))
    table.act(Player(1, name=""))
    for switch in (1, 3, "table"):
        table.tap(switch)
    assert [(s.name, s.draw) for s in table.scene.seats if s.joined] == [("", 39), ("Ana", 19)]
    assert table.recorded().names == {3: "Ana"}


def test_a_bad_house_rule_is_refused_and_changes_nothing(table):
    with pytest.raises(UserError, match="“Hands land together within” cannot be longer"):
        table.act(Prefer(volume=5, rules={"tie_ms": 500}))
    table.act(Prefer(rules={"ending": "First-Out"}))
    assert (table.scene.options.volume, table.scene.options.rules.ending) == (70, "first-out")


@pytest.mark.parametrize(("needed", "flips"), [(True, 0), ((2,), 0), ((1,), 1), (False, 1)])
def test_an_empty_plate_is_shown_and_keeps_flips_from_the_rules(tmp_path, needed, flips):
    with Table(tmp_path, totem=schema.Totem(plate_to_flip=needed)) as table:
        table.deal(DUEL)
        table.cover_plates(1)
        table.tap(1)
        assert [seat.seat for seat in table.scene.seats if seat.plate_empty] == [2]
        assert sum(isinstance(move, Flip) for move in table.recorded().inputs) == flips


def test_a_table_without_plates_plays_by_asking_who(tmp_path):
    with Table(tmp_path, totem=schema.Totem(plates=False)) as table:
        table.cover_plates()
        table.deal(DUEL)
        table.flip(1, 2)
        table.grab(None)
        table.hold(1)
        table.until(lambda scene: scene.call)
        assert (table.scene.call.seat, table.scene.call.by, table.faults) == (1, "claim", [])


def test_a_tilt_switch_tells_of_a_fall(tmp_path):
    with Table(tmp_path, buttons=schema.Buttons(backend="mock", tilt=25)) as table:
        table.deal(DUEL)
        table.flip(1)
        table.grab(2, ms=30)
        table.tap("tilt", ms=400)
        assert table.result()["calls"] == [{"call": "knock-over", "seat": 2}]


def test_real_cards_with_one_led_a_seat(tmp_path):
    with Table(tmp_path, leds=schema.Leds(panel=False, strip=1, ring=0)) as table:
        table.choose("real-cards")
        for switch in (1, 1, 2, "table"):  # the first closes the menu
            table.tap(switch)
        table.until(lambda scene: scene.on_duty)
        waiting = table.lit().strips
        table.grab(2)
        assert table.lit().strips[2] not in (waiting[2], table.lit().strips[1])
        table.hold(1)
        table.until(lambda scene: scene.on_duty)
        table.tap(1)
        table.grab(2)
        table.tap("table")
        assert table.result()["calls"] == [
            {"call": "grab", "seat": 1, "by": "claim"},
            {"call": "mistake", "seat": 2},
        ]
        table.hold("table")
        assert table.scene.phase == "paused"


@pytest.mark.parametrize("seats", [(1, 2), (2, 4, 7), tuple(range(1, 9))])
def test_the_lesson_has_each_player_win_a_duel_and_meets_each_arrow(table, seats):
    for seat in seats:
        table.tap(seat)
    table.choose("lesson")
    started, passed = table.now_us, {}
    while lesson := table.scene.lesson:
        assert to_flip(table.scene) == (lesson.seat if lesson.stage == "flip" else None)
        table.wait(600)  # a beginner's reaction
        if lesson.stage == "flip":
            table.tap(lesson.seat)
        elif lesson.stage == "grab":
            table.grab(lesson.seat, ms=400)
        elif lesson.stage == "well-done":
            passed[lesson.number] = (lesson.topic, lesson.seat)
    assert list(passed.values())[:-4] == [("duel", seat) for seat in seats]
    topics = [topic for topic, _ in passed.values()][-4:]
    assert topics == ["look-alike", "fast-grab", "all-flip", "color-match"]
    assert not any(scene.refused for scene in table.scenes)
    last = [scene for scene in table.scenes if scene.lesson][-1]
    assert "no cards left wins" in caption(last, ENGLISH).detail
    assert table.now_us - started < 40_000_000 + 5_000_000 * len(seats)
    assert table.scene.phase == "lobby" and not list(table.games.glob("*.jsonl"))


def test_a_lesson_step_is_tried_again_if_the_wrong_player_wins_and_can_be_skipped(tmp_path):
    with Table(tmp_path, rules=Settings(color_match="until-covered")) as table:
        table.tap(1)
        table.tap(2)
        table.act(Command("lesson"))
        table.until(lambda scene: scene.lesson.stage == "flip")
        table.tap(1)
        table.grab(2)
        assert table.scene.lesson.stage == "again"
        assert (
            "Seat 2 was quicker, but this duel is for Seat 1"
            in caption(table.scene, ENGLISH).detail
        )
        table.until(lambda scene: scene.lesson.stage == "flip")
        assert table.scene.lesson.number == 1
        table.tap("table")
        assert table.scene.lesson.number == 2
        table.hold("table")
        assert table.scene.phase == "lobby"


@pytest.mark.parametrize(
    ("children", "why"), [(False, "only looked like another"), (True, "No other card had")]
)
def test_the_lesson_says_what_was_wrong_and_what_it_costs(table, children, why):
    table.act(Prefer(children=children))
    table.tap(1)
    table.tap(2)
    table.act(Command("lesson"))
    table.tap("table")
    table.tap("table")
    table.until(lambda scene: scene.lesson.stage == "flip")
    table.tap(1)
    assert "costs you every card on the table" in caption(table.scene, ENGLISH).detail
    table.grab(1)
    table.wait(3000)
    assert (
        why in caption(table.scene, ENGLISH).detail
        and "takes 2 cards" in caption(table.scene, ENGLISH).detail
    )

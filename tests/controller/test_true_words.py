"""What the table says and shows is so. Each test plays a game and reads the Scene as users do."""

from random import Random

import pytest
from msgspec.structs import replace

from jstotem.config.schema import Config, Leds
from jstotem.controller.actions import Command, Prefer, Sit
from jstotem.controller.outbox import Record
from jstotem.controller.table_kind import TableKind
from jstotem.errors import UserError
from jstotem.preferences import CHILDREN_MS, Preferences
from jstotem.rules.inputs import Answer, Flip, Touch
from jstotem.rules.recording import dump, parse
from jstotem.rules.replay import replay
from jstotem.rules.settings import Settings
from jstotem.sensing.readings import Lost, Touches
from jstotem.sensing.source import Abilities
from jstotem.show.cues import cues_for
from jstotem.show.lights import icons
from jstotem.show.photo import photo_of
from jstotem.show.picture import paint
from jstotem.show.pixels import GREEN, RED, dim, faded, ink
from jstotem.show.review import review
from jstotem.show.story import story
from jstotem.show.symbols import card_face
from jstotem.show.words import ENGLISH, caption, catalog
from jstotem.web.view import view
from tests.support.controller import bare_controller
from tests.support.deals import DUEL, begin, scripted
from tests.support.pixels import triples

NAMES = {1: "Ana", 2: "Ben", 3: "Cho", 4: "Dev"}


class Watched:
    """A game whose inputs go straight to the rules, as the sensing would give them."""

    def __init__(self, draw, uncertainty_us=1600, **options):
        self.recording = scripted(draw, names=NAMES, **options)
        abilities = Abilities(False, True, uncertainty_us)
        self.table = bare_controller(Config(), abilities, Preferences(), Random(0), 0)
        self.table.sense(0, Touches())
        begin(self.table, self.recording)
        self.wait(self.recording.deal.settings.countdown_ms)

    def wait(self, ms):
        self.table.advance(self.table.now + round(ms * 1000))
        self.scene, happenings = self.table.take_scene()
        self.said = ", ".join(
            part for cue in cues_for(happenings, self.scene, ENGLISH) for part in cue.speech
        )
        self.caption, self.photo = caption(self.scene, ENGLISH), photo_of(self.scene, ENGLISH)
        self.recording.inputs += [o.move for o in self.table.take_orders() if isinstance(o, Record)]
        return self

    def do(self, kind, *args, after=0, **keys):
        game = self.wait(after).table.game
        game.play(kind(game.game_us(self.table.now), *args, **keys))
        self.table.report("disk", None)  # any verb has the controller look again
        return self.wait(0)

    def act(self, action):
        self.table.act(action)
        return self.wait(0)

    def flip(self, *seats):
        for seat in seats:
            self.do(Flip, seat, after=2600)
        return self

    def grab(self, seat):
        return self.do(Touch, seat, (3, 4), after=400).do(Touch, seat, (), after=300)

    def panel(self, seat):
        return paint(self.scene, Leds(), 0).panels[seat - 1]

    def story(self):
        return "\n".join(story(self.recording, *replay(self.recording), ENGLISH))


def duel(**options):
    return Watched(DUEL, **options).flip(1, 2).wait(500)


def test_a_second_hand_after_the_call_gets_its_margin_its_photo_and_its_reaction_time():
    game = duel().do(Touch, 1, (3, 4, 5)).do(Touch, 2, (7,), after=120)
    game.do(Touch, 2, (6, 7), after=30).do(Touch, 1, (), after=300).do(Touch, 1, (1,), after=50)
    words = "First, 120\xa0ms ahead of Ben. Reaction times: 0.50\xa0s against 0.62\xa0s."
    assert words in game.caption.detail and words in game.story()
    ana, ben = game.photo.hands
    assert (ana.outcome, ben.outcome, ben.margin, ben.reaction_ms) == (
        "won",
        "late",
        "+120\xa0ms",
        620,
    )
    assert [grip.rings for grip in ben.grips] == [(7,), (6, 7)] and game.photo.end_ms == 200
    assert review(game.recording, False, ENGLISH).steps[0].photo == game.photo


def test_a_brush_a_hand_much_later_and_the_winners_own_are_no_rivals():
    game = duel().do(Touch, None, (3, 4)).do(Touch, 2, (9,), after=10).do(Touch, 2, (), after=10)
    game.do(Touch, None, (), after=200).do(Touch, None, (5,), hand=1, after=100)
    assert game.do(Touch, 2, (9,), after=900).photo is None
    assert game.caption.title == "Who has the totem?"


def test_the_table_says_which_unnamed_hand_won_and_asks_only_whose_it_was():
    game = (
        duel().do(Touch, None, (6, 7, 8)).do(Touch, None, (0, 1, 2, 3), hand=1, after=20).wait(60)
    )
    assert game.said == "Lower hand!"
    assert game.caption.title == "Whose was the lower hand?"
    assert "The totem goes to the lower hand, four fingers to three." in game.caption.detail
    hands = [(hand.name, hand.outcome, hand.grips[-1].rings) for hand in game.photo.hands]
    assert hands == [("Upper hand", "beaten", (6, 7, 8)), ("Lower hand", "won", (0, 1, 2, 3))]
    from_the_top = [pixel for pixel in triples(game.panel(1))[::8] if any(pixel)]
    assert from_the_top == [tuple(dim(RED))] * 3 + [tuple(GREEN)] * 4

    game.do(Answer, 2, after=1500)
    assert game.caption.detail.startswith(
        "Theirs was the lower hand. At the same time as the upper"
    )
    assert [hand.name for hand in game.photo.hands] == ["Upper hand", "Ben"]
    assert "four fingers to three. The table asks whose it was." in game.story()
    assert review(game.recording, False, ENGLISH).steps[0].photo == game.photo


def test_the_voice_says_which_hand_was_first_once_there_are_two():
    game = duel().do(Touch, None, (6, 7)).wait(80)
    assert game.said == ""
    game.do(Touch, None, (1,), hand=1, after=30)
    assert game.said == "Upper hand!"
    assert "the upper hand, first by 110\xa0ms." in game.caption.detail
    assert game.do(Touch, None, (1, 2), hand=1, after=20).said == ""


def test_too_close_to_call_says_so_and_counts_down_to_the_same_cards():
    game = duel().do(Touch, None, tuple(range(7)), unsure=True).wait(80)
    assert game.caption.title == "Too close to call" and "again on three" in game.said
    assert [hand.name for hand in game.photo.hands] == ["One hand or two"]
    game.do(Touch, None, (), after=500).wait(1900)
    assert (game.caption.title, view(game.scene, ENGLISH)["to_flip"]) == ("Again: 1… 2… 3…", None)
    assert game.panel(1) == card_face("7-green", False)
    assert game.wait(100).grab(2).caption.title == "Ben wins the duel"


@pytest.mark.parametrize(("uncertainty_us", "close"), [(1600, False), (9000, True)])
def test_the_uncertainty_is_the_totems_own(uncertainty_us, close):
    game = (
        duel(uncertainty_us=uncertainty_us).do(Touch, 1, (3,)).do(Touch, 2, (3,), after=5).wait(80)
    )
    assert ("uncertainty" in game.caption.detail) == game.photo.hands[0].too_close == close


@pytest.mark.parametrize("fourth", ["9-purple", "13-purple"])
def test_cards_from_an_earlier_round_are_dim_whether_or_not_they_match(fourth):
    tops = ("1-green", "1-purple", "9-green", fourth)
    draw = {seat: f"{top} 5-green 17-green" for seat, top in enumerate(tops, 1)}
    game = Watched(draw).flip(1, 2, 3, 4).grab(1).flip(2)
    assert [seat.seat for seat in game.scene.seats if seat.stale] == [3, 4]
    assert game.panel(2) == card_face("5-green", False)
    assert game.panel(3) == faded(card_face("9-green", False)) != card_face("9-green", False)
    assert "earlier round" in game.caption.detail
    assert ("called off" in game.grab(3).caption.detail) == (fourth == "9-purple")


def test_three_of_one_color_offer_a_fast_grab():
    game = Watched({1: "1-green 9-green", 2: "1-green 9-green", 3: "5-green 9-green"})
    scene = game.flip(1, 2, 3).grab(1).scene
    game.scene = replace(scene, prompt=replace(scene.prompt, selected=1))
    assert "FAST GRAB" in caption(game.scene, ENGLISH).detail
    assert game.panel(1) == card_face("fast-grab", False)


def test_the_next_deals_rules_do_not_show_in_this_game():
    game = duel().act(Prefer(children=True, rules={"hold_ms": 45}))
    game.do(Touch, 1, (3,)).do(Touch, 2, (7,), after=5).wait(80)
    assert (game.scene.children, game.scene.rules.hold_ms, game.photo.judged_ms) == (False, 80, 80)
    assert Watched({1: "1-green", 2: "5-green"}, **CHILDREN_MS).scene.children


def test_it_is_nobodys_turn_until_a_flip_would_be_taken():
    game = Watched(DUEL).flip(1).wait(999)
    assert (game.caption.title, game.caption.hint) == ("Next: Ben", "")
    assert (game.wait(1).caption.title, view(game.scene, ENGLISH)["to_flip"]) == ("Ben's turn", 2)


def test_going_out_gets_words_while_the_others_play_on():
    draw = {seat: f"{4 * seat - 3}-green 17-green" for seat in (2, 3, 4)}
    game = Watched(draw | {1: "all-flip"}).flip(1)
    assert "last card was an ALL FLIP" in game.caption.detail
    assert "Ana has no cards left, and is the winner." in game.caption.detail


def test_every_ending_gets_words():
    stalled = Watched({1: "1-green", 2: "9-green"}).flip(1, 2).wait(5000).flip(1, 2).wait(5000)
    for game, words in [
        (Watched({1: "all-flip", 2: "1-green"}).flip(1), "last card was an ALL FLIP"),
        (stalled, "so the fewest cards win"),
        (duel().act(Command("pause")).act(Sit(2, "nobody")), "Everyone else has left"),
    ]:
        assert game.scene.phase == "result"
        assert words in game.caption.detail and words in view(game.scene, ENGLISH)["caption"].detail
    assert "fewest cards win" in stalled.said


def test_leaving_during_a_paused_question_is_not_offered_and_says_why():
    game = duel().grab(None).act(Command("pause"))
    assert not any(seat.may_leave for seat in game.scene.seats)
    assert "until the open question is answered" in game.act(Sit(2, "nobody")).caption.refusal
    assert game.wait(4000).caption.refusal and not game.act(Command("resume")).caption.refusal


def test_real_cards_with_bots_are_not_offered_and_say_why():
    table = bare_controller(
        Config(), Abilities(False, True, 0), Preferences(), Random(0), 0, kind=TableKind.VIRTUAL
    )
    table.sense(0, Touches())
    table.seat({1: "person", 2: "bot", 3: "bot"})
    assert table.take_scene()[0].may_deal
    table.act(Prefer(rules={"cards": "real"}))
    table.act(Command("deal"))
    scene = table.take_scene()[0]
    assert not (scene.may_deal or scene.may_teach)
    assert "Bots cannot see real cards" in caption(scene, ENGLISH).detail


def test_a_refused_flip_is_explained_until_the_next_try_works():
    game = Watched(DUEL).flip(1).do(Flip, 2, after=500)
    assert "Ben pressed too soon" in game.wait(2000).caption.refusal
    assert not game.do(Flip, 2).caption.refusal


@pytest.mark.parametrize("key", Settings.__struct_fields__)
@pytest.mark.parametrize("value", [-1, "soon", None])
def test_a_bad_house_rule_is_named_as_the_page_names_it(key, value):
    with pytest.raises(UserError) as refused:
        duel().act(Prefer(rules={key: value}))
    assert catalog("page")["rules"][key] in str(refused.value) and "_" not in str(refused.value)


def test_fingers_that_were_not_counted_are_never_given_as_a_number():
    game = duel().do(Touch, 2, (6, 7), counted=False).do(Touch, 1, (0, 1, 2, 3), after=20).wait(60)
    assert game.said == "Ana, more fingers" and game.photo.why == "Ana had more fingers"
    assert "but with more fingers" in game.caption.detail and "with more fingers" in game.story()
    assert [hand.grips[-1].counted for hand in game.photo.hands] == [False, True]
    assert (game.panel(1), game.panel(2)) == (ink(icons.MORE, GREEN), ink(icons.FEWER, RED))
    assert parse(dump(game.recording), "").recording.inputs == game.recording.inputs


def test_a_hand_that_came_second_and_won_on_fingers_is_never_called_first():
    game = Watched({1: "", 2: ""}, cards="real").wait(2500).do(Touch, None, (7, 8))
    said = game.do(Touch, None, (0, 1, 2, 3), hand=1, after=20).wait(60).said
    said += game.do(Answer, 2, after=500).said
    assert "4 fingers to 2" in game.caption.detail
    assert "first" not in (said + game.caption.detail).lower()


@pytest.mark.parametrize("draw, rules", [(DUEL, {}), ({1: "", 2: ""}, {"cards": "real"})])
def test_noise_pauses_the_game_says_what_to_unplug_and_then_play_goes_on_by_itself(draw, rules):
    game = Watched(draw, **rules)
    game.table.sense(game.table.now, Lost("totem-noisy"))
    assert "Unplug the charger" in game.wait(0).said and "battery" in game.caption.detail
    assert game.wait(9000).scene.phase == "paused"
    game.table.sense(game.table.now, Touches())
    assert (game.wait(5000).scene.phase, game.scene.on_duty) == ("play", bool(rules))

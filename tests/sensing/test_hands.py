"""Times are in milliseconds. With no strengths, as on a screen, a ring is a finger."""

from hypothesis import given
from hypothesis import strategies as st

from jstotem.rules import totem
from jstotem.sensing.hands import Hands
from jstotem.sensing.readings import Spot, Touches, spots
from jstotem.sensing.source import Abilities


class Felt:
    """Hands, and the rules' totem as their changes leave it."""

    def __init__(self, naming_us=0):
        self.hands = Hands(Abilities(True, True, 1600, naming_us))
        self.totem, self._last = totem.Totem(), None

    def feel(self, ms, unnamed=(), empty=None, order=(), **seats):
        named = {int(seat[4:]): spots(rings) for seat, rings in seats.items()}
        return self._feel(ms, Touches(named, spots(unnamed)), empty, order)

    def press(self, ms, pf):
        """`pf` is by pad, and nobody has a name."""
        touched = frozenset(Spot(*divmod(pad, 2)) for pad in pf)
        return self._feel(
            ms, Touches({}, touched, tuple(pf.get(pad, 0) for pad in range(20))), None
        )

    def wait(self, until=500):
        while (due := self.hands.due) is not None and due <= until * 1000:
            self._tell(due, *self._last)
        return self

    def _feel(self, ms, *reading):
        self.wait(ms)._last = reading
        self._tell(ms * 1000, *reading)
        return self

    def _tell(self, at, touches, empty, order=()):
        self.changes = self.hands.feel(at, touches, empty, order=order)
        for change in self.changes:
            self.totem = totem.touched(self.totem, change.touch(at))

    def __getitem__(self, field):
        return [getattr(hand, field) for hand in self.totem.hands]


def test_unnamed_rings_are_one_hand_until_just_before_the_grab_is_judged():
    felt = Felt().feel(0, [0, 1, 2, 3]).feel(20, [0, 1, 2, 3, 7, 8])
    assert (felt["rings"], felt.hands.due) == ([(0, 1, 2, 3, 7, 8)], 76_000)
    assert (felt.wait()["rings"], felt["landed"]) == ([(0, 1, 2, 3), (7, 8)], [0, 20_000])


def test_touching_hands_are_parted_by_when_they_landed():
    felt = Felt().feel(0, [0, 1, 2, 3]).feel(55, range(8)).wait()
    assert (felt["rings"], felt["landed"]) == ([(0, 1, 2, 3), (4, 5, 6, 7)], [0, 55_000])


def test_a_brush_does_not_date_the_hand_that_follows_it():
    felt = Felt().feel(0, [8, 9]).feel(20, [0, 1, 2, 8, 9]).feel(30, [0, 1, 2])
    assert (felt["landed"], felt.hands.due) == ([20_000], 96_000)


def test_no_number_of_fingers_is_told_before_a_hand_is_weighed():
    assert Felt().press(0, dict.fromkeys(range(4, 13), 12))["counted"] == [False]


def test_what_is_too_faint_is_no_hand_and_does_not_date_one_that_lands_on_it():
    felt = Felt().press(0, {5: 2.5, 6: 2.5}).wait()
    assert felt["rings"] == []
    assert felt.press(900, dict.fromkeys(range(4, 12), 9)).wait(1500)["landed"] == [900_000]


def test_faint_pads_that_lie_apart_do_not_add_up_to_a_hand():
    assert Felt().press(0, dict.fromkeys((1, 5, 9, 16), 3)).wait()["rings"] == []


def test_a_small_hand_as_faint_as_shifted_wires_is_known_by_its_four_rows():
    felt = Felt().press(0, {10: 1.5, 11: 2, 12: 1.3, 13: 3}).wait()
    assert felt["rings"] == [(5, 6)]
    assert Felt().press(0, dict.fromkeys((3, 4, 7, 8), 2)).wait()["rings"] == []
    assert Felt().press(0, {6: 1, 7: 1.7, 8: 1.3, 9: 1.5}).wait()["rings"] == []


def test_a_faint_first_finger_dates_its_hand():
    assert Felt().press(0, {5: 2}).press(12, dict.fromkeys(range(4, 12), 9))["landed"] == [0]


def test_a_hand_keeps_its_number_as_it_opens_and_as_others_come_and_go():
    felt = Felt().feel(0, [0, 1, 2]).feel(20, [0, 1, 2, 5, 6, 7, 8]).feel(300, [5, 6, 7, 8])
    assert felt["number"] == [1]
    felt.feel(400, [5, 8]).feel(500, [0, 1, 5, 8]).feel(600, [0, 1, 5, 6, 8])
    assert (felt["number"], felt["rings"]) == ([1, 0], [(5, 6, 8), (0, 1)])


def test_a_finger_that_flickers_is_no_new_hand():
    felt = Felt().feel(0, [0, 1, 2, 3]).feel(50, [0, 1]).feel(60, [0, 1, 2, 3])
    assert felt["rings"] == [(0, 1, 2, 3)]


def test_a_hand_that_takes_over_in_one_frame_is_a_new_hand():
    felt = Felt().feel(0, [0, 1, 2]).feel(50, [6, 7, 8])
    assert (felt["number"], felt["landed"]) == ([1], [50_000])


def test_without_working_plates_a_code_is_not_believed_until_the_hand_lets_go():
    felt = Felt().feel(0, seat2=[7]).feel(20, empty=[], seat2=[7, 8])
    assert (felt["seat"], felt["rings"]) == ([None], [(7, 8)])
    assert felt.feel(90, empty=[]).feel(99, empty=[], seat2=[7])["seat"] == [2]


def test_a_hand_carries_the_plates_that_were_empty_as_it_landed():
    felt = Felt().feel(0, empty=[4], seat1=[1]).feel(8, empty=[3], seat1=[1])
    felt.feel(30, [7], empty=[2], seat1=[1, 2]).feel(300, [7], empty=[], seat1=[2])
    assert (felt["seat"], felt["off_plate"]) == ([1, None], [(3, 4), (2,)])


def test_two_hands_under_one_code_lose_it():
    felt = Felt().feel(0, empty=[4], seat1=[0, 1, 2])
    felt.feel(20, empty=[4], seat1=[0, 1, 2, 6, 7, 8]).wait()
    assert (felt["seat"], felt["landed"]) == ([None, None], [0, 20_000])
    assert felt["off_plate"] == [(1, 4), (1, 4)]


def test_hands_whose_codes_have_mixed_are_not_given_to_the_stronger_code():
    felt = Felt().feel(0, [0, 1, 3], empty=[], seat1=[2])
    felt.feel(25, [0, 1, 3], empty=[], seat1=[2, 4, 5, 6, 7]).wait()
    assert (felt["seat"], felt["landed"]) == ([None, None], [0, 25_000])


def test_a_player_who_leaves_the_plate_in_mid_grab_keeps_all_fingers():
    felt = Felt().feel(0, empty=[], seat1=[1, 2]).feel(25, [3, 4], empty=[1], seat1=[1, 2]).wait()
    assert (felt["seat"], felt["fingers"]) == ([1], [4])


def test_a_hand_that_is_named_late_landed_no_later_for_that():
    felt = Felt().feel(0, [1, 2, 3], empty=[2]).feel(60, empty=[2], seat2=[1, 2, 3])
    assert (felt["seat"], felt["landed"]) == ([2], [0])


def test_a_code_that_comes_as_a_plate_is_left_may_be_borrowed():
    felt = Felt().feel(0, [1, 2, 3], empty=[]).feel(40, empty=[], seat4=[1, 2, 3])
    assert felt.feel(48, empty=[3], seat4=[1, 2, 3])["off_plate"] == [(3,)]


def test_nor_did_one_that_loses_its_code_by_leaving_the_plate():
    felt = Felt().feel(0, empty=[], seat2=[1, 2, 3]).feel(60, [1, 2, 3], empty=[2])
    assert (felt["seat"], felt["off_plate"], felt["landed"]) == ([None], [(2,)], [0])


def test_the_wait_for_a_name_is_taken_off():
    assert Felt(naming_us=3000).feel(10, [1], empty=[2])["landed"] == [7000]


def test_in_one_frame_hands_land_first_and_let_go_in_the_order_given():
    felt = Felt().feel(0, empty=[], seat1=[1], seat3=[3])
    felt.feel(1, empty=[], order=(2, 3, 1), seat2=[5])
    assert [(hand.seat, hand.rings) for hand in felt.changes] == [(2, (5,)), (3, ()), (1, ())]


RINGS = st.frozensets(st.integers(0, 9))
EMPTY = st.none() | st.frozensets(st.integers(1, 3))


@given(st.lists(st.tuples(st.integers(0, 150), RINGS, RINGS, EMPTY), max_size=12))
def test_whatever_is_touched_the_rules_know_every_ring_and_are_left_with_none(frames):
    felt, now = Felt(naming_us=3000), 10
    for wait, unnamed, coded, empty in [*frames, (1, frozenset(), frozenset(), None)]:
        now += wait
        felt.feel(now, unnamed, empty, **({"seat1": coded} if coded else {}))
        assert {ring for rings in felt["rings"] for ring in rings} == unnamed | coded
        assert felt["landed"] == sorted(felt["landed"])
        assert all(0 <= number <= 9 for number in felt["number"])


PADS = st.dictionaries(st.integers(0, 19), st.floats(0.01, 47))


@given(st.lists(st.tuples(st.integers(0, 150), PADS), max_size=8))
def test_whatever_the_strengths_a_hand_has_fingers_and_none_is_left_behind(frames):
    felt, now = Felt(), 10
    for wait, pf in frames:
        now += wait
        felt.press(now, pf)
        assert all(1 <= fingers <= 4 for fingers in felt["fingers"])
        assert felt.hands.due is None or felt.hands.due > now * 1000
    assert felt.press(now + 200, {})["rings"] == []

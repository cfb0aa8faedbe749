"""Answering a question with one button."""

from statistics import multimode

from msgspec import Struct

from jstotem.rules.calls import even_split
from jstotem.rules.cards import Seat
from jstotem.rules.events import Question
from jstotem.rules.inputs import Answer, Choice


def options(question: Question) -> tuple[Choice | dict[Seat, int], ...]:
    """What the winner taps through. The first is on offer to begin with."""
    if question.kind == "choice":
        return ("duel", "arrow")
    if question.kind == "who":
        return ()
    losers, stake = question.losers, question.stake
    all_to_one = ({seat: stake if seat == one else 0 for seat in losers} for one in losers)
    return (even_split(losers, stake), *all_to_one)


class Answering(Struct):
    """How far the players have got with one question."""

    question: Question
    selected: int = 0
    own_split: dict[Seat, int] | None = None  # on offer in place of the selected option
    named: dict[Seat, Seat] = {}  # who each seat says it was
    rivals: tuple[Seat, ...] = ()  # as many named the one as the other, so the table asked again
    ask_at: int | None = None  # in the game's time: with nobody named by then, it asks aloud
    by_stray_tap: bool = False  # a challenge that may have been only a cheer
    allowed_us: int = 0  # how long the latest time to answer was

    @property
    def favorites(self) -> list[Seat]:
        """Those whom the most seats have named."""
        return multimode(self.named.values())

    @property
    def favorite(self) -> Seat | None:
        return self.favorites[0] if len(self.favorites) == 1 else None

    def next_option(self) -> None:
        self.selected = (self.selected + 1) % len(options(self.question))
        self.own_split = None

    def offer(self, proposed: Answer) -> None:
        option, listed = proposed.choice or proposed.share, options(self.question)
        self.own_split = None if option in listed else proposed.share
        if option in listed:
            self.selected = listed.index(option)

    def answer(self, at: int, seat: Seat) -> Answer:
        option = self.own_split or options(self.question)[self.selected]
        if isinstance(option, dict):
            return Answer(at, seat, share=option)
        return Answer(at, seat, choice=option)

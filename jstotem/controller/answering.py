"""The players' progress with an open question, and the answers that one button can give."""

from statistics import multimode

from msgspec import Struct

from jstotem.rules.calls import even_split
from jstotem.rules.cards import Seat
from jstotem.rules.events import Question
from jstotem.rules.inputs import Answer, Choice


def options(question: Question) -> tuple[Choice | dict[Seat, int], ...]:
    """Lists the answers that the winner taps through, starting with the one first offered."""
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
    rivals: tuple[Seat, ...] = ()  # seats that were named equally often, so the table asked again
    ask_at: int | None = None  # in the game's time: with nobody named by then, it asks aloud
    by_stray_tap: bool = False  # a challenge that may have been only a cheer
    allowed_us: int = 0  # how long the latest time to answer was

    @property
    def favorites(self) -> list[Seat]:
        """The seats that have been named most often."""
        return multimode(self.named.values())

    @property
    def favorite(self) -> Seat | None:
        """The seat that has been named most often, or None if there is no single one."""
        return self.favorites[0] if len(self.favorites) == 1 else None

    def next_option(self) -> None:
        self.selected = (self.selected + 1) % len(options(self.question))
        self.own_split = None

    def offer(self, proposed: Answer) -> None:
        """Selects the proposed answer, even if it is a share that is not among the options."""
        option, listed = proposed.choice or proposed.share, options(self.question)
        self.own_split = None if option in listed else proposed.share
        if option in listed:
            self.selected = listed.index(option)

    def answer(self, at: int, seat: Seat) -> Answer:
        """Returns the answer that is on offer, as an input for the rules."""
        option = self.own_split or options(self.question)[self.selected]
        if isinstance(option, dict):
            return Answer(at, seat, share=option)
        return Answer(at, seat, choice=option)

"""What is written and said during a calibration or a seat test."""

from jstotem.show.scene import Checkup
from jstotem.show.words.language import Names, Words
from jstotem.show.words.lookup import sentences


def lines(checkup: Checkup, names: Names, words: Words) -> tuple[str, str, str]:
    """Gives the title, the detail and the hint of a checkup's caption."""
    title = words.say("checkup-title", checkup.stage)
    if checkup.stage == "seats":
        steps = (
            words.say(
                "checkup-seat",
                checkup.next_part(seat) or "works",
                name=words.seat_name(seat, names),
            )
            for seat, passed in checkup.passed.items()
            if passed
        )
        how = words.say("hint", "test-seats" if "plate" in checkup.parts else "test-buttons")
        return title, sentences(*steps), how
    blamed = words.listed([words.seat_name(seat, names) for seat in checkup.blamed])
    detail = words.say("checkup-trouble", checkup.trouble, names=blamed) if checkup.trouble else ""
    return title, detail, words.say("hint", "checkup")


def speech(checkup: Checkup, names: Names, words: Words) -> tuple[str, ...]:
    """Gives the fragments that announce a checkup's stage, and any seats at fault."""
    blamed = (words.seat_name(seat, names) for seat in checkup.blamed)
    return words.say("checkup-title", checkup.stage), *blamed


def seat_speech(checkup: Checkup, seat: int, names: Names, words: Words) -> tuple[str, ...]:
    """Gives the fragments that tell a seat what to test next, or that it works."""
    return words.speak(
        f"test-{checkup.next_part(seat) or 'works'}", name=words.seat_name(seat, names)
    )

"""A card is held back until the slowest screen has it, and so is its event."""

from jstotem.web.events import EventStream
from tests.wiring.test_devices import play


def test_the_stream_hears_of_a_card_when_it_is_lit_and_not_when_it_is_sent_ahead(monkeypatch):
    shown = []
    monkeypatch.setattr(EventStream, "show", lambda _, scene: shown.append(scene))

    async def story(evening, *_):
        known = []

        def on_sending_ahead(scene, *_):
            if scene.seats[0].top and not known:
                known.append((scene.seats[0].top, shown[-1].seats[0].top))

        evening.game_loop.attach(on_sending_ahead, ahead=True)
        await evening.flip(1)
        assert known == [("7-green", None)]
        assert shown[-1].seats[0].top == "7-green"

    play(story)

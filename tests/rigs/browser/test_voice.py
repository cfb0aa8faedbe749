"""A call at the virtual table is spoken by the page, name and all."""

import io
import wave

import pytest

from jstotem.drivers.voice import Voice
from jstotem.web.moves import Grip
from tests.rigs.browser.steps import deal, flip, until
from tests.support.programs import need

# Tones start at once; only speech is scheduled.
LISTEN = """() => {
  window.spoken = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (at) {
    if (at > 0) spoken.push(this.buffer.duration);
    start.call(this, at);
  };
}"""


def seconds_to_say(fragments):
    voice = Voice()
    try:
        voice.prepare(fragments)
        files = [until(lambda words=words: voice.wav(words)) for words in fragments]
    finally:
        voice.close()
    return [(w := wave.open(io.BytesIO(f))).getnframes() / w.getframerate() for f in files]


@pytest.mark.parametrize("screen", ["phone", "tv"])
def test_the_winner_is_called_by_name_with_the_reason(serve, visit, screen):
    need("espeak-ng")
    table, cues = serve(players=2, bots=0), []
    table.call(table.table.game_loop.attach, lambda _, __, new: cues.extend(new))
    page = visit(table.url, screen)
    page.evaluate(LISTEN)

    def duel_is_spoken():  # until its words are rendered, a call has only its tone
        deal(table, "7-green", "7-purple")
        flip(page, 1)
        flip(page, 2)
        page.evaluate("spoken.length = 0")
        table.move(Grip(1, (1, 2, 3, 4)), Grip(2, (6, 7, 8)))
        until(lambda: table.scene.call)
        table.move(Grip(1, ()), Grip(2, ()))
        page.wait_for_timeout(800)
        return page.evaluate("spoken")

    spoken = until(duel_is_spoken, seconds=120)
    said = cues[-1].speech
    assert said[0] == "Ana" and "four fingers to three" in " ".join(said).lower()
    assert spoken == pytest.approx(seconds_to_say(said), abs=0.002)

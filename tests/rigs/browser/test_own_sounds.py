"""The page plays a maker's sounds."""

import shutil

import pytest

from jstotem.config.schema import Sound
from jstotem.show import sounds
from tests.drivers.test_own_sounds import MUSIC, silence
from tests.rigs.browser.steps import button, expect

SPY = """
window.played = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...times) {
  played.push(Math.round(this.buffer.duration * 10) / 10);
  start.apply(this, times);
};
"""
PLAY = """async ([sound, times]) => {
  const { play } = await import("/static/game/audio.js");
  played.length = 0;
  while (played.length < times) {
    await play({ sound, speech: [] });
    await new Promise((then) => setTimeout(then));
  }
  return [...new Set(played)].sort();
}"""


def test_one_of_several_is_picked_and_a_damaged_one_gives_way(serve, visit, tmp_path):
    for seconds in (2, 3):
        (tmp_path / f"win {seconds}.wav").write_bytes(silence(seconds))
    shutil.copy(MUSIC.with_suffix(".mp3"), tmp_path / "game-over.mp3")
    (tmp_path / "go.ogg").write_bytes(b"damaged")
    table = serve(sound=Sound(folder=str(tmp_path)))
    page = visit("about:blank")
    page.add_init_script(SPY)
    page.goto(table.url)
    expect(button(page, "Deal")).to_be_visible()
    page.locator("h1").click()  # a browser plays nothing before that
    assert page.evaluate(PLAY, ["win", 40]) == [2, 3]
    assert page.evaluate(PLAY, ["game-over", 1])[0] > 5
    built_in = len(sounds.wav("go")) / 2 / 22_050
    assert page.evaluate(PLAY, ["go", 1]) == [pytest.approx(built_in, abs=0.06)]

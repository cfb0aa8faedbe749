"""The voice, with a stand-in for espeak-ng. tests/rigs/voice runs the real one."""

import io
import json
import os
import shutil
import sys
import wave

import pytest

from jstotem.drivers import voice as driver
from jstotem.drivers.voice import Voice
from jstotem.show.cues import phrases
from jstotem.show.words import ENGLISH
from tests.support.audio import eventually

# As samples it gives back how it was called, under a header with no true length.
STAND_IN = """#!{python} -IS
import json, os, pathlib, struct, sys, time
text = sys.stdin.read()
if "fail" in text:
    sys.exit(1)
if "hang" in text:
    pathlib.Path(sys.argv[0] + ".pid").write_text(str(os.getpid()))
    time.sleep(600)
said = json.dumps([text, sys.argv[1:], os.nice(0)]).encode().ljust(2000)
form = struct.pack("<IHHIIHH", 16, 1, 1, 22050, 44100, 2, 16)
sys.stdout.buffer.write(b"RIFF$\\xf0\\xff\\x7fWAVEfmt " + form + b"data\\0\\xf0\\xff\\x7f" + said)
"""


@pytest.fixture
def voice(tmp_path, monkeypatch):
    program = tmp_path / "espeak-ng"
    program.write_text(STAND_IN.format(python=os.path.realpath(sys.executable)))
    program.chmod(0o755)
    (tmp_path / "nice").symlink_to(shutil.which("nice"))
    monkeypatch.setenv("PATH", str(tmp_path))
    voice = Voice()
    yield voice
    voice.close()


def called(voice, phrase):
    voice.prepare([phrase])
    with wave.open(io.BytesIO(eventually(lambda: voice.wav(phrase)))) as sound:
        assert sound.getnframes() == 1000
        return json.loads(sound.readframes(1000))


def test_without_espeak_there_is_no_speech_and_no_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    voice = Voice()
    voice.prepare(["Ana"])
    assert not voice.available
    assert voice.wav("Ana") is None
    voice.close()


def test_a_name_is_neither_an_option_nor_markup(voice):
    text, arguments, _ = called(voice, "-w x [[a]] <b> \x01 Zoë")
    assert text.split() == ["-w", "x", "a", "b", "Zoë"]
    assert arguments == called(voice, "Ana")[1]


def test_rendering_has_the_lowest_priority(voice):
    assert called(voice, "Ana")[2] == 19


def test_one_failure_does_not_stop_the_rest(voice, caplog):
    voice.prepare(["fail"])
    assert called(voice, "a longer phrase")[0].strip() == "a longer phrase"
    assert voice.wav("fail") is None
    assert "espeak-ng failed" in caplog.text


def test_the_phrase_not_asked_for_longest_is_forgotten(voice, monkeypatch):
    monkeypatch.setattr(driver, "MAX_PHRASES", 2)
    for phrase in ("a", "b", "a", "c"):
        called(voice, phrase)
    assert [phrase for phrase in "abc" if voice.wav(phrase)] == ["a", "c"]


def test_one_tables_phrases_fit():
    assert (
        len(phrases({seat: f"name {seat}" for seat in range(1, 9)}, ENGLISH)) < driver.MAX_PHRASES
    )


def test_nothing_waits_for_a_render_that_hangs_and_closing_ends_it(voice, tmp_path):
    voice.prepare(["hang"])
    note = tmp_path / "espeak-ng.pid"
    pid = int(eventually(lambda: note.exists() and note.read_text()))
    voice.prepare(["Ana"])
    assert voice.wav("hang") is None
    voice.close()

    def gone():
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return True

    assert eventually(gone)

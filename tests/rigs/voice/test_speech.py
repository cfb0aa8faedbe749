"""The real espeak-ng, and the real ALSA library with cards that play into nothing."""

import io
import os
import subprocess
import sys
import wave
from array import array

import pytest

from jstotem.config.languages import LANGUAGES
from jstotem.config.schema import Sound
from jstotem.drivers import audio
from jstotem.drivers.voice import Voice
from jstotem.show.announcer import TONE_FIRST_US
from jstotem.show.cues import Cue, cues_for, phrases
from jstotem.show.words import ENGLISH, words_in
from jstotem.show.words.calls import spoken_fingers
from tests.show.scenes import BY_FINGERS, NAMES, table
from tests.support.audio import Tape, eventually
from tests.support.programs import need


@pytest.fixture
def voice():
    need("espeak-ng")
    voice = Voice()
    yield voice
    voice.close()


def rendered(voice, *texts):
    voice.prepare(texts)
    return [eventually(lambda text=text: voice.wav(text)) for text in texts]


def samples(file):
    with wave.open(io.BytesIO(file)) as sound:
        return array("h", sound.readframes(sound.getnframes())), sound.getframerate()


def test_every_phrase_is_audible_and_short(voice):
    for file in rendered(voice, *phrases(NAMES, ENGLISH)):
        sound, rate = samples(file)
        assert max(sound) > 5000
        assert 0.15 < len(sound) / rate < 4


CALLS = (
    "duel", "color-duel", "fast-grab", "base", "fingers", "mistake", "knock-over", "void",
    "regrab", "mistake-look-alike", "who-grab", "challenge", "claimed", "wins",
)  # fmt: skip


def seconds_of_calls(voice, words):
    fingers = spoken_fingers(4, 3, words)
    calls = {key: words.speak(key, name=(), fingers=fingers) for key in CALLS}
    voice.prepare([text for [text] in calls.values()], words.voice)
    seconds = {}
    for key, [text] in calls.items():
        sound, rate = samples(eventually(lambda text=text: voice.wav(text)))
        assert max(sound) > 5000, text
        seconds[key] = len(sound) / rate
    return seconds


def test_calls_in_every_language_are_about_as_short_as_in_english(voice):
    english = seconds_of_calls(voice, ENGLISH)
    for language in LANGUAGES[1:]:
        seconds = seconds_of_calls(voice, words_in(language))
        assert [key for key in CALLS if seconds[key] > english[key] + 0.4] == [], language
        assert sum(seconds.values()) < 1.1 * sum(english.values()), language


def test_a_call_is_heard_with_its_name(voice, tmp_path, monkeypatch):
    monkeypatch.setattr(audio, "STALE_S", 600)
    tape, reports = Tape(tmp_path / "played.raw", monkeypatch), []
    [cue] = cues_for([BY_FINGERS], table(), ENGLISH)
    name, call = rendered(voice, *cue.speech)
    speaker = audio.Speaker(Sound(), voice, reports.append)
    try:
        assert speaker.ready.wait(120)
        speaker.play(Cue(None, cue.speech), 100, True)
        assert tape.wait_for(name) < tape.wait_for(call)
    finally:
        speaker.close()
    assert reports == []


def test_a_name_is_only_ever_read_out(voice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    phonemes, plain, option, _ = rendered(voice, "[[h@loU]]", "  h@loU  ", "-w out.wav", "🐒")
    assert phonemes == plain
    assert max(samples(option)[0]) > 5000
    assert not (tmp_path / "out.wav").exists()


# In a process of its own, since ALSA reads its config once.
UNPLUGGING = """
import pathlib, queue, sys
from jstotem.config.schema import Sound
from jstotem.drivers import audio, sound_cards
from jstotem.show import sounds

sounds.NAMES = {"flip"}  # a null card never waits, so SDL takes a whole core while it is open
folder = sound_cards.ASOUND = pathlib.Path(sys.argv[1])
audio.CHECK_S, audio.STALE_S, reports = 0.02, 600, queue.Queue()
(folder / "card3/pcm0p").mkdir(parents=True)
speaker = audio.Speaker(Sound("usb"), None, reports.put)
for card in ("First", "Second"):
    print(reports.get(timeout=120))
    (folder / "cards").write_text(f" 3 [{card}  ]: USB-Audio - Speaker")
    print(reports.get(timeout=120))
    (folder / "cards").unlink()
speaker.close()
"""
ALSA_CONFIG = """
pcm.plughw {
    @args [ CARD DEV ]
    @args.CARD.type string
    @args.DEV.type integer
    type empty
    slave.pcm $CARD
}
pcm.First.type null
pcm.Second.type null
"""


def test_a_usb_speaker_is_opened_whenever_it_is_plugged_in(tmp_path):
    (tmp_path / "alsa.conf").write_text(ALSA_CONFIG)
    env = {k: v for k, v in os.environ.items() if k not in ("SDL_AUDIODRIVER", "AUDIODEV")}
    env["ALSA_CONFIG_PATH"] = str(tmp_path / "alsa.conf")
    run = subprocess.run(
        [sys.executable, "-c", UNPLUGGING, tmp_path], env=env, capture_output=True, text=True
    )
    assert run.stdout.splitlines() == ["no USB sound card was found", "None"] * 2, run.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_close_grabs_verdict_has_been_said_within_a_second_and_a_half(voice, language):
    words = words_in(language)
    places = ("lower", "upper", "lowest", "highest", "middle")
    verdicts = [words.say("speech", key) for key in ("too-close", *(f"hand-{p}" for p in places))]
    voice.prepare(verdicts, words.voice)
    lengths = [eventually(lambda said=said: voice.length_us(said)) for said in verdicts]
    assert min(lengths) > 300_000 and TONE_FIRST_US + max(lengths) < 1_500_000

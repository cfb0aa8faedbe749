import os
from queue import Queue
from types import SimpleNamespace

import pytest

from jstotem.config.schema import Sound
from jstotem.drivers import audio, sound_cards
from jstotem.drivers.audio import Speaker
from jstotem.show import sounds
from jstotem.show.cues import Cue
from tests.support.audio import Tape, eventually

# Any WAV will do for a word.
WORDS = {"Ana": sounds.wav("option"), "wins": sounds.wav("refused"), "long": sounds.wav("goodbye")}
CARDS = """\
 0 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi
                      vc4-hdmi
 1 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 2 [Webcam         ]: USB-Audio - Webcam
                      Webcam at usb-1.2, high speed
 3 [UACDemoV10     ]: USB-Audio - UACDemoV1.0
                      UACDemoV1.0 at usb-1.3, full speed
 4 [MAX98357A      ]: simple-card - MAX98357A
                      MAX98357A
"""


@pytest.fixture
def reports():
    return Queue()


@pytest.fixture
def tape(tmp_path, monkeypatch):
    return Tape(tmp_path / "played.raw", monkeypatch)


@pytest.fixture
def start(reports, monkeypatch):
    monkeypatch.setattr(audio, "CHECK_S", 0.02)
    monkeypatch.setattr(audio, "STALE_S", 600)
    speakers = []

    def make(output="i2s"):
        speakers.append(Speaker(Sound(output), SimpleNamespace(wav=WORDS.get), reports.put))
        assert speakers[-1].ready.wait(120)
        return speakers[-1]

    yield make
    for speaker in speakers:
        speaker.close()


@pytest.fixture
def asound(tmp_path, monkeypatch):
    monkeypatch.setattr(sound_cards, "ASOUND", tmp_path)
    for number in (0, 1, 3, 4):
        (tmp_path / f"card{number}/pcm0p/sub0").mkdir(parents=True)
    return tmp_path


def test_the_tone_comes_first_and_then_the_words_in_order(tape, start, reports):
    start().play(Cue("flip", ("Ana", "wins")), 100, speak=True)
    assert tape.wait_for("flip") < tape.wait_for(WORDS["Ana"]) < tape.wait_for(WORDS["wins"])
    assert reports.empty()


@pytest.mark.parametrize(("speech", "speak"), [(("Ana",), False), (("Ana", "not ready"), True)])
def test_speech_is_all_or_nothing_and_can_be_off(tape, start, speech, speak):
    speaker = start()
    speaker.play(Cue("flip", speech), 100, speak)
    half_a_second_on = tape.wait_for("flip") + 2 * audio.RATE
    eventually(lambda: len(tape.raw()) > half_a_second_on)
    assert tape.find(WORDS["Ana"]) == -1


def test_speech_that_interrupts_cuts_the_old_short(tape, start):
    speaker = start()
    speaker.play(Cue(None, ("long",) * 30), 100, True)
    eventually(tape.peak)
    speaker.play(Cue(None, ("Ana",), interrupts=True), 100, True)
    assert tape.wait_for(WORDS["Ana"]) < 30 * 4 * audio.RATE


def test_other_speech_waits_for_the_old(tape, start):
    speaker = start()
    speaker.play(Cue(None, ("long",) * 3), 100, True)
    speaker.play(Cue(None, ("Ana",)), 100, True)
    assert tape.wait_for(WORDS["Ana"]) > 3 * 4 * audio.RATE


def test_volume(tape, start):
    speaker = start()
    speaker.play(Cue("win"), 0, True)
    speaker.play(Cue("flip"), 50, True)
    eventually(tape.peak)
    heard = len(tape.raw())
    eventually(lambda: len(tape.raw()) > heard + audio.RATE)
    assert tape.peak() == pytest.approx(0.5 * 32_767 / 4, rel=0.1)


def test_a_card_that_will_not_open_is_reported_and_tried_again(
    tmp_path, monkeypatch, start, reports
):
    tape = Tape(tmp_path / "later" / "played.raw", monkeypatch)
    speaker = start()
    assert "played.raw" in reports.get_nowait()
    speaker.play(Cue("win"), 100, True)
    tape.path.parent.mkdir()
    assert reports.get(timeout=120) is None
    speaker.play(Cue("flip"), 100, True)
    assert eventually(tape.peak)


def test_no_card_is_no_error(asound, start, reports, monkeypatch):
    monkeypatch.delenv("SDL_AUDIODRIVER", raising=False)
    monkeypatch.delenv("AUDIODEV", raising=False)
    start("usb").play(Cue("win"), 100, True)
    assert reports.get_nowait() == "no USB sound card was found"
    assert "AUDIODEV" not in os.environ


def test_no_output_opens_nothing(tape, start, reports):
    start("none").play(Cue("win"), 100, True)
    assert not tape.path.exists()
    assert reports.empty()


def test_the_speaker_is_found_among_hdmi_the_jack_and_a_webcam(asound):
    (asound / "cards").write_text(CARDS)
    assert sound_cards.find("i2s") == (4, "MAX98357A")
    assert sound_cards.find("usb") == (3, "UACDemoV10")
    (asound / "cards").write_text(CARDS.split(" 3 [")[0])
    assert sound_cards.find("i2s") is sound_cards.find("usb") is None


def test_the_jack_and_the_hdmi_socket_with_a_screen_on_it_are_found(asound, monkeypatch):
    monkeypatch.setattr(sound_cards, "DISPLAYS", asound)
    cards = CARDS.replace("vc4hdmi ", "vc4hdmi0") + " 5 [vc4hdmi1       ]: vc4-hdmi - vc4-hdmi-1\n"
    (asound / "cards").write_text(cards)
    (asound / "card5/pcm0p").mkdir(parents=True)
    assert sound_cards.find("jack") == (1, "Headphones")
    assert sound_cards.find("hdmi") == (0, "vc4hdmi0")
    for socket, status in ((1, "disconnected"), (2, "connected")):
        (asound / f"card1-HDMI-A-{socket}").mkdir()
        (asound / f"card1-HDMI-A-{socket}/status").write_text(status + "\n")
    assert sound_cards.find("hdmi") == (5, "vc4hdmi1")
    assert sound_cards.device("vc4hdmi1") == "sysdefault:CARD=vc4hdmi1"
    assert sound_cards.device("Headphones") == "plughw:CARD=Headphones,DEV=0"

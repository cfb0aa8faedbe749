"""A maker's folder of sounds: from `config check`, the speaker and the page."""

import io
import shutil
import wave
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from jstotem.cli import main
from jstotem.config.load import load
from jstotem.config.schema import Sound
from jstotem.drivers import audio
from jstotem.drivers.tones import Tones
from jstotem.show import sounds
from jstotem.show.cues import Cue
from jstotem.show.sounds import own
from tests.support.audio import Tape
from tests.support.programs import ROOT

MUSIC = Path(find_spec("pygame").origin).parent / "examples" / "data" / "house_lo"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "table.toml").write_text('[sound]\nfolder = "my sounds"\n')
    (tmp_path / "my sounds").mkdir()
    return tmp_path / "my sounds"


@pytest.fixture
def mixer(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    from pygame import mixer

    mixer.init()
    yield mixer
    mixer.quit()


def check(folder):
    return CliRunner().invoke(main, ["config", "check", str(folder.parent / "table.toml")])


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, 8000, 0, "NONE", ""))
        wav.writeframes(bytes(16_000 * seconds))
    return file.getvalue()


def test_files_are_found_as_people_name_them(folder):
    names = {
        "win": ["Win (2).WAV", "win-3.ogg", "win.mp3", "win4.wav", "win_5.wav"],
        "count-1": ["count 1.wav", "count-1-2.wav"],
        "win-base": ["win_base.wav"],
    }
    for name in [*(n for each in names.values() for n in each), "._win.wav", "README.txt"]:
        (folder / name).touch()
    found = own.find(load(folder.parent / "table.toml").sound.folder)
    assert {name: [p.name for p in paths] for name, paths in found.files.items()} == names
    assert found.problems == []


def test_wav_ogg_and_mp3_play_and_one_of_several_is_picked(folder, mixer):
    shutil.copy(MUSIC.with_suffix(".mp3"), folder / "win.mp3")
    shutil.copy(MUSIC.with_suffix(".ogg"), folder / "mistake.ogg")
    for seconds in (1, 2, 60):
        (folder / f"flip-{seconds}.wav").write_bytes(silence(seconds))
    tones = Tones(str(folder))
    assert min(tones[name].get_length() for name in ("win", "mistake")) > 5
    assert {round(tones["flip"].get_length()) for _ in range(200)} == {1, 2, own.MAX_SECONDS}
    assert tones["go"].get_raw() == mixer.Sound(io.BytesIO(sounds.wav("go"))).get_raw()


def test_config_check_names_each_file_that_is_not_used(folder):
    (folder / "go.wav").write_bytes(sounds.wav("win"))
    assert "is good" in check(folder).stdout
    bad = {
        "win.mp3": (b"<html>Not found</html>", "cannot be played"),
        "flip.ogg": (b"", "cannot be played"),
        "void.wav": (silence(0), "cannot be played"),
        "left.wav": (silence(1)[:45], "cannot be played"),
        "pause.m4a": (b"x", "is not a WAV, OGG or MP3"),
        "mistkae.wav": (silence(1), "did you mean mistake?"),
        "done.wav": (bytes(5_000_001), "larger than 5 MB"),
    }
    for name, (data, _) in bad.items():
        (folder / name).write_bytes(data)
    checked = check(folder)
    assert checked.exit_code == 0 and "is good" not in checked.stdout
    warnings = checked.stderr.splitlines()
    assert len(warnings) == len(bad)
    for name, (_, why) in bad.items():
        assert any(name in line and why in line for line in warnings), name


def test_a_folder_that_is_empty_missing_or_too_full_is_named(folder):
    assert "no file named after a sound" in check(folder).stderr
    for number in range(own.MAX_FILES + 1):
        assert own.find(str(folder)).problems == []
        (folder / f"go {number}.wav").touch()
    assert own.find(str(folder)).problems == ["only its first 100 files are used"]
    shutil.rmtree(folder)
    assert "cannot be read: No such file" in check(folder).stderr


def test_the_speaker_plays_it_or_else_the_built_in_one(folder, tmp_path, monkeypatch, caplog):
    tape = Tape(tmp_path / "played.raw", monkeypatch)
    monkeypatch.setattr(audio, "STALE_S", 600)
    (folder / "flip.wav").write_bytes(sounds.wav("upheld"))
    (folder / "option.mp3").write_bytes(b"damaged")
    faults = []
    speaker = audio.Speaker(Sound(folder=str(folder)), SimpleNamespace(), faults.append)
    try:
        assert speaker.ready.wait(120)
        speaker.play(Cue("flip"), 100, False)
        tape.wait_for("upheld")
        speaker.play(Cue("option"), 100, False)
        tape.wait_for("option")
        assert tape.find("flip") == -1
    finally:
        speaker.close()
    assert faults == [] and "'option.mp3' cannot be played" in caplog.text


def test_the_manual_names_every_sound():
    manual = (ROOT / "docs" / "makers.md").read_text(encoding="utf-8")
    assert [name for name in sounds.NAMES if f"`{name}`" not in manual] == []

"""The voice's language at a whole table: how it is chosen, and what it must not change."""

import asyncio
import json
import re
import subprocess
import sys
import threading

from jstotem.config import schema
from jstotem.config.languages import LANGUAGES
from jstotem.controller.actions import Command, Prefer
from jstotem.drivers.voice import Voice
from jstotem.show.words import words_in
from jstotem.storage.folder import load_recording
from jstotem.storage.paths import games_directory
from jstotem.web.moves import Press
from jstotem.wiring.browser_table import virtual_config, virtual_table
from tests.support import virtual
from tests.support.audio import eventually
from tests.support.clocks import JumpingLoop
from tests.support.deals import DUEL
from tests.support.records import jstotem
from tests.support.table import Table


def test_the_menu_says_each_language_in_that_language_and_the_choice_is_kept(tmp_path):
    with Table(tmp_path) as table:
        table.choose("language")
        for _ in LANGUAGES:
            table.hold("table")
        names = [words_in(code).name for code in LANGUAGES]
        said = [cue.speech for cue in table.cues[-len(names) - 2 :]]
        assert said == [(name,) for name in names + names[:2]]
    with Table(tmp_path) as table:
        assert table.scene.options.language == LANGUAGES[1]


def test_a_call_just_after_a_switch_does_not_wait_for_the_voice(tmp_path, monkeypatch):
    may_render, voices = threading.Event(), set()

    def render(self, phrase, voice):
        voices.add(self)
        may_render.wait(120)
        return voice.encode()

    monkeypatch.setattr("jstotem.drivers.voice.shutil.which", lambda name: name)
    monkeypatch.setattr(Voice, "_render", render)
    may_render.set()
    with Table(tmp_path, sound=schema.Sound(output="none")) as table:
        table.deal(DUEL, names={1: "Ana", 2: "Ben"})
        [voice] = eventually(lambda: voices)
        eventually(lambda: voice.wav("Ana") == b"en-us")
        table.flip(1, 2)
        may_render.clear()
        table.act(Prefer(language="de"))
        table.grab(1, ms=150)
        call = next(cue for cue in table.cues if cue.sound == "win")
        assert call.speech == ("Ana", "gewinnt das Duell")
        assert [voice.wav(part) for part in call.speech] == [None, None]  # so the tone plays alone
        may_render.set()
        eventually(lambda: all(voice.wav(part) == b"de" for part in call.speech))


def played_in(language):
    """Half a minute of one unnamed person and two bots. Gives the games' folder."""
    config = virtual_config(0)

    async def at_the_table():
        async with virtual_table(config, 3, 2, 1) as table:
            before_jump = asyncio.get_running_loop().before_jump
            before_jump.append(table.game_loop.saving.recorder.flush)
            table.game_loop.act(Prefer(language=language))
            await asyncio.sleep(0.2)
            table.game_loop.act(Command("deal"))
            for _ in range(60):
                await asyncio.sleep(0.5)
                virtual.move(table, Press(1, True))
                await asyncio.sleep(0.05)
                virtual.move(table, Press(1, False))
            table.game_loop.act(Command("pause"))
            table.game_loop.act(Command("lobby"))
            before_jump.clear()

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        runner.run(at_the_table())
    return games_directory(config)


def test_recordings_and_exports_are_the_same_in_every_language():
    played_in("en")
    games = played_in("de")
    english, german = (load_recording(file).recording for file in sorted(games.glob("*.jsonl")))
    assert (german.names, german.bots, german.deal) == (english.names, english.bots, english.deal)
    assert len(german.inputs) == len(english.inputs) > 5

    players = json.loads(jstotem("stats", games, "--json").stdout)["players"]
    assert sorted(player["bot"] for player in players) == [False, True, True]
    assert [player["name"] for player in players if not player["bot"]] == ["Seat 1"]
    for form in ("--json", "--csv"):
        outputs = {jstotem("stats", games, form, "--lang", code).stdout for code in LANGUAGES}
        assert len(outputs) == 1
    shown = jstotem("stats", games, "--lang", "de").stdout
    assert "Sitz 1" in shown and "Siege" in shown and not re.search("Seat|Wins|Games", shown)


def test_play_writes_in_the_language_asked_for():
    command = [sys.executable, "-u", "-m", "jstotem", "play", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--lang", "de"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert re.match(r"Der Tisch ist unter http\S+\?lang=de ", process.stdout.readline())
        finally:
            process.kill()

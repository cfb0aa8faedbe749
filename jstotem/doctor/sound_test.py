"""`--sound`: a tone and some words, through the game's own speaker driver."""

import asyncio
from contextlib import closing

from jstotem.config.schema import Sound
from jstotem.doctor.findings import Finding
from jstotem.doctor.terminal import Terminal
from jstotem.drivers.audio import Speaker
from jstotem.drivers.voice import Voice
from jstotem.show.cues import Cue

WORDS = "The speaker works"
OPEN_S, RENDER_S, PLAY_S = 30, 15, 2.5
_ANSWERS = {
    "y": "yes, clearly",
    "n": "no, or only noise",
    "c": "it crackles, or is too soft or too loud",
    "a": "play it again",
}
_WIRES = {
    "i2s": "BCLK goes to Pi pin 12, LRC to 35 and DIN to 40. Check the amplifier's 5 V, and that"
    " nothing holds its SD pin low.",
    "usb": "Check the speaker's own switch and volume, and its level in alsamixer.",
    "jack": "The jack needs a powered speaker. Check its volume, and the level in alsamixer.",
    "auto": "Check the speaker's or the TV's own switch and volume, and the level in alsamixer."
    " Many monitors have no speakers.",
    "hdmi": "The screen must have speakers, be switched on and show the Pi. Check its volume.",
}


async def play(terminal: Terminal, config: Sound) -> bool:
    """Plays the test, asks whether it was heard, and gives whether all was well."""
    if not config.volume:
        return terminal.tell([Finding("fault", "audio", "sound.volume is 0", "Raise it.")])
    reports: list[str | None] = [None]
    with closing(Voice()) as voice, closing(Speaker(config, voice, reports.append)) as speaker:
        speak = config.voice and voice.available
        voice.prepare([WORDS] * speak)
        if not speaker.ready.wait(OPEN_S):
            reports.append("the sound card does not answer")
        for _ in range(RENDER_S * 10 if speak else 0):
            if voice.wav(WORDS) or reports[-1]:
                break
            await asyncio.sleep(0.1)
        spoken = bool(voice.wav(WORDS))
        answer: str | None = "a"
        while answer == "a" and not reports[-1]:
            words = f', then "{WORDS}",' if spoken else ""
            terminal.say(f"Playing a tone{words} at volume {config.volume}.")
            speaker.play(Cue("win", (WORDS,)), config.volume, spoken)
            await asyncio.sleep(PLAY_S)
            answer = await terminal.ask("Did you hear it?", _ANSWERS) if terminal.attended else None
    found = []
    if trouble := reports[-1]:
        fix = "Stop any other program that plays sound. This user must be in the group audio."
        found.append(Finding("fault", "audio", trouble, fix))
    elif answer == "n":
        found.append(Finding("fault", "speaker", "not heard", _WIRES[config.output]))
    elif answer == "c":
        fix = "Change sound.volume. Crackle is a sagging 5 V, or a loose or long I2S lead."
        found.append(Finding("fault", "speaker", "heard badly", fix))
    elif answer == "y":
        found.append(Finding("ok", "speaker", "heard"))
    else:
        fix = f"If you heard nothing: {_WIRES[config.output]}"
        found.append(Finding("ok", "audio", "the sound card took it", fix))
    if speak and not spoken and not trouble:
        fix = "Run: sudo apt reinstall espeak-ng espeak-ng-data"
        found.append(Finding("fault", "voice", "espeak-ng gave no speech", fix))
    return terminal.tell(found)

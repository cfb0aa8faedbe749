// The buttons in the header.

import { byId, el, refill } from "../common/dom.js";
import { command } from "../common/link.js";
import { languageSwitch } from "../common/words.js";
import { soundOn, toggleSound } from "../game/audio.js";
import { icon } from "../game/icons.js";
import { inPlay, people, state, stillIn } from "../game/state.js";
import { t } from "../game/words.js";
import { openHelp } from "./help.js";
import { openSettings } from "./settings.js";

const face = (name, label = name) => [icon(name), el("span", {}, t(`tools.${label}`))];
const tool = (name, onclick) => el("button", { class: "tool", onclick }, face(name));

// Bots would play on while the page is being read.
const pausing = (then) => () => {
  if (people().some(stillIn) && inPlay() && !state.scene.lesson) command("pause");
  then?.();
};

// Or while it cannot be seen: another tab is in front, or the phone is locked.
document.addEventListener("visibilitychange", () => document.hidden && state.scene && pausing()());

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

const sound = el("button", { class: "tool sound", onclick: toggleSound });

export function renderTools() {
  refill(sound, soundOn(), () => face(soundOn() ? "sound" : "muted"));
  refill(byId("tools"), true, () => [
    tool("help", pausing(openHelp)),
    el("a", { class: "tool", href: "/records", onclick: pausing() }, face("records")),
    tool("settings", pausing(openSettings)),
    sound,
    languageSwitch(),
    document.fullscreenEnabled && tool("full", toggleFullScreen),
  ]);
}

// The buttons that run the game: deal, pause, challenge and so on.

import { byId, el, refill } from "../common/dom.js";
import { command, send } from "../common/link.js";
import { closeDialog, confirmThen, openDialog } from "../game/dialog.js";
import { press } from "../game/hands.js";
import { inPlay, mayAct, nameOf, players, state } from "../game/state.js";
import { t } from "../game/words.js";
import { heldButton } from "./held.js";
import { keyCap } from "./keys.js";
import { askToPair } from "./pairing.js";

function button(words, onclick, { main = false, keys = [] } = {}) {
  const props = {
    class: main ? "button main" : "button",
    "aria-keyshortcuts": keys.join(" ") || null,
  };
  return el("button", { ...props, onclick }, words, keys.length > 0 && keyCap(keys[0]));
}

const order = (label, name, options) => button(t(`command.${label}`), () => command(name), options);
const MAIN = { main: true, keys: ["Enter"] };

function careful(label, name) {
  const words = t(`command.${label}`);
  return button(words, () =>
    confirmThen(words, t(`command.${label}-warning`), () => command(name)),
  );
}

function askWhoWon() {
  const choices = players()
    .filter(({ left }) => !left)
    .map(({ seat }) => {
      return button(t("command.has-won", { name: nameOf(seat) }), () => {
        closeDialog();
        send("winner", { seat });
      });
    });
  openDialog(t("command.winner"), el("div", { class: "buttons" }, choices), {
    close: t("dialog.cancel"),
  });
}

const BUTTONS = {
  deal: () => order("deal", "deal", MAIN),
  rematch: () => order("rematch", "deal", MAIN),
  resume: () => order("resume", "resume", { main: true, keys: ["Enter", "Escape"] }),
  pause: () => order("pause", "pause", { keys: ["Escape"] }),
  lesson: () => order("lesson", "lesson"),
  "end-lesson": () => order("end-lesson", "lobby"),
  skip: () =>
    heldButton(
      { class: "button" },
      () => press(null, true),
      () => press(null, false),
      t("command.skip"),
    ),
  lobby: () => order("lobby", "lobby"),
  challenge: () => order("challenge", "challenge"),
  mistake: () => order("mistake", "mistake"),
  "no-mistake": () => order("no-mistake", "mistake"),
  abandon: () => careful("abandon", "lobby"),
  finish: () => careful("finish", "lobby"),
  winner: () => button(t("command.winner"), askWhoWon),
  "end-evening": () => careful("end-evening", "end-evening"),
  "new-evening": () => order("new-evening", "lobby", MAIN),
  pair: () => button(t("pairing.ask"), askToPair),
};

// During play each control has a place of its own, which it keeps while it cannot be used.
function controls(scene) {
  if (scene.lesson) return { ...(state.virtual && { skip: true }), "end-lesson": true };
  const mark = scene.marked ? "no-mistake" : "mistake";
  return scene.real_cards
    ? { pause: true, winner: true, [mark]: scene.may_mark }
    : { pause: true, challenge: scene.may_challenge };
}

export function renderControls({ scene }) {
  const usable = mayAct() && inPlay() ? controls(scene) : {};
  const names = Object.keys(usable);
  refill(byId("controls"), names, () => names.map(kept));
  for (const name of names) kept(name).disabled = !usable[name];
}

function offered(scene, score) {
  if (inPlay()) return [];
  if (!state.control) return ["pair"];
  if (scene.finale) return ["new-evening"];
  if (scene.phase === "paused") {
    const resume = scene.may_resume && "resume";
    if (!scene.may_finish) return [resume, "abandon"];
    return scene.real_cards ? [resume, "winner", "abandon"] : [resume, "finish"];
  }
  const end = score && "end-evening";
  if (scene.phase === "lobby") return ["deal", scene.may_teach && "lesson", end];
  return [scene.may_deal && "rematch", "lobby", end, scene.may_challenge && "challenge"];
}

export function renderCommands({ scene, score, offline }) {
  const names = offline ? [] : offered(scene, score).filter(Boolean);
  // Deal keeps its place while the caption says what it is waiting for.
  const make = (name) => (name === "deal" ? kept(name) : BUTTONS[name]());
  const buttons = () => names.map(make);
  kept("deal").disabled = !scene.may_deal;
  refill(
    byId("commands"),
    names,
    () => names.length > 0 && el("div", { class: "buttons" }, buttons()),
  );
}

// The same element each time, so that a click on Pause survives a change beside it.
const made = {};
const kept = (name) => (made[name] ??= BUTTONS[name]());

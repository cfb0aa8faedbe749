// The bar with this seat's name and cards, and the few things that its player may ask for.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { command, send } from "../common/link.js";
import { languageSwitch } from "../common/words.js";
import { soundOn, toggleSound } from "../game/audio.js";
import { closeDialog, confirmThen, openDialog } from "../game/dialog.js";
import { icon } from "../game/icons.js";
import { nameField } from "../game/names.js";
import { inPlay, sitterName, state, stillIn } from "../game/state.js";
import { catalogs, t } from "../game/words.js";
import { hasPhoto, openPhoto } from "./finish.js";
import { me } from "./me.js";

const ask = (action, fields) => () => {
  closeDialog();
  send(action, { seat: state.seat, ...fields });
};

const button = (key, onclick, main = false) =>
  el("button", { class: main ? "button main" : "button", onclick }, t(`phone.${key}`));

function order(label, name, main = false) {
  const onclick = () => {
    closeDialog();
    command(name);
  };
  return el("button", { class: main ? "button main" : "button", onclick }, t(`command.${label}`));
}

const gameIsOn = () => !["lobby", "result"].includes(state.scene.phase);

function giveUp() {
  confirmThen(t("phone.leave"), t("phone.leave-warning"), () => send("leave-seat"));
}

function openMenu() {
  const dealtIn = gameIsOn() && me().joined && !me().left;
  const sound = el("input", { type: "checkbox", checked: soundOn(), onchange: toggleSound });
  openDialog(t("seat.unnamed", { seat: state.seat }), [
    !dealtIn && nameField(state.seat, t("join.name"), "stack"),
    el("label", { class: "row" }, el("span", {}, t("phone.sound")), sound),
    inPlay() && !state.scene.lesson && order("pause", "pause"),
    state.scene.lesson && order("end-lesson", "lobby"),
    state.scene.may_teach && order("lesson", "lesson"),
    dealtIn && state.scene.real_cards && !me().left && button("won", ask("winner")),
    hasPhoto() &&
      el("button", { class: "button", onclick: openPhoto }, catalogs.records.photo_finish),
    state.scene.may_challenge && order("challenge", "challenge"),
    state.scene.may_mark &&
      dealtIn &&
      order(state.scene.marked ? "no-mistake" : "mistake", "mistake"),
    dealtIn && stillIn(me()) && !state.scene.lesson && button("sit-out", ask("step-away")),
    !dealtIn && me().next_deal && button("skip", ask("sit", { who: "nobody" })),
    !(dealtIn && stillIn(me())) && records(),
    button("leave", giveUp),
  ]);
}

const menu = el("button", { class: "tool", onclick: openMenu });
const summary = el("div");

export function renderBar({ scene, seat }) {
  const { joined, draw, place, left } = me();
  const counted = gameIsOn() && joined && !left && !scene.real_cards && place == null;
  const parts = [
    counted && t("phone.cards", { count: draw }),
    gameIsOn() && place != null && t(`place.${place}`),
    gameIsOn() && scene.pot > 0 && t("totem.pot", { count: scene.pot }),
  ].filter(Boolean);
  document.body.style.setProperty("--me", seatColor(seat));
  refill(menu, true, () => [icon("settings"), el("span", {}, t("phone.menu"))]);
  refill(summary, [sitterName(seat), parts], () => [
    el("bdi", {}, sitterName(seat)),
    parts.map((part) => el("span", {}, part)),
  ]);
  refill(byId("bar"), true, () => [summary, languageSwitch(), menu]);
}

function careful(label, name) {
  const words = t(`command.${label}`);
  const onclick = () => confirmThen(words, t(`command.${label}-warning`), () => command(name));
  return el("button", { class: "button small", onclick }, words);
}

const records = () => el("a", { class: "button small", href: "/records" }, t("tools.records"));

const BUTTONS = {
  back: () => button("back", ask("break", { away: false }), true),
  join: () => button("join", ask("sit", { who: "person" }), true),
  ready: () => button("ready", ask("ready"), true),
  again: () => button("again", ask("ready"), true),
  unready: () => button("unready", ask("ready", { ready: false })),
  deal: () => button("deal-now", () => command("deal")),
  resume: () => order("resume", "resume", true),
  without: () => button("without", () => command("resume")),
  finish: () => careful("finish", "lobby"),
  abandon: () => careful("abandon", "lobby"),
  "end-evening": () => careful("end-evening", "end-evening"),
  records,
};

function offered({ scene, score }) {
  const { may_come_back, next_deal, joined, left, next_bot, ready } = me();
  const join = (!next_deal || next_bot) && (!gameIsOn() || !joined || left) && "join";
  if (scene.phase === "paused") {
    const resume = scene.pause_reason === "phone" ? "without" : "resume";
    const end = scene.may_finish && !scene.real_cards ? "finish" : "abandon";
    return [may_come_back && "back", join, scene.may_resume && resume, end];
  }
  if (gameIsOn()) return [may_come_back && "back", join];
  const say = ready ? "unready" : scene.phase === "result" ? "again" : "ready";
  return [
    join || say,
    ready && scene.may_deal && "deal",
    score && !scene.finale && "end-evening",
    score && "records",
  ];
}

export function renderCommands({ offline }) {
  const names = offline ? [] : offered(state).filter(Boolean);
  refill(byId("commands"), names, () => names.map((name) => BUTTONS[name]()));
}

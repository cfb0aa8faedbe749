// The bar with this seat's name and cards, and the few things that its player may ask for.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { command, send } from "../common/link.js";
import { languageSwitch } from "../common/words.js";
import { soundOn, toggleSound } from "../game/audio.js";
import { closeDialog, confirmThen, openDialog } from "../game/dialog.js";
import { icon } from "../game/icons.js";
import { nameOf, state, stillIn } from "../game/state.js";
import { t } from "../game/words.js";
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

function nameField() {
  const onchange = ({ target }) => send("player", { seat: state.seat, name: target.value });
  const input = el("input", { type: "text", maxlength: 24, value: me().name, onchange });
  return el("label", { class: "stack" }, t("join.name"), input);
}

function openMenu() {
  const dealtIn = gameIsOn() && me().joined;
  const sound = el("input", { type: "checkbox", checked: soundOn(), onchange: toggleSound });
  openDialog(t("seat.unnamed", { seat: state.seat }), [
    !dealtIn && nameField(),
    el("label", { class: "row" }, el("span", {}, t("phone.sound")), sound),
    state.scene.may_challenge && order("challenge", "challenge"),
    state.scene.may_mark &&
      dealtIn &&
      order(state.scene.marked ? "no-mistake" : "mistake", "mistake"),
    dealtIn && stillIn(me()) && !state.scene.lesson && button("sit-out", ask("step-away")),
    !dealtIn && me().next_deal && button("skip", ask("sit", { who: "nobody" })),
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
  refill(summary, [nameOf(seat), parts], () => [
    el("bdi", {}, nameOf(seat)),
    parts.map((part) => el("span", {}, part)),
  ]);
  refill(byId("bar"), true, () => [summary, languageSwitch(), menu]);
}

export function renderCommands({ offline }) {
  const { may_come_back, next_deal, joined, left, bot } = me();
  const back = !offline && may_come_back;
  const join = !offline && (!next_deal || bot) && (!gameIsOn() || !joined || left);
  refill(byId("commands"), [back, join], () => [
    back && button("back", ask("break", { away: false }), true),
    join && button("join", ask("sit", { who: "person" }), true),
  ]);
}

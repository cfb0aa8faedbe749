// One game, call by call.

import { el, seatColor } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { showPhoto } from "../common/photo.js";
import { ask } from "./api.js";
import { deleteButton, moveButton } from "./changes.js";
import { gameLength, gameTitle } from "./games.js";
import { heading, longDay, minutes, note, playerLink, playerName, timeOfDay } from "./parts.js";
import { address, here, stayAt } from "./place.js";
import { say, words } from "./words.js";

const SIDE = 8;
const COLOR_BLIND = "records-color-blind";

let onArrow = (_by) => {};
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const sliding = document.activeElement.matches("[type=range]");
  if (by && !event.altKey && !event.metaKey && !sliding) onArrow(by);
});

export function oneGame({ refresh, control }, name) {
  const path = `/api/games/${encodeURIComponent(name)}`;
  return {
    load: () => ask(path, { color_blind: Boolean(recall(COLOR_BLIND)) }),
    draw(game) {
      const { listed } = game;
      const link = { class: "button", href: `${path}/recording`, download: "" };
      const actions = [
        control && moveButton(listed, refresh),
        control && deleteButton(listed, refresh),
        !listed.pruned && !listed.on && el("a", link, words.download),
      ];
      const date = listed.date && [longDay(listed.date), timeOfDay(listed.date)];
      return [
        heading(gameTitle(listed), actions),
        note([...date, gameLength(listed)].join(" · ")),
        places(game),
        game.steps.length
          ? callByCall(game, name, refresh)
          : el("p", { class: "empty" }, listed.pruned ? words.pruned_note : words.no_calls),
      ];
    },
  };
}

function callByCall(game, name, refresh) {
  let call = Number(here().parts[1]) || 1;
  const colorBlind = el("input", { type: "checkbox", id: "color-blind" });
  colorBlind.checked = Boolean(recall(COLOR_BLIND));
  const total = game.steps.length;
  const previous = el("button", { class: "button", type: "button" }, words.previous);
  const next = el("button", { class: "button", type: "button" }, words.next);
  const slider = el("input", { type: "range", min: 1, max: total, "aria-label": words.call });
  const position = el("span", { class: "position" });
  const told = el("div", { class: "told", "aria-live": "polite" });
  const table = el("div");
  const photo = el("section", { class: "finish" });
  const stepper = el("nav", { class: "stepper" }, previous, el("div", {}, position, slider), next);

  function draw(number) {
    call = Math.min(total, Math.max(1, number));
    const step = game.steps[call - 1];
    slider.value = String(call);
    previous.disabled = call === 1;
    next.disabled = call === total;
    position.textContent = `${say("call_of", { number: call, total })} · ${minutes(step.seconds)}`;
    told.replaceChildren(el("h2", {}, step.text));
    if (step.corrected)
      told.append(el("p", { class: "note" }, words[`corrected_${step.corrected}`]));
    if (!game.real_cards) table.replaceChildren(...tableAsItStood(step, game));
    showPhoto(photo, step.photo, words);
  }
  function go(number) {
    draw(number);
    stayAt(address("game", name, call));
  }
  previous.addEventListener("click", () => go(call - 1));
  next.addEventListener("click", () => go(call + 1));
  slider.addEventListener("input", () => draw(Number(slider.value)));
  slider.addEventListener("change", () => go(Number(slider.value)));
  onArrow = (by) => stepper.isConnected && go(call + by);
  colorBlind.addEventListener("change", () => {
    remember(COLOR_BLIND, colorBlind.checked);
    refresh();
  });
  draw(call);

  const option =
    !game.real_cards && el("label", { class: "note" }, colorBlind, ` ${words.color_blind}`);
  const step = el("div", { class: "step" }, el("section", {}, told, table, option), photo);
  return [stepper, step];
}

function places(game) {
  const ranked = [...game.players].sort((a, b) => (a.place ?? 99) - (b.place ?? 99));
  const entries = ranked.map((player) => {
    const place = player.place && el("b", { title: say("place", player) }, player.place);
    return el("li", { "--seat": seatColor(player.seat) }, place || null, playerLink(player));
  });
  return el("ul", { class: "places" }, entries);
}

function tableAsItStood(step, game) {
  const seats = step.piles.map((piles, n) => {
    const named = piles.seat === step.seat;
    const penalised = step.kind === "mistake" || step.kind === "knock-over";
    return el(
      "li",
      { class: named ? (penalised ? "penalised" : "won") : null, "--seat": seatColor(piles.seat) },
      playerName(game.players[n]),
      card(game.faces[piles.top], game.cards[piles.top] ?? words.no_card),
      el("small", {}, say("to_draw", { count: piles.draw })),
      el("small", {}, say("face_up", { count: piles.face_up })),
      piles.takes > 0 && el("b", { class: "takes" }, say("takes", { count: piles.takes })),
    );
  });
  return [
    el("ul", { class: "seats" }, seats),
    el("p", { class: "pot" }, say("pot", { count: step.pot })),
  ];
}

function card(face, label) {
  const canvas = el("canvas", { width: SIDE, height: SIDE, role: "img", "aria-label": label });
  const context = canvas.getContext("2d");
  face?.match(/.{6}/g).forEach((color, pixel) => {
    context.fillStyle = `#${color}`;
    context.fillRect(pixel % SIDE, Math.floor(pixel / SIDE), 1, 1);
  });
  return canvas;
}

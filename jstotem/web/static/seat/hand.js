// Turns touches and keys into flips, and into grabs when the screen stands in for the totem.

import { byId, el, refill, setText } from "../common/dom.js";
import { on, send } from "../common/link.js";
import { playFor, stamp } from "../common/timing.js";
import { dialogIsOpen } from "../game/dialog.js";
import { FINGERS, LINGER_MS, RINGS } from "../game/hands.js";
import { state } from "../game/state.js";
import { t } from "../game/words.js";
import { inGame, me } from "./me.js";

const KEY_GRIP = [2, 3, 4, 5];
const GESTURE_MS = 300;
const fingers = new Map(); // the ring under each, by its pointer
let grip = [];
let landedAt = 0;
let opening;

// A flip or a claim acts as the button goes down. Held any longer, it could come to mean something else.
function flip(event) {
  const { prompt } = state.scene;
  if (!inGame() || (prompt && (prompt.kind !== "who" || prompt.challenge))) return;
  for (const down of [true, false]) send("press", { seat: state.seat, down, at: stamp(event) });
}

function hold(rings, event = null) {
  clearTimeout(opening);
  if (String(rings) === String(grip)) return;
  if (!grip.length) landedAt = event.timeStamp;
  grip = rings;
  send("grip", { seat: state.seat, rings, at: stamp(event) });
  drawTotem();
}

// A screen is tapped faster than a hand opens, and the referee would take that for a brush.
function letGo() {
  const until = landedAt + state.scene.rules.hold_ms + LINGER_MS;
  clearTimeout(opening);
  opening = setTimeout(() => hold([]), until - performance.now());
}

// In the lobby too, so that a new player can try it.
const mayGrab = () => state.virtual_totem && (inGame() || (me() && state.scene.phase === "lobby"));

/** Each finger covers a ring, upwards from the one under the lowest. */
function land(event) {
  const { bottom, height } = byId("stage").getBoundingClientRect();
  fingers.set(event.pointerId, Math.floor(((bottom - event.clientY) / height) * RINGS));
  const count = Math.min(fingers.size, FINGERS);
  const lowest = Math.max(0, Math.min(...fingers.values(), RINGS - count));
  const rings = Array.from({ length: count }, (_, finger) => lowest + finger);
  hold(count < grip.length ? grip : rings, event);
}

function onPointerDown(event) {
  if (event.button || event.target.closest("dialog, #bar, #side")) return;
  const onStage = event.target.closest("#stage");
  // Once a hand is down, a finger that falls beside the stage is part of it.
  if (mayGrab() && (onStage || fingers.size)) land(event);
  else if (!state.virtual_totem || event.target.closest("#flip")) flip(event);
}

function onPointerUp({ pointerId }) {
  if (fingers.delete(pointerId) && !fingers.size) letGo();
}

// OnePlus and Xiaomi phones keep a third finger for their screenshot gesture. The page never hears
// of it, only that the first two are cancelled.
function onPointerCancel(event) {
  if (fingers.size === 2 && grip.length === 2 && event.timeStamp - landedAt < GESTURE_MS) {
    const lowest = Math.min(grip[0], RINGS - 3);
    hold([lowest, lowest + 1, lowest + 2], event);
  }
  onPointerUp(event);
}

function onKeyDown(event) {
  if (event.repeat || !inGame() || dialogIsOpen() || event.target.closest("#side")) return;
  if (event.code === "KeyF") flip(event);
  if (event.code === "Space" && mayGrab()) {
    event.preventDefault();
    hold(KEY_GRIP, event);
    letGo();
  }
}

// A phone's own gesture can take the focus too, which must not make a brush of the grab.
function loseFingers() {
  fingers.clear();
  if (grip.length) letGo();
}

function releaseAll() {
  fingers.clear();
  hold([]);
}

function drawTotem() {
  refill(byId("totem"), grip, () =>
    Array.from({ length: RINGS }, (_, ring) => el("i", { class: grip.includes(ring) && "held" })),
  );
  byId("stage").classList.toggle("held", grip.length > 0);
}

export function renderHand({ scene, to_flip, seat, offline }) {
  setText(byId("flip"), t("pad.flip"));
  document.body.classList.toggle("turn", to_flip === seat && !offline);
  document.body.classList.toggle("refused", scene.refused?.seat === seat);
  drawTotem();
}

export function listenToHand() {
  // Also out of play, so that the table knows whether this phone is there.
  playFor(() => (me() && (inGame() || state.scene.phase !== "play") ? [state.seat] : []));
  addEventListener("pointerdown", onPointerDown);
  addEventListener("pointerup", onPointerUp);
  addEventListener("pointercancel", onPointerCancel);
  addEventListener("keydown", onKeyDown);
  addEventListener("blur", loseFingers);
  on("closed", releaseAll);
  // From a keyboard or a screen reader.
  byId("flip").addEventListener(
    "click",
    (event) => event.detail || event.pointerType || flip(event),
  );
  // Safari zooms on two fingers whatever the style sheet says, and a long touch opens a menu.
  for (const type of ["touchstart", "contextmenu"]) {
    byId("stage").addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}

// Sends a player's presses and grabs to the virtual table, and keeps each player's chosen grip.

import { send } from "../common/link.js";
import { recall, remember } from "../common/memory.js";
import { stamp } from "../common/timing.js";
import { state, update } from "./state.js";

export const RINGS = 10;
export const FINGERS = 5;
// A key is tapped faster than a hand opens, and the referee would take that for a brush.
export const LINGER_MS = 250;

const grips = recall("grips") ?? {};
const pressed = new Set();
const holding = new Map(); // by seat: when the hand landed, and the timer that will open it

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const gripOf = (seat) => grips[seat] ?? { fingers: 4, lowest: 2 };

export function setGrip(seat, changes) {
  const grip = { ...gripOf(seat), ...changes };
  const fingers = clamp(grip.fingers, 1, FINGERS);
  grips[seat] = { fingers, lowest: clamp(grip.lowest, 0, RINGS - fingers) };
  remember("grips", grips);
  if (holding.has(seat) && !holding.get(seat).timer) grab(seat);
  update();
}

// Seat null is the table button.
export function press(seat, down, event) {
  if (pressed.has(seat) === down) return;
  if (down) pressed.add(seat);
  else pressed.delete(seat);
  send("press", { seat, down, at: stamp(event) });
}

// `middle` is the ring to center the hand on, in place of the seat's chosen height.
export function grab(seat, event, middle) {
  const { fingers, lowest } = gripOf(seat);
  const from =
    middle == null ? lowest : clamp(Math.round(middle - (fingers - 1) / 2), 0, RINGS - fingers);
  clearTimeout(holding.get(seat)?.timer);
  holding.set(seat, { since: performance.now() });
  const rings = Array.from({ length: fingers }, (_, finger) => from + finger);
  send("grip", { seat, rings, at: stamp(event) });
}

function forget(seat) {
  clearTimeout(holding.get(seat)?.timer);
  holding.delete(seat);
}

function open(seat) {
  forget(seat);
  send("grip", { seat, rings: [], at: stamp() });
}

export function letGo(seat) {
  const hand = holding.get(seat);
  if (!hand || hand.timer) return;
  const until = hand.since + state.scene.rules.hold_ms + LINGER_MS;
  hand.timer = setTimeout(open, until - performance.now(), seat);
}

export function knock(seat, event) {
  forget(seat);
  send("knock", { seat, at: stamp(event) });
}

export function releaseAll() {
  for (const seat of pressed) press(seat, false);
  for (const seat of holding.keys()) open(seat);
}

// The key-up that follows would go to another window.
addEventListener("blur", () => {
  for (const seat of pressed) press(seat, false);
  for (const seat of holding.keys()) letGo(seat); // a phone's own gesture must not make it a brush
});
document.addEventListener("visibilitychange", releaseAll);

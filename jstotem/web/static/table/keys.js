// The keyboard. Keys go by position, so that a player's keys stay together on any layout.

import { el } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { dialogIsOpen } from "../game/dialog.js";
import { FINGERS, grab, gripOf, knock, letGo, press, RINGS, setGrip } from "../game/hands.js";
import { hasHands, inPlay, people, state, update } from "../game/state.js";
import { t } from "../game/words.js";
import { announceGrip } from "./grip-sign.js";

const ALONE = { flip: "KeyF", grab: "Space", knock: "KeyK" };
const ARROWS = {
  ArrowLeft: { fingers: -1, lowest: 0 },
  ArrowRight: { fingers: 1, lowest: 0 },
  ArrowUp: { fingers: 0, lowest: 1 },
  ArrowDown: { fingers: 0, lowest: -1 },
};
// Friends get a column each, the first few far apart.
const COLUMNS = [
  ["Digit1", "KeyQ", "KeyA", "KeyZ"],
  ["Digit9", "KeyO", "KeyL", "Period"],
  ["Digit5", "KeyT", "KeyG", "KeyB"],
  ["Digit3", "KeyE", "KeyD", "KeyC"],
  ["Digit7", "KeyU", "KeyJ", "KeyM"],
  ["Digit2", "KeyW", "KeyS", "KeyX"],
  ["Digit8", "KeyI", "KeyK", "Comma"],
  ["Digit4", "KeyR", "KeyF", "KeyV"],
].map(([knock, flip, grab, grip]) => ({ knock, flip, grab, grip }));
export const TABLE_KEY = "Digit0";

let layout = new Map([
  ["Period", "."],
  ["Comma", ","],
]);
const releases = new Map();
let pointing = false; // a control that was clicked, not tabbed to, does not keep Enter or Space

// A seat keeps its column whoever comes or goes, and after a reload.
const columnOf = recall("columns") ?? {};
let shared = false;

export function assignKeys({ scene }) {
  const seats = people().map(({ seat }) => seat);
  shared = seats.length > 1 || (shared && scene.phase !== "lobby");
  const holder = (column) => seats.find((seat) => columnOf[seat] === column);
  for (const seat of seats.filter((seat) => !COLUMNS[columnOf[seat]])) {
    const free = COLUMNS.findIndex((_, column) => holder(column) === undefined);
    for (const absent in columnOf) if (columnOf[absent] === free) delete columnOf[absent];
    columnOf[seat] = free;
    remember("columns", columnOf);
  }
}

export const keysOf = (seat) => (shared ? COLUMNS[columnOf[seat]] : ALONE);

export function keyName(code) {
  if (["Space", "Enter", "Escape"].includes(code)) return t(`key.${code.toLowerCase()}`);
  return code.startsWith("Digit") ? code.at(-1) : (layout.get(code) ?? code.at(-1)).toUpperCase();
}

export const keyCap = (code) => el("kbd", { "aria-hidden": "true" }, keyName(code));

function changeGrip(seat, changes) {
  setGrip(seat, changes);
  announceGrip(seat);
}

function nextGrip(seat, higher) {
  const { fingers, lowest } = gripOf(seat);
  if (higher) changeGrip(seat, { lowest: (lowest + 1) % (RINGS - fingers + 1) });
  else changeGrip(seat, { fingers: (fingers % FINGERS) + 1 });
}

// What a key does as it goes down and as it comes up.
function meaning({ code, shiftKey }) {
  const button = (seat) => [true, false].map((down) => (event) => press(seat, down, event));
  if (code === TABLE_KEY && hasHands()) return button(null);
  for (const { seat } of people()) {
    const keys = keysOf(seat);
    // In the lobby this button leaves the table, which nobody trying out their keys means to do.
    if (code === keys.flip)
      return state.scene.phase === "lobby" && !state.scene.menu ? null : button(seat);
    if (!state.virtual_totem) continue;
    if (code === keys.grab) return [(event) => grab(seat, event), () => letGo(seat)];
    if (code === keys.knock) return [(event) => knock(seat, event)];
    if (code === keys.grip) return [() => nextGrip(seat, shiftKey)];
    if (keys === ALONE && code in ARROWS) {
      const [{ fingers, lowest }, by] = [gripOf(seat), ARROWS[code]];
      return [
        () => changeGrip(seat, { fingers: fingers + by.fingers, lowest: lowest + by.lowest }),
      ];
    }
  }
  return null;
}

function belongsToControl({ target, code }) {
  if (target.matches("input[type=number], input[type=text]")) return true;
  if (pointing || !target.matches("a, button, input, select, summary")) return false;
  if (code.endsWith("Enter")) return true;
  return (code === "Space" || code in ARROWS) && (!inPlay() || Boolean(state.scene.prompt));
}

function onKeyDown(event) {
  if (event.key === "Tab") pointing = false;
  if (!state.scene || dialogIsOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (belongsToControl(event)) return;
  const shortcut = [...document.querySelectorAll("button")].find(
    (button) =>
      !button.disabled && button.getAttribute("aria-keyshortcuts")?.split(" ").includes(event.key),
  );
  const [down, up] = shortcut ? [() => shortcut.click()] : (meaning(event) ?? []);
  if (!down) return;
  event.preventDefault();
  if (event.repeat) return;
  releases.set(event.code, up);
  down(event);
}

function onKeyUp(event) {
  if (!releases.has(event.code)) return;
  event.preventDefault();
  releases.get(event.code)?.(event);
  releases.delete(event.code);
}

export async function listenToKeys() {
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("pointerdown", () => (pointing = true));
  // @ts-expect-error: only Chromium has navigator.keyboard
  layout = (await navigator.keyboard?.getLayoutMap().catch(() => null)) ?? layout;
  update();
}

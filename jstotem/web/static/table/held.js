// Buttons that report both press and release, and work under several fingers at once.

import { el } from "../common/dom.js";

const TAP_MS = 100;
const releases = new Map();

// Heard at the window, since the control may be gone by the time its finger lifts.
function lift(event) {
  releases.get(event.pointerId)?.(event);
  releases.delete(event.pointerId);
}
addEventListener("pointerup", lift);
addEventListener("pointercancel", lift);

export const onRelease = ({ pointerId }, release) => releases.set(pointerId, release);

export function heldButton(props, down, up, ...children) {
  const onpointerdown = (event) => {
    if (event.button || event.currentTarget.disabled) return;
    event.preventDefault();
    onRelease(event, up);
    down(event);
  };
  const onclick = (event) => {
    if (event.detail || event.pointerType) return; // not from a keyboard or a screen reader
    down(event);
    setTimeout(up, TAP_MS);
  };
  const oncontextmenu = (event) => event.preventDefault();
  return el("button", { ...props, onpointerdown, onclick, oncontextmenu }, children);
}

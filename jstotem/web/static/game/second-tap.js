// Ignores the second tap of a double tap if another button has replaced the one first tapped.

const QUICK_MS = 700;
const NEAR_PX = 48;
const CONTROLS = "button, a, summary, label, #totem";

let last = { control: null, at: -Infinity, x: 0, y: 0 };
let stray = false;
let mouse = false;

function onPointerDown({ target, pointerType, timeStamp: at, clientX: x, clientY: y }) {
  const control = target.closest(CONTROLS);
  const again = at - last.at < QUICK_MS && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
  mouse = pointerType === "mouse";
  stray = again && last.control !== null && control !== last.control;
  // However long the drumming goes on, it is meant for the control on which it began.
  last = { control: stray ? last.control : control, at, x, y };
}

function onClick(event) {
  // A mouse counts its own double clicks, and a keyboard's click has no count.
  if (!stray || event.detail < (mouse ? 2 : 1) || !event.target.closest(CONTROLS)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreSecondTaps() {
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

// Shows how each person will grip the totem.

import { byId, el, fill, seatColor, svg } from "../common/dom.js";
import { gripOf, RINGS } from "../game/hands.js";
import { nameOf } from "../game/state.js";
import { t } from "../game/words.js";

const SIGN_MS = 2500;
let signTimer;

/** The totem in small, with the hand where it will land and its count of fingers. */
export const gauge = ({ fingers, lowest }) =>
  svg(
    "svg",
    { viewBox: `0 0 12 ${RINGS}`, "aria-hidden": "true" },
    svg("rect", { class: "post", x: 1, width: 2, height: RINGS }),
    svg("rect", { y: RINGS - lowest - fingers, width: 4, height: fingers, rx: 0.5 }),
    svg("text", { x: 8.5, y: RINGS / 2 }, fingers),
  );

/** A key can change a grip by accident, so each change is shown for a moment. */
export function announceGrip(seat) {
  const sign = byId("grip-sign");
  const grip = gripOf(seat);
  sign.style.setProperty("--seat", seatColor(seat));
  fill(
    sign,
    el("span", { class: "gauge" }, gauge(grip)),
    t("grip.now", { name: nameOf(seat), ...grip }),
  );
  clearTimeout(signTimer);
  signTimer = setTimeout(() => fill(sign), SIGN_MS);
}

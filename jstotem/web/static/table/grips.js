// Lets each person choose how they grip, and knock the totem over.

import { byId, el, refill, seatColor, setText } from "../common/dom.js";
import { FINGERS, gripOf, knock, press, RINGS, setGrip } from "../game/hands.js";
import { hasHands, nameOf, people, state } from "../game/state.js";
import { t } from "../game/words.js";
import { heldButton } from "./held.js";
import { keyCap, keyName, keysOf, TABLE_KEY } from "./keys.js";

let open = false;

function slider(seat, part, min, max, keys) {
  const oninput = ({ target }) => setGrip(seat, { [part]: target.valueAsNumber });
  return el(
    "label",
    { class: "row" },
    el("span", {}, t(`grip.${part}`), " ", el("kbd", { "aria-hidden": "true" }, keys)),
    el("input", { type: "range", name: part, min, max, oninput }),
    el("output", { "aria-hidden": "true" }),
  );
}

function card({ seat }) {
  const keys = keysOf(seat);
  const grip = keys.grip && keyName(keys.grip);
  return el(
    "fieldset",
    { class: "grip", "data-seat": seat, "--seat": seatColor(seat) },
    el("legend", {}, el("bdi", {}, nameOf(seat))),
    slider(seat, "fingers", 1, FINGERS, grip ?? "← →"),
    slider(seat, "lowest", 0, RINGS - 1, grip ? t("key.shift", { key: grip }) : "↓ ↑"),
    el(
      "button",
      { class: "button small", onclick: () => knock(seat) },
      t("grip.knock"),
      keyCap(keys.knock),
    ),
  );
}

function drawer() {
  const button = [() => press(null, true), () => press(null, false)];
  return el(
    "details",
    { class: "card", open, ontoggle: ({ target }) => (open = target.open) },
    el("summary", {}, t("grip.title")),
    el("p", { class: "note" }, t("grip.why")),
    people().map(card),
    heldButton({ class: "button small" }, ...button, t("grip.table-button"), keyCap(TABLE_KEY)),
  );
}

export function renderGrips() {
  const key = people().map(({ seat }) => [seat, nameOf(seat), keyName(keysOf(seat).flip)]);
  const shown = hasHands() && state.virtual_totem;
  refill(byId("grips"), [shown, key], () => shown && drawer());
  for (const input of byId("grips").querySelectorAll("input")) {
    const value = gripOf(Number(input.closest("fieldset").dataset.seat))[input.name];
    input.value = value;
    setText(input.nextElementSibling, value);
  }
}

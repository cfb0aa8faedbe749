// Each person's flip and grab buttons: on the table's rim, or under it on a narrow screen.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { grab, gripOf, letGo, press } from "../game/hands.js";
import { icon } from "../game/icons.js";
import { nameOf, people, state, update } from "../game/state.js";
import { t } from "../game/words.js";
import { gauge } from "./grip-sign.js";
import { heldButton } from "./held.js";
import { keyCap, keyName, keysOf } from "./keys.js";
import { angleOf, crowd, towards } from "./places.js";

// Radians either side of a seat, and how much more at the sides, since a seat is taller than wide.
const SPREAD = { few: [0.46, 0.13], some: [0.32, 0.05], many: [0.2, 0] };
const narrow = matchMedia("(max-width: 600px), (max-height: 500px)");
narrow.addEventListener("change", () => update());

// The styles size a label by its length.
const letters = (kind) => t(`pad.${kind}`).length;

function pad(kind, seat, offset, down, up) {
  const angle = angleOf(seat);
  // Flip is on the left or on top, whichever way the seat faces.
  const way = Math.sin(angle) - Math.cos(angle) / 100 > 0 ? 1 : -1;
  const props = {
    class: `pad ${kind}`,
    "aria-label": t(`pad.${kind}-label`, { name: nameOf(seat), key: keyName(keysOf(seat)[kind]) }),
    ...towards(angle + way * offset),
  };
  const words = el("span", { class: "label", "--letters": letters(kind) }, t(`pad.${kind}`));
  const face = kind === "grab" ? el("span", { class: "gauge" }) : icon(kind);
  return heldButton(props, down, up, face, words, keyCap(keysOf(seat)[kind]));
}

// The dock outstays the winning grab, so that a hand still on its way hits nothing else.
const LINGER_MS = 2000;
let lingering = false;
let lingerTimer;

function docked({ phase }) {
  if (phase === "result") {
    lingerTimer ??= setTimeout(() => {
      lingering = false;
      update();
    }, LINGER_MS);
  } else {
    clearTimeout(lingerTimer);
    lingerTimer = null;
    lingering = phase !== "lobby";
  }
  return lingering;
}

function pair({ seat }) {
  const [least, more] = SPREAD[crowd()];
  const spread = least + more * Math.abs(Math.cos(angleOf(seat)));
  const both = letters("flip") + letters("grab");
  return el(
    "div",
    { class: "pads", "data-seat": seat, "--seat": seatColor(seat), "--both-letters": both },
    el("bdi", { class: "whose" }, nameOf(seat)),
    pad(
      "flip",
      seat,
      spread,
      (event) => press(seat, true, event),
      (event) => press(seat, false, event),
    ),
    state.virtual_totem &&
      pad(
        "grab",
        seat,
        -spread,
        (event) => grab(seat, event),
        () => letGo(seat),
      ),
  );
}

export function renderPads({ scene }) {
  const lobby = scene.phase === "lobby";
  const seats = docked(scene) || !narrow.matches ? people() : [];
  const [used, unused] = narrow.matches ? ["dock", "rim"] : ["rim", "dock"];
  const key = seats.map(({ seat }) => [
    seat,
    nameOf(seat),
    angleOf(seat),
    keyName(keysOf(seat).flip),
  ]);
  refill(byId(unused), [], () => []);
  refill(byId(used), key.length ? [key, crowd(), state.virtual_totem] : [], () => seats.map(pair));
  byId("dock").dataset.people = seats.length;
  byId("stage").classList.toggle("with-pads", !narrow.matches && seats.length > 0);
  for (const pads of byId(used).querySelectorAll("div")) {
    const seat = Number(pads.dataset.seat);
    const [flip, grab] = pads.querySelectorAll("button");
    flip.disabled = lobby && !scene.menu;
    flip.classList.toggle("ready", state.to_flip === seat);
    if (!grab) continue;
    refill(grab.firstElementChild, gripOf(seat), () => gauge(gripOf(seat)));
    grab.classList.toggle(
      "down",
      scene.hands.some((hand) => hand.seat === seat),
    );
  }
}

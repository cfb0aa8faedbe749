// The totem, the Pot under it, and each hand's fingers on its rings.

import { byId, fill, refill, seatColor, svg } from "../common/dom.js";
import { grab, letGo, RINGS } from "../game/hands.js";
import { nameOf, people, state } from "../game/state.js";
import { t } from "../game/words.js";
import { onRelease } from "./held.js";
import { angleOf } from "./places.js";

const PITCH = 1.85;
const LOWEST = 7.6;
const ringY = (ring) => LOWEST - ring * PITCH;

const arms = svg("g");
const pot = svg("g", { class: "pot" });
const potCount = svg("g", { class: "pot-count" });
const fingers = svg("g");
const stick = svg(
  "g",
  { class: "stick" },
  svg("path", {
    class: "wood",
    d: "M-3.1-10.4C-3.3-12-5-12.6-5-14.6h10c0 2-1.7 2.6-1.9 4.2V9c.2 1.6 2.3 2 2.3 4a5.4 1.4 0 0 1-10.8 0c0-2 2.1-2.4 2.3-4z",
  }),
  svg("ellipse", { class: "crown", cy: -14.6, rx: 5, ry: 1.3 }),
  svg("path", {
    class: "carving",
    d: "M-3.6-12.6l1.2 1.3 1.2-1.1 1.2 1.3 1.2-1.3 1.2 1.1 1.2-1.3M-4.2 12.5l1.4-1.4 1.4 1.8L0 11.3l1.4 1.6 1.4-1.8 1.4 1.4",
  }),
  Array.from({ length: RINGS }, (_, ring) =>
    svg("rect", {
      class: "band",
      x: -3.35,
      y: ringY(ring) - 0.62,
      width: 6.7,
      height: 1.24,
      rx: 0.5,
    }),
  ),
);

function shading(id, ...colors) {
  const offsets = [0, 0.32, 1];
  const stops = colors.map((color, at) =>
    svg("stop", { offset: offsets[at], "stop-color": color }),
  );
  return svg("linearGradient", { id }, stops);
}

// Someone playing alone can grab the totem itself, at the height where they touch it.
function touch(event) {
  if (!state.virtual_totem || people().length !== 1 || event.button) return;
  const [{ seat }] = people();
  const box = byId("totem").getBoundingClientRect();
  const y = ((event.clientY - box.top) / box.height) * 100 - 50;
  onRelease(event, () => letGo(seat));
  grab(seat, event, (LOWEST - y) / PITCH);
}

export function buildTotem() {
  const paints = svg(
    "defs",
    {},
    shading("wood", "#9a5a22", "#f0b968", "#7a4012"),
    shading("brass", "#b98a1c", "#fff3b8", "#8f6410"),
  );
  const shadow = svg("ellipse", { class: "shadow", cx: 1, cy: 13.6, rx: 7, ry: 1.9 });
  const reach = svg("circle", { class: "reach", r: 15, onpointerdown: touch });
  fill(byId("totem"), paints, arms, pot, shadow, stick, fingers, potCount, reach);
}

// Each hand comes from its seat's side; one straight above or below takes the emptier side.
function arrange(hands) {
  const taken = { "-1": 0, 1: 0 };
  const lean = ({ seat }) => Math.round(Math.cos(angleOf(seat) ?? Math.PI / 2) * 100);
  return [...hands]
    .sort((a, b) => Math.abs(lean(b)) - Math.abs(lean(a)))
    .map((hand) => {
      const side = Math.sign(lean(hand)) || (taken[1] <= taken[-1] ? 1 : -1);
      const depth = taken[side]++;
      const [top, bottom] = [ringY(Math.max(...hand.rings)), ringY(Math.min(...hand.rings))];
      return {
        ...hand,
        side,
        depth,
        top,
        bottom,
        x: side * (7 + depth * 4),
        y: (top + bottom) / 2,
      };
    });
}

function drawHand({ seat, rings, fingers: count, side, depth, top, bottom, x, y }) {
  const tip = side * (0.1 + depth * 1.2);
  const height = Math.max(bottom - top + 2.4, 4);
  return svg(
    "g",
    { class: "hand", "data-seat": seat, "--seat": seatColor(seat) },
    rings.map((ring) =>
      svg("rect", {
        class: "finger",
        x: Math.min(tip, x),
        y: ringY(ring) - 0.85,
        width: Math.abs(x - tip),
        height: 1.7,
        rx: 0.85,
      }),
    ),
    svg("rect", { x: x - 2.2, y: y - height / 2, width: 4.4, height, rx: 1.9 }),
    svg("text", { x, y }, count ?? ""),
  );
}

function drawArm({ seat, x, y }) {
  const angle = angleOf(seat);
  if (angle == null) return null;
  const d = `M${x} ${y}Q${x * 1.9} ${y} ${Math.cos(angle) * 28} ${Math.sin(angle) * 28}`;
  return svg("path", { class: "arm", d, "--seat": seatColor(seat) });
}

function describe({ hands, tilted, pot: cards }) {
  const held = hands.map(({ seat, fingers: count }) =>
    t(count == null ? "totem.held-uncounted" : "totem.held", {
      name: seat == null ? t("totem.someone") : nameOf(seat),
      count,
    }),
  );
  const words = [t(tilted ? "totem.fallen" : "totem.upright"), ...held];
  return [...words, cards ? t("totem.pot-label", { count: cards }) : ""].join(" ").trim();
}

export function renderTotem({ scene }) {
  const hands = arrange(scene.hands.filter(({ rings }) => rings.length));
  refill(fingers, hands, () => hands.map(drawHand));
  refill(arms, hands, () => hands.map(drawArm));
  refill(pot, scene.pot, () =>
    Array.from({ length: Math.min(scene.pot, 5) }, (_, card) =>
      svg("rect", {
        x: -6,
        y: -6,
        width: 12,
        height: 12,
        rx: 1.4,
        transform: `translate(0 11.5) scale(1 .5) rotate(${20 + card * 37})`,
      }),
    ),
  );
  refill(
    potCount,
    scene.pot,
    () =>
      scene.pot > 0 && [
        svg("rect", { x: -5.5, y: 13.4, width: 11, height: 3.8, rx: 1.9 }),
        svg("text", { y: 15.35 }, t("totem.pot", { count: scene.pot })),
      ],
  );
  stick.classList.toggle("fallen", scene.tilted);
  byId("totem").classList.toggle("touchable", state.virtual_totem && people().length === 1);
  byId("totem").setAttribute("aria-label", describe(scene));
}

// Each seat: its name, its panel and strip, and how many cards it holds.

import { cardFace } from "../common/cards.js";
import { byId, el, refill, seatColor, setText } from "../common/dom.js";
import { icon } from "../game/icons.js";
import { mayAct, nameOf, people, state } from "../game/state.js";
import { t } from "../game/words.js";
import { drawPanel, drawRing, drawStrip } from "./leds.js";
import { ledLook } from "./look.js";
import { angleOf, crowd, shownSeats, towards } from "./places.js";
import { editSeat } from "./seat-dialog.js";

const pods = new Map();
let picture = null;

function pod({ seat }, editable) {
  const parts = {
    name: el("bdi", { class: "name" }),
    panel: el("canvas", { class: "panel", width: 258, height: 258, role: "img" }),
    face: el("div", { class: "face" }),
    strip: el("canvas", { class: "strip", width: 258, height: 30, "aria-hidden": "true" }),
    count: el("span", { class: "count" }),
    mark: el("span", { class: "mark" }),
    edit: editable && el("button", { class: "edit", onclick: () => editSeat(seat) }, icon("plus")),
  };
  parts.root = el(
    "div",
    {
      class: "seat",
      role: "group",
      "data-seat": seat,
      "--seat": seatColor(seat),
      ...towards(angleOf(seat)),
    },
    el("div", { class: "plate" }, icon("bot"), parts.name, parts.count),
    el("div", { class: "case" }, parts.panel, parts.face, parts.strip, parts.mark),
    parts.edit,
  );
  pods.set(seat, parts);
  return parts.root;
}

const cardAt = (seat) => state.cards[seat] ?? t("card.none");

function markOf(seat, { phase, real_cards, finale }) {
  if (seat.ready) return t("seat.ready");
  if (finale) return "";
  if (seat.left) return t("seat.left");
  if (seat.place != null) return t(`place.${seat.place}`);
  if (seat.away) return t("seat.away");
  if (seat.bad_connection) return t("seat.bad-connection");
  if (seat.joined && !seat.bot && (seat.phone === "away" || (seat.phone && phase === "lobby"))) {
    return t(`guests.${seat.phone}`);
  }
  if (!seat.face_up && people().length === 1 && people()[0] === seat) return t("seat.you");
  if (phase === "lobby") return seat.joined && t(seat.bot ? "seat.bot" : "seat.person");
  if (seat.plate_empty && !state.virtual) return t("seat.plate");
  if (seat.stale) return t("seat.stale", { count: seat.face_up });
  return !real_cards && seat.face_up > 0 && t("seat.face-up", { count: seat.face_up });
}

// The card lies over its panel, which still shows the signs. Nothing moves as it turns.
function layCard({ seat, top, stale }, { options }) {
  const { root, face } = pods.get(seat);
  const asLeds = ledLook() && picture?.panels[0] !== "";
  const card = !asLeds && state.showing_cards.includes(seat) && top;
  const colorBlind = options.color_blind;
  refill(face, [card, colorBlind], () => card && cardFace(card, { colorBlind }));
  root.classList.toggle("stale", stale);
}

function dress(seat, scene) {
  const { root, name, panel, count, mark, edit } = pods.get(seat.seat);
  const who = nameOf(seat.seat);
  const counted = scene.phase !== "lobby" && !scene.real_cards && !seat.left;
  setText(name, who);
  // Once placed, a seat is counted as the standings count it.
  const cards = seat.place == null ? seat.draw : seat.draw + seat.face_up;
  setText(count, counted ? cards : "");
  setText(mark, markOf(seat, scene) || "");
  count.title = t(seat.place == null ? "seat.to-flip" : "seat.held");
  const label = seat.place == null ? "seat.label" : "seat.label-held";
  root.setAttribute("aria-label", counted ? t(label, { name: who, count: cards }) : who);
  panel.setAttribute("aria-label", cardAt(seat.seat));
  if (edit) edit.title = t(seat.joined ? "seat.change" : "seat.add", { name: who });
  root.classList.toggle("empty", !seat.joined);
  root.classList.toggle("bot", seat.bot);
  root.classList.toggle("gone", seat.left || (seat.away && seat.place == null));
  root.classList.toggle("placed", seat.place != null);
  root.classList.toggle("turn", state.to_flip === seat.seat);
  root.classList.toggle("bad-connection", seat.bad_connection);
  root.classList.toggle("refused", scene.refused?.seat === seat.seat);
}

let tops = new Map();

// Only for screen readers: each card as it is turned.
function announce(seats) {
  const turned = seats.filter(({ seat, top }) => top && tops.get(seat) !== top);
  tops = new Map(seats.map(({ seat, top }) => [seat, top]));
  const words = turned.map(({ seat }) =>
    t("card.shown", { name: nameOf(seat), card: cardAt(seat) }),
  );
  if (words.length) setText(byId("reveals"), words.join(" "));
}

// The LEDs' usual brightness is a screen's full white, and the eye sees a cube root.
const glow = (percent) => Math.min(Math.cbrt(percent / 40), 1.2);

export function renderSeats({ scene }) {
  const seats = shownSeats();
  const editable = scene.phase === "lobby" && !scene.finale && mayAct();
  byId("stage").style.setProperty(
    "--glow",
    String(state.virtual ? glow(scene.options.brightness) : 1),
  );
  byId("stage").dataset.crowd = crowd();
  byId("stage").classList.toggle("color-match", scene.color_match);
  byId("stage").classList.toggle("banner", Boolean(scene.banner || scene.menu || scene.finale));
  refill(byId("seats"), [seats.map(({ seat }) => seat), editable], () => {
    pods.clear();
    return seats.map((seat) => pod(seat, editable));
  });
  for (const seat of seats) {
    dress(seat, scene);
    layCard(seat, scene);
  }
  announce(seats);
  renderLights(picture);
}

const DARK_PANEL = btoa("\0".repeat(8 * 8 * 3));

export function renderLights(latest) {
  picture = latest;
  state.scene.seats.forEach(({ seat }, index) => {
    const parts = pods.get(seat);
    if (!parts) return;
    const panel = picture ? picture.panels[index] : DARK_PANEL;
    // A table without panels leaves its cards to the screens.
    const stripAlone = !panel && state.scene.real_cards;
    parts.root.classList.toggle("no-panel", stripAlone);
    drawPanel(parts.panel, panel ?? "");
    drawStrip(parts.strip, picture?.strips[index] ?? "", stripAlone);
  });
  drawRing(byId("ring"), picture?.ring ?? "", Math.PI / 2);
}

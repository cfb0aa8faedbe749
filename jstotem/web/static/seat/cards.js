// The cards on a phone: its own top card beside a real totem, and everyone's when there is none.

import { cardBack, cardFace } from "../common/cards.js";
import { byId, el, refill, seatColor } from "../common/dom.js";
import { nameOf, players, state, stillIn } from "../game/state.js";
import { t } from "../game/words.js";
import { me } from "./me.js";

function face({ top, draw }, { options, real_cards, phase }) {
  if (top) return cardFace(top, { colorBlind: options.color_blind });
  return (draw > 0 || real_cards || phase === "lobby") && cardBack();
}

function place(seat, scene) {
  const counted = scene.phase !== "lobby" && !scene.real_cards;
  const classes = {
    mine: seat.seat === state.seat,
    turn: seat.seat === state.to_flip,
    stale: seat.stale,
    out: !stillIn(seat),
  };
  const props = {
    class: Object.keys(classes)
      .filter((name) => classes[name])
      .join(" "),
    "data-seat": seat.seat,
    "--seat": seatColor(seat.seat),
  };
  const label = state.cards[seat.seat] ?? t("card.none");
  return el(
    "figure",
    props,
    el("div", { role: "img", "aria-label": label }, face(seat, scene)),
    el("figcaption", {}, el("bdi", {}, nameOf(seat.seat)), counted && el("b", {}, seat.draw)),
  );
}

// The others in the order of play, and this seat last, nearest to its player.
function aroundTheTable() {
  const seats = players().filter(({ left }) => !left);
  const after = ({ seat }) => (seat - state.seat + 7) % 8;
  return seats.sort((a, b) => after(a) - after(b));
}

export function renderCards({ scene, virtual_totem, to_flip }) {
  const seats = virtual_totem ? aroundTheTable() : [me()];
  const { phase, real_cards, options } = scene;
  byId("cards").dataset.crowd = String(Math.max(2, 2 * Math.ceil(seats.length / 2)));
  refill(byId("cards"), [seats, to_flip, phase, real_cards, options.color_blind], () =>
    seats.map((seat) => place(seat, scene)),
  );
}

// Grants or refuses a phone's request for a seat that another phone holds.

import { byId, el, refill } from "../common/dom.js";
import { on, send } from "../common/link.js";
import { inPlay, seatOf, state, update } from "./state.js";
import { t } from "./words.js";

let asked = [];

on("seat-requests", ({ seats }) => {
  asked = seats;
  update();
});
on("closed", () => (asked = []));

function request([seat, name]) {
  const answer = (key, grant) =>
    el(
      "button",
      { class: "button small", onclick: () => send("grant-seat", { seat, grant }) },
      t(key),
    );
  return [
    el("p", {}, t("guests.request", { name })),
    el("div", { class: "buttons" }, answer("guests.grant", true), answer("guests.refuse", false)),
  ];
}

export function renderSeatRequests() {
  // On a phone it would move the cards, so in play it waits.
  const shown = state.seat && inPlay() ? [] : asked;
  const seats = shown.map((seat) => [seat, seatOf(seat)?.next_name || t("seat.unnamed", { seat })]);
  refill(byId("requests"), seats, () => seats.map(request));
}

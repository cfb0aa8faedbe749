// Where the seats are, in hundredths of the table's width from its center.

import { players, state } from "../game/state.js";

// A game spreads its players round the whole table; the lobby shows every seat.
export const shownSeats = () =>
  state.scene.phase === "lobby" || !players().length ? state.scene.seats : players();

// The first seat is at the bottom, and the others follow clockwise.
export function angleOf(seat) {
  const seats = shownSeats();
  const index = seats.findIndex((shown) => shown.seat === seat);
  return index < 0 ? null : Math.PI / 2 + (index / seats.length) * 2 * Math.PI;
}

export function towards(angle) {
  return { "--x": Math.cos(angle).toFixed(4), "--y": Math.sin(angle).toFixed(4) };
}

export function crowd() {
  const count = shownSeats().length;
  return count <= 4 ? "few" : count <= 6 ? "some" : "many";
}

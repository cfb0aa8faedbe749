// The latest state from the table, and helpers that read it.

import { t } from "./words.js";

export const state = {
  offline: "connecting", // null once connected
  version: "", // of the table's program
  virtual: false, // people flip on the page
  virtual_totem: false, // and grab there too, as bots can
  control: false,
  seat: null, // on a seat's own page
  scene: null,
  caption: null,
  cards: {}, // each seat's top card, in words
  showing_cards: [], // the seats whose panels show a card, and not a sign
  to_flip: null, // the seat that should flip now
  faults: [],
  photo: null,
  score: null, // the evening's, between games
  summary: "", // of the game that has just ended
  known: [], // the names of those who have played here
  elsewhere: new Set(), // seats whose players use another device
};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener(state);
}

export const seatOf = (number) => state.scene.seats.find(({ seat }) => seat === number);
export const players = () => state.scene.seats.filter((seat) => seat.joined);
export const stillIn = (seat) => !seat.left && !seat.away && seat.place == null;
export const inPlay = () => ["count-in", "play"].includes(state.scene.phase);
export const mayAct = () => state.control && !state.offline;
export const hasHands = () => state.virtual && state.control;

export const actsFor = (seat) => !state.offline && (state.control || seat === state.seat);

// The people who flip and grab on the table's page.
const playsHere = ({ seat, bot, phone }) => !bot && !phone && !state.elsewhere.has(seat);
export const people = () => (hasHands() ? players().filter(playsHere) : []);

// Between games, and for a seat that has no part in this one, it is who has the seat now.
export function sitterName(number) {
  const { name, next_name, joined, left } = seatOf(number);
  const playing = joined && !left && state.scene.phase !== "result";
  return (playing ? name : next_name) || t("seat.unnamed", { seat: number });
}

export const nameOf = (seat) => seatOf(seat).name || t("seat.unnamed", { seat });

// People who come and go once a game is on: sitting out, leaving, and joining the next deal.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { send } from "../common/link.js";
import { confirmThen } from "../game/dialog.js";
import { mayAct, nameOf, seatOf, sitterName } from "../game/state.js";
import { t } from "../game/words.js";
import { editSeat } from "./seat-dialog.js";

let open = false;

const button = (words, onclick, seat = null) =>
  el("button", { class: "button answer", onclick, "--seat": seat && seatColor(seat) }, words);

const named = (key, seat, onclick) => button(t(key, { name: nameOf(seat) }), onclick, seat);
const sitOut = (seat) => named("players.sit-out", seat, () => send("break", { seat, away: true }));
const comeBack = (seat) => named("players.back", seat, () => send("break", { seat, away: false }));
const waiting = (seat) =>
  button(t("players.waiting", { name: sitterName(seat) }), () => editSeat(seat), seat);
const add = (seat) => button(t("players.add"), () => editSeat(seat));

// Their name went with them, if they left.
const again = (seat) =>
  named("players.again", seat, () => {
    const { name, next_name } = seatOf(seat);
    if (name !== next_name) send("player", { seat, name, meaning: "known" });
    send("sit", { seat, who: "person" });
  });

function leave(seat) {
  const words = t("players.leave", { name: nameOf(seat) });
  const go = () => send("sit", { seat, who: "nobody" });
  return button(words, () => confirmThen(words, t("players.leave-warning"), go), seat);
}

function offers({ seats, phase }) {
  const those = (fits) => (mayAct() ? seats.filter(fits).map(({ seat }) => seat) : []);
  const between = phase === "paused" || phase === "result";
  return {
    back: those((seat) => seat.may_come_back),
    sitOut: those((seat) => seat.may_sit_out),
    leave: those((seat) => seat.may_leave),
    stillAway: those((seat) => phase === "result" && seat.away && !seat.next_deal),
    left: those((seat) => between && seat.left && !seat.bot && !seat.next_deal),
    waiting: those((seat) => between && (!seat.joined || seat.left) && seat.next_deal),
    add: those((seat) => between && !seat.joined && !seat.next_deal).slice(0, 1),
  };
}

const row = (buttons) => buttons.length > 0 && el("div", { class: "buttons" }, buttons);

function drawer(seats) {
  const rows = [
    seats.sitOut.map(sitOut),
    seats.leave.map(leave),
    [...seats.left.map(again), ...seats.waiting.map(waiting), ...seats.add.map(add)],
  ].map(row);
  const props = { class: "card", open, ontoggle: ({ target }) => (open = target.open) };
  return rows.some(Boolean) && el("details", props, el("summary", {}, t("players.title")), rows);
}

export function renderPlayers({ scene }) {
  const seats = offers(scene);
  if (scene.phase === "play") open = false;
  const names = scene.seats.map(({ name, next_name }) => [name, next_name]);
  refill(byId("players"), [seats, names], () => [
    row([...seats.back.map(comeBack), ...seats.stillAway.map(again)]),
    drawer(seats),
  ]);
}

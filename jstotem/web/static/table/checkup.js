// Checking a real table: testing the seats, calibrating, and who plays with a plate.

import { byId, el, refill } from "../common/dom.js";
import { command, send } from "../common/link.js";
import { mayAct, nameOf, state } from "../game/state.js";
import { t } from "../game/words.js";
import { syncFields, toggle } from "./fields.js";

let open = false;

function order(name) {
  const onclick = () => {
    command(name);
    byId("title").scrollIntoView({ block: "center" }); // the caption leads from here on
  };
  return el("button", { class: "button", onclick }, t(`checkup.${name}`));
}

const seats = () => state.scene.seats;
const setPlates = (uses) =>
  send("prefer", { no_plates: seats().flatMap((seat) => (uses(seat) ? [] : [seat.seat])) });

const plates = () => [
  toggle(
    t("checkup.plates"),
    () => seats().some((seat) => seat.uses_plate),
    (on) => setPlates(() => on),
  ),
  seats().map(({ seat }, at) =>
    toggle(
      t("checkup.plate", { name: nameOf(seat) }),
      () => seats()[at].uses_plate,
      (on) => setPlates((each) => (each.seat === seat ? on : each.uses_plate)),
    ),
  ),
];

function drawer({ may_calibrate }) {
  const props = { class: "card", open, ontoggle: ({ target }) => (open = target.open) };
  const buttons = [order("test-seats"), may_calibrate && order("calibrate")];
  return el(
    "details",
    props,
    el("summary", {}, t("checkup.title")),
    el("div", { class: "buttons" }, buttons),
    may_calibrate && plates(),
  );
}

export function renderCheckup({ scene }) {
  const offered = mayAct() && scene.may_test_seats;
  const running = scene.checkup != null;
  const key = [offered, running, scene.may_calibrate, scene.seats.map(({ name }) => name)];
  const close = () => el("div", { class: "buttons" }, order("end-checkup"));
  refill(byId("checkup"), key, () => offered && (running ? close() : drawer(scene)));
  syncFields(byId("checkup"));
}

// The dialog that sets who sits at a seat, their name and their head start.

import { byId } from "../common/dom.js";
import { send } from "../common/link.js";
import { closeDialog, openDialog } from "../game/dialog.js";
import { nameField } from "../game/names.js";
import { inPlay, seatOf, state, update } from "../game/state.js";
import { t } from "../game/words.js";
import { oneOf, percent, syncFields, toggle } from "./fields.js";

export function editSeat(seat) {
  const now = () => seatOf(seat);
  const who = () => (now().next_deal ? (now().next_bot ? "bot" : "person") : "nobody");
  const kinds = ["person", state.virtual_totem && "bot", "nobody"].filter(Boolean);
  const playHere = (here) => {
    state.elsewhere[here ? "delete" : "add"](seat);
    update();
  };
  const personal = [
    nameField(seat, t("seat.name"), "row"),
    percent(
      t("seat.handicap"),
      { max: 75, note: t("seat.handicap-note") },
      () => now().handicap,
      (handicap) => send("player", { seat, handicap }),
    ),
    state.virtual &&
      toggle(t("seat.here"), () => !state.elsewhere.has(seat), playHere, t("seat.here-note")),
  ].filter(Boolean);
  const sitting = oneOf(
    t("seat.who"),
    kinds.map((kind) => [kind, t(`seat.${kind}`)]),
    who,
    (kind) => send("sit", { seat, who: kind }),
  );
  const onChange = () => {
    if (inPlay()) closeDialog();
    for (const row of personal) row.hidden = who() !== "person";
    syncFields(byId("dialog"));
  };
  send("ask-guests"); // for the known names
  // A click on an empty seat is nearly always a friend sitting down.
  if (!now().next_deal) send("sit", { seat, who: "person" });
  openDialog(t("seat.unnamed", { seat }), [sitting, personal], { onChange });
}

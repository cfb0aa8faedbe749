// The dialog that pairs this device with the table, by the code that the table shows and says.

import { tellTime } from "../common/control.js";
import { byId, el, refill } from "../common/dom.js";
import { on, send } from "../common/link.js";
import { recall, remember } from "../common/memory.js";
import { closeDialog, complain, openDialog } from "../game/dialog.js";
import { state, update } from "../game/state.js";
import { t } from "../game/words.js";

let token = recall("token");

export const askToPair = () => send("ask-code");

on("hello", ({ control }) => {
  if (control) tellTime();
  else if (token) send("show-token", { token });
});

on("locked", () => {
  if (state.scene) location.reload(); // its key was revoked, and the names must leave the screen
  update({ offline: "locked" });
  const pair = () => el("button", { class: "button", onclick: askToPair }, t("pairing.ask"));
  refill(byId("commands"), "locked", () => el("div", { class: "buttons" }, pair()));
});

on("code-shown", ({ digits }) => {
  const input = el("input", {
    class: "code",
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
  });
  input.addEventListener("input", () => {
    const code = input.value.replace(/\D/g, "");
    input.value = code.length < digits ? code : "";
    if (code.length >= digits) send("give-code", { code });
  });
  const again = el("button", { class: "button small", onclick: askToPair }, t("pairing.again"));
  const field = el("label", { class: "stack" }, t("pairing.enter", { digits }), input);
  openDialog(t("pairing.title"), [field, again], { close: t("dialog.cancel") });
  input.focus();
});

on("paired", (message) => {
  token = message.token;
  remember("token", token);
  tellTime(token);
  closeDialog();
  update({ control: true });
});

on("unpaired", ({ why }) => complain(t(`pairing.${why}`)));

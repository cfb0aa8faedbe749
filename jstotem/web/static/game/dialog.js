// The page's modal dialog, and the toast that reports an error.

import { byId, el, fill } from "../common/dom.js";
import { releaseAll } from "./hands.js";
import { t } from "./words.js";

const TOAST_MS = 6000;
const dialog = document.querySelector("dialog");
let refresh = null;
let toastTimer;
let pressed; // a drag that only ends on the backdrop is no click on it

export const dialogIsOpen = () => dialog.open;
export const closeDialog = () => dialog.close();

dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && pressed === dialog) closeDialog();
});
dialog.addEventListener("input", () => fill(dialog.querySelector(".problem")));

// `onChange` runs now, and whenever the table's state changes while the dialog is open.
export function openDialog(title, content, { onChange = null, close = t("dialog.done") } = {}) {
  releaseAll();
  fill(
    dialog,
    el("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, title),
    el("div", { class: "content" }, content),
    el("p", { class: "problem", role: "alert" }),
    el("button", { class: "button close", onclick: closeDialog }, close),
  );
  refresh = onChange;
  if (!dialog.open) dialog.showModal();
  refresh?.();
}

export function renderDialog() {
  if (dialog.open) refresh?.();
}

export function confirmThen(title, warning, action) {
  const onclick = () => {
    closeDialog();
    action();
  };
  const content = [
    el("p", {}, warning),
    el("button", { class: "button main", onclick }, t("dialog.yes")),
  ];
  openDialog(title, content, { close: t("dialog.cancel") });
}

export function complain(text) {
  if (dialog.open) {
    fill(dialog.querySelector(".problem"), text);
    return;
  }
  fill(byId("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

// The dialog that confirms a change, and the toast that reports it.

import { el, fill } from "../common/dom.js";
import { button, note } from "./parts.js";
import { words } from "./words.js";

const TOAST_MS = 15_000;

/** `act` is tried on "yes". If it throws, the dialog stays and says why. */
export function confirmThen(question, content, yes, act) {
  const problem = el("p", { class: "problem", role: "alert" });
  const agree = el("button", { class: "button main" }, yes);
  const cancel = button(words.cancel, () => dialog.close());
  async function submit(event) {
    event.preventDefault();
    agree.disabled = true;
    try {
      await act();
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
    }
    agree.disabled = false;
  }
  const form = el(
    "form",
    { onsubmit: submit },
    el("h2", {}, question),
    content,
    note(words.can_be_undone),
    problem,
    el("div", { class: "actions" }, cancel, agree),
  );
  const dialog = el("dialog", { onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

const toast = el("div", { class: "toast", role: "status" });
document.body.append(toast);
let timer;

export function announce(...content) {
  fill(toast, content);
  clearTimeout(timer);
  timer = setTimeout(() => fill(toast), TOAST_MS);
}

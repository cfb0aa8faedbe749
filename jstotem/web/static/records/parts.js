// Elements and formats that several views share: headings, tables, names, dates and times.

import { el } from "../common/dom.js";
import { languageSwitch, locale } from "../common/words.js";
import { address, goBack, here, setQuery } from "./place.js";
import { say, words } from "./words.js";

export function playerName({ name, bot }) {
  const mark = bot && el("small", { class: "bot" }, words.bot);
  return el("span", { class: "name" }, el("bdi", {}, name), bot && " ", mark);
}

export const playerLink = (player) =>
  el("a", { class: "player", href: address("player", player.id) }, playerName(player));

export const ms = (value) => say("ms", { ms: value });

export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A date is shown as the table's clock had it, wherever this device is. */
const asWritten = (date, options) =>
  new Date(`${date.length > 10 ? date.slice(0, 19) : `${date}T12:00`}Z`).toLocaleString(locale(), {
    ...options,
    timeZone: "UTC",
  });

export const longDay = (date) => asWritten(date, { dateStyle: "full" });
export const shortDay = (date) => asWritten(date, { dateStyle: "medium" });
export const timeOfDay = (date) => asWritten(date, { timeStyle: "short" });

export const button = (label, onclick, props = {}) =>
  el("button", { class: "button", type: "button", onclick, ...props }, label);

export const section = (id, title, ...content) =>
  content.some(Boolean) && el("section", { id }, el("h2", {}, title), content);

export const note = (text) => el("p", { class: "note" }, text);

export function heading(title, actions = []) {
  function back(event) {
    event.preventDefault();
    goBack();
  }
  const link = here().view
    ? el("a", { class: "back", href: "#", onclick: back }, words.back)
    : el("a", { class: "back", href: "/" }, words.to_table);
  return el(
    "header",
    {},
    link,
    el("h1", {}, title),
    el("div", { class: "actions" }, actions, languageSwitch()),
  );
}

export function searchBox(label, changed) {
  const input = el("input", { type: "search", placeholder: label, "aria-label": label });
  input.maxLength = 100;
  input.value = here().query.get("q") ?? "";
  input.addEventListener("input", () => {
    setQuery({ q: input.value, n: null });
    changed();
  });
  return input;
}

/** Each row starts with its player. On a phone a cell carries its own heading. */
export function table(headings, rows) {
  if (!rows.length) return null;
  const head = headings.map((key) => el("th", { scope: "col" }, words[key]));
  const body = rows.map(([who, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, playerLink(who)),
      cells.map((cell, n) => el("td", { "data-label": words[headings[n + 1]] }, cell)),
    ),
  );
  const wide = headings.length > 4 ? "wide" : null;
  return el("table", { class: wide }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body));
}

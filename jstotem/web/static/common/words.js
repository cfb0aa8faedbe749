// The pages' words, in this browser's language. Plurals, lists and numbers follow its CLDR data.

import { el } from "./dom.js";
import { recall, remember } from "./memory.js";

/** The address's language holds for this tab, and leaves the address, which may get shared. */
function askedFor() {
  const url = new URL(location.href);
  const asked = url.searchParams.get("lang");
  if (asked) remember("language", asked, "sessionStorage");
  const kept = recall("language", "sessionStorage");
  if (asked && asked === kept) {
    url.searchParams.delete("lang");
    history.replaceState(history.state, "", url);
  }
  return asked || kept;
}

export const catalogs = { language: "en", languages: {}, page: {}, records: {} };

/** A browser can name a language in a way that Intl refuses, such as "en-US@posix". */
function isWellFormed(tag) {
  try {
    return Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}

const browserLanguages = () => navigator.languages ?? [];

/** The language in the address, else the one chosen here before, else the browser's own. */
export async function loadWords() {
  const wanted = [askedFor(), recall("language"), ...browserLanguages()].filter(Boolean);
  const response = await fetch(`/words?${new URLSearchParams({ lang: wanted.join() })}`);
  Object.assign(catalogs, await response.json());
  document.documentElement.lang = catalogs.language.replace("_", "-");
}

/** With the browser's region, if it has one for this language. */
export function locale() {
  const { lang } = document.documentElement;
  return browserLanguages().find((tag) => tag.startsWith(`${lang}-`) && isWellFormed(tag)) ?? lang;
}

/** `address`, asking the table to answer in this page's language. */
export function inLanguage(address) {
  const url = new URL(address, location.href);
  url.searchParams.set("lang", catalogs.language);
  return url.href;
}

// The blocks of Unicode whose scripts run from right to left.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps a right-to-left name from reordering the text round it, as `<bdi>` does in markup. */
export const isolated = (text) =>
  RIGHT_TO_LEFT.test(text) && !text.includes("\u2068") ? `\u2068${text}\u2069` : text;

const written = (value) =>
  typeof value === "number"
    ? value.toLocaleString(locale(), { useGrouping: false })
    : isolated(value);

/** Puts `values` into a message's {blanks}. `count` chooses between plural forms. */
export function format(message, values) {
  const sentence =
    typeof message === "string"
      ? message
      : (message[new Intl.PluralRules(locale()).select(values.count)] ?? message.other);
  return sentence.replace(/\{(\w+)\}/g, (_, name) => written(values[name]));
}

export const listed = (items) => new Intl.ListFormat(locale()).format(items.map(isolated));

export const asPercent = (value) => (value / 100).toLocaleString(locale(), { style: "percent" });

function choose(language) {
  remember("language", language);
  const url = new URL(location.href);
  // In the address too, since storage may be blocked.
  url.searchParams.set("lang", language);
  history.replaceState(history.state, "", url);
  location.reload();
}

/** Names each language in that language. */
export function languageSwitch() {
  const options = Object.entries(catalogs.languages).map(([value, name]) =>
    el("option", { value, selected: value === catalogs.language }, name),
  );
  const label = catalogs.page.tools.language;
  const select = el(
    "select",
    { "aria-label": label, onchange: () => choose(select.value) },
    options,
  );
  const code = el("b", { "aria-hidden": "true" }, catalogs.language.slice(0, 2));
  return options.length > 1 && el("span", { class: "language", title: label }, code, select);
}

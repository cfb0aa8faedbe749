// Fields for a player's name. They suggest known players, and ask who is meant if it is unclear.

import { el, fill, refill } from "../common/dom.js";
import { send } from "../common/link.js";
import { seatOf, state } from "./state.js";
import { t } from "./words.js";

let lists = 0;

// Near enough to the table's own comparison to choose what to ask.
const key = (name) =>
  name
    .replace(/[`´ʼ‘’]/g, "'")
    .normalize("NFKC")
    .replace(/[\p{Cf}\p{Variation_Selector}]/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

const knownAs = (name) => state.known.find((each) => key(each) === key(name));

/** The name of whoever is called so, and is at another seat than this. */
const seatedAs = (name, seat) =>
  state.scene.seats.find(
    (each) =>
      each.seat !== seat && each.next_deal && !each.next_bot && key(each.next_name) === key(name),
  )?.next_name;

function offering(value) {
  const list = el("datalist", { id: `known-${lists++}` });
  const props = { type: "text", maxlength: 24, autocomplete: "off", list: list.id, value };
  const offer = () =>
    refill(list, state.known, () => state.known.map((name) => el("option", {}, name)));
  return { input: el("input", props), list, offer };
}

/** What a name that is typed for this seat can mean, the likeliest first, as [meaning, words]. */
function meanings(seat, typed) {
  const old = seatOf(seat).next_name;
  const seated = seatedAs(typed, seat);
  const name = seated || knownAs(typed);
  if (!key(typed) || key(typed) === key(old)) return [];
  const correction = knownAs(old) && !seated && ["correction", t("seat.is-correction", { old })];
  if (!name) return correction ? [["new", t("seat.is-new")], correction] : [];
  const known = [old || seated ? "known" : "correction", t("seat.is-known", { name })];
  const another = ["new", t("seat.is-another", { name })];
  return (seated ? [another, known] : [known, correction, another]).filter(Boolean);
}

/** For a dialog. If it is closed with the question open, the likeliest answer stands. */
export function nameField(seat, label, look) {
  const { input, list, offer } = offering(seatOf(seat).next_name);
  const question = el("div", { class: "who-is", role: "group" });
  let open = [];
  function answer(meaning) {
    open = [];
    fill(question);
    send("player", { seat, name: input.value, meaning });
  }
  const choice = ([meaning, words], n) =>
    el("button", { class: n ? "button" : "button main", onclick: () => answer(meaning) }, words);
  const likeliest = () => open.length > 0 && answer(open[0][0]);
  input.addEventListener("focus", offer);
  input.addEventListener("input", () => {
    open = meanings(seat, input.value);
    const asking = el("p", {}, t("seat.who-is", { name: input.value }));
    fill(question, open.length > 0 && [asking, open.map(choice)]);
  });
  let answered = null;
  input.addEventListener("change", () => {
    if (!open.length && answered !== input.value) answer(null);
  });
  question.addEventListener("click", () => (answered = input.value));
  input.addEventListener("keydown", ({ key: pressed }) => {
    if (pressed === "Enter" && open.length) question.querySelector("button").click();
  });
  document.querySelector("dialog").addEventListener("close", likeliest, { once: true });
  return el("div", {}, el("label", { class: look }, el("span", {}, label), input), list, question);
}

/** For a phone that is about to sit down. `known()` is null unless the name is already in use. */
export function newcomerField(value) {
  const { input, list, offer } = offering(value);
  const question = el("div", { class: "who-is", role: "radiogroup" });
  let picked = null;
  function option(words, known, checked) {
    const radio = el("input", { type: "radio", name: "known", value: known, checked });
    return el("label", {}, radio, words);
  }
  function refresh(seat = picked) {
    picked = seat;
    offer();
    const typed = key(input.value);
    const seated = typed && seatedAs(input.value, seat);
    const name = seated || knownAs(input.value);
    refill(question, [name, seated, Boolean(typed)], () =>
      name
        ? [
            option(t("seat.is-known", { name }), "yes", !seated),
            option(t("seat.is-another", { name }), "no", Boolean(seated)),
          ]
        : Boolean(typed) && el("p", { class: "note" }, t("seat.first-time")),
    );
  }
  input.addEventListener("input", () => refresh());
  function known() {
    const chosen = question.querySelector("input:checked");
    return chosen && chosen.getAttribute("value") === "yes";
  }
  return { input, parts: [list, question], known, refresh };
}

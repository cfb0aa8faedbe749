// The buttons that answer the table's question: who it was, duel or arrow, or how to share cards.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { command, send } from "../common/link.js";
import { actsFor, mayAct, nameOf, seatOf, state } from "./state.js";
import { t } from "./words.js";

const answer = (words, onclick, props = {}) =>
  el("button", { class: "button answer", onclick, ...props }, words);

// A seat's phone speaks for its own player, who may name anyone. The table's page speaks for each.
function naming(seat) {
  const mine = seat === state.seat;
  const words = mine ? t("question.mine") : t("question.me", { name: nameOf(seat) });
  return answer(words, () => send("reply", { seat, by: state.seat }), {
    "--seat": seatColor(seat),
    class: `button answer${state.seat && !mine ? " small" : ""}`,
  });
}

function who({ claimants, challenge, seat: named }) {
  const button = (words, name, main) =>
    el("button", { class: main ? "button main" : "button", onclick: () => command(name) }, words);
  return [
    [...claimants].sort((a, b) => Number(b === state.seat) - Number(a === state.seat)).map(naming),
    challenge && button(t("question.withdraw"), "withdraw", false),
    challenge &&
      mayAct() &&
      named != null &&
      button(t("question.confirm", { name: nameOf(named) }), "confirm", true),
  ];
}

function choice({ seat, options }) {
  return options.map((option) =>
    answer(t(`question.${option}`), () => send("reply", { seat, choice: option }), {
      "data-option": true,
    }),
  );
}

// The parts always add up, and each change is put on offer, so the time cannot run out on it.
function anySplit({ seat, stake, options, selected, own_split }) {
  const losers = Object.keys(options[0]);
  const parts = { ...(own_split ?? options[selected]) };
  const fields = Object.fromEntries(losers.map((loser) => [loser, field(loser)]));
  const reply = (final) => send("reply", { seat, share: parts, final });
  const give = answer(t("question.give"), () => reply(true));
  let givers = losers; // whoever was typed for longest ago makes up the difference

  function field(loser) {
    const props = { type: "number", min: 0, max: stake, required: true, value: parts[loser] ?? 0 };
    return el("input", { ...props, oninput: () => change(loser) });
  }
  function change(loser) {
    give.disabled = !fields[loser].validity.valid;
    give.textContent = t(give.disabled ? "question.at-most" : "question.give", { stake });
    if (!give.disabled) {
      givers = [...givers.filter((other) => other !== loser), loser];
      parts[loser] = fields[loser].valueAsNumber;
      for (const other of givers.slice(0, -1)) {
        const over = losers.reduce((sum, each) => sum + (parts[each] ?? 0), -stake);
        fields[other].valueAsNumber = parts[other] = Math.max(0, (parts[other] ?? 0) - over);
      }
    }
    reply(false);
  }
  const rows = losers.map((loser) =>
    el("label", { class: "row" }, el("bdi", {}, nameOf(Number(loser))), fields[loser]),
  );
  const summary = el("summary", { onclick: () => reply(false) }, t("question.any-split"));
  return el("details", { class: "card" }, summary, rows, give);
}

function share(prompt) {
  const offers = prompt.options.map((option, index) => {
    const takers = Object.keys(option)
      .filter((loser) => option[loser] > 0)
      .map(Number);
    const one = index > 0 && takers.length === 1;
    const words = one ? t("question.all-to", { name: nameOf(takers[0]) }) : t("question.evenly");
    const props = { "data-option": true, "--seat": one && seatColor(takers[0]) };
    return answer(words, () => send("reply", { seat: prompt.seat, share: option }), props);
  });
  return [offers, anySplit(prompt)];
}

function isOurs({ kind, seat }) {
  const dealtIn = state.seat && actsFor(state.seat) && seatOf(state.seat).joined;
  return kind === "who" ? mayAct() || dealtIn : actsFor(seat) && !seatOf(seat).bot;
}

export function renderQuestion({ scene }) {
  const box = byId("question");
  const prompt = scene.phase === "paused" ? null : scene.prompt;
  const ours = prompt && isOurs(prompt);
  // With real cards nothing is asked, but the table's page can put a call to a name.
  const unclaimed = mayAct() ? scene.claimants.filter((seat) => seat !== scene.call?.seat) : [];
  const lasting = prompt && { ...prompt, seconds: 0, seconds_left: 0, selected: 0, own_split: 0 };
  // Who is named changes no button unless there is one to confirm it.
  if (lasting?.kind === "who" && !lasting.challenge) lasting.seat = lasting.rivals = null;
  refill(box, [lasting, ours, unclaimed], () => [
    prompt && el("progress", { "aria-label": t("question.time") }),
    ours && el("div", { class: "buttons" }, { who, choice, share }[prompt.kind](prompt)),
    unclaimed.length > 0 && el("div", { class: "buttons" }, unclaimed.map(naming)),
  ]);
  if (!prompt) return;
  box.querySelector("progress").max = prompt.seconds || 1;
  box.querySelector("progress").value = prompt.seconds_left;
  box.querySelectorAll("[data-option]").forEach((option, index) => {
    option.classList.toggle("selected", !prompt.own_split && index === prompt.selected);
  });
}

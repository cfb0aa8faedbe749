// The open question: who, a choice or a share.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { command, send } from "../common/link.js";
import { actsFor, mayAct, nameOf, seatOf } from "./state.js";
import { t } from "./words.js";

const answer = (words, onclick, props = {}) =>
  el("button", { class: "button answer", onclick, ...props }, words);

function who({ claimants, needs_confirming, seat: claimant }) {
  return [
    claimants.filter(actsFor).map((seat) =>
      answer(t("question.me", { name: nameOf(seat) }), () => send("reply", { seat }), {
        "--seat": seatColor(seat),
      }),
    ),
    mayAct() &&
      needs_confirming &&
      claimant != null &&
      el(
        "button",
        { class: "button main", onclick: () => command("confirm") },
        t("question.confirm", { name: nameOf(claimant) }),
      ),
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

function isOurs({ kind, seat, claimants }) {
  return kind === "who" ? mayAct() || claimants.some(actsFor) : actsFor(seat) && !seatOf(seat).bot;
}

export function renderQuestion({ scene }) {
  const box = byId("question");
  const prompt = scene.phase === "paused" ? null : scene.prompt;
  const ours = prompt && isOurs(prompt);
  refill(
    box,
    [prompt && { ...prompt, seconds_left: 0, selected: 0, own_split: 0 }, ours],
    () =>
      prompt && [
        el("progress", { max: prompt.seconds || 1, "aria-label": t("question.time") }),
        ours && el("div", { class: "buttons" }, { who, choice, share }[prompt.kind](prompt)),
      ],
  );
  if (!prompt) return;
  box.querySelector("progress").value = prompt.seconds_left;
  box.querySelectorAll("[data-option]").forEach((option, index) => {
    option.classList.toggle("selected", !prompt.own_split && index === prompt.selected);
  });
}

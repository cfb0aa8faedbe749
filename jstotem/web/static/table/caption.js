// The call in plain words, what to do next, and anything wrong with the table.

import { byId, el, refill, seatColor, setText } from "../common/dom.js";
import { isolated } from "../common/words.js";
import { nameOf, people, state, stillIn } from "../game/state.js";
import { t } from "../game/words.js";
import { keyName, keysOf } from "./keys.js";

const touch = matchMedia("(pointer: coarse)");

// The table's own hints are about its buttons. Like them, these never depend on a match.
function hint({ scene, caption }) {
  if (scene.banner?.kind === "code") return t("hint.code", { code: scene.banner.text });
  if (!state.virtual || scene.menu || scene.banner || scene.again) return caption.hint;
  if (!state.control) return "";
  if (scene.naming) return caption.hint;
  if (scene.finale) return "";
  if (scene.phase === "lobby") return t(scene.open_table ? "hint.open-table" : "hint.lobby");
  if (scene.phase !== "play" || !people().length) return "";
  const how = touch.matches ? "touch" : "key";
  if (scene.prompt) return how === "key" ? answerHint(scene.prompt) : "";
  const alone = people().length === 1;
  const next = people().find(({ seat }) => seat === state.to_flip);
  if (next && !scene.real_cards) {
    const values = { name: nameOf(next.seat), key: flipKey(next.seat) };
    return t(`hint.${alone ? "your-" : ""}flip-${how}`, values);
  }
  if (!scene.on_duty) return scene.hands.length || scene.tilted ? t("hint.let-go") : "";
  const grab =
    alone && how === "key" && state.virtual_totem
      ? t("hint.press", { key: keyName("Space") })
      : t("hint.grab");
  return grabHint(scene, grab);
}

const flipKey = (seat) => keyName(keysOf(seat).flip);

function answerHint({ kind, challenge, claimants, seat: winner }) {
  const here = people().map(({ seat }) => seat);
  if (kind !== "who") {
    return here.includes(winner)
      ? t("hint.options-key", { name: nameOf(winner), key: flipKey(winner) })
      : "";
  }
  const keys = here.filter((seat) => claimants.includes(seat));
  const listed = keys.map((seat) => `${isolated(nameOf(seat))} ${flipKey(seat)}`).join(", ");
  return challenge || !listed ? "" : t("hint.claim-keys", { keys: listed });
}

// Only for people who could grab, and never what a card or the lesson would then punish.
function grabHint(scene, grab) {
  const here = people().filter(stillIn);
  if (!here.length) return "";
  if (scene.lesson) return scene.lesson.stage === "grab" ? grab : "";
  if (scene.waiting === "fast-grab") return t("hint.fast-grab", { grab });
  if (scene.real_cards) return t("hint.real-cards", { grab });
  if (!here.some(({ top }) => /^\d/.test(top))) return t("hint.watch");
  const trait = scene.color_match ? "color" : "symbol";
  return t(here.some(({ stale }) => stale) ? `hint.${trait}-stale` : `hint.${trait}`, { grab });
}

function badges({ color_match, real_cards, children, phase }) {
  return [
    color_match && t("badge.color-match"),
    phase !== "lobby" && real_cards && t("options.real-cards"),
    phase !== "lobby" && children && t("options.children"),
    !state.control && t("badge.watching"),
  ].filter(Boolean);
}

export function renderCaption({ scene, caption, faults, offline }) {
  const words = offline
    ? { title: t(`link.${offline}`), detail: t(`link.${offline}-detail`), hint: "" }
    : scene && { ...caption, hint: `${caption.refusal} ${hint(state)}`.trim() };
  if (!words) return;
  for (const part of ["title", "detail", "hint"]) setText(byId(part), words[part] ?? "");
  const about = !offline && scene.phase === "play" && (scene.prompt?.seat ?? scene.call?.seat);
  byId("caption").style.setProperty("--seat", about ? seatColor(about) : "var(--gold)");
  const tags = offline ? [] : badges(scene);
  refill(byId("badges"), tags, () => tags.map((tag) => el("span", {}, tag)));
  refill(byId("faults"), faults, () => faults.map((fault) => el("li", {}, fault)));
}

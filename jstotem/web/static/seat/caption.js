// The phone's caption: what the table says, and a hint for this player.

import { byId, seatColor, setText } from "../common/dom.js";
import { listed } from "../common/words.js";
import { nameOf, state } from "../game/state.js";
import { t } from "../game/words.js";
import { inGame, me } from "./me.js";

// The table's own hints are about its buttons. Like them, these never depend on a match.
function hint({ scene, caption, to_flip, virtual_totem }) {
  const { seat, joined, away, left, next_deal, bad_connection } = me();
  if (scene.explained?.seat === seat && caption.refusal) return caption.refusal;
  if (bad_connection) return t("phone.bad-connection");
  if (scene.phase === "lobby" || scene.phase === "result") return next_deal ? dealHint(scene) : "";
  if (!joined || left) return next_deal ? t("phone.next-deal") : "";
  if (away) return t("phone.away");
  if (scene.phase === "paused") return pauseHint(scene);
  if (!inGame()) return "";
  if (scene.prompt) return questionHint(scene.prompt, virtual_totem);
  if (scene.claimants.length && scene.call?.seat == null) return t("phone.claim-grab");
  if (to_flip === seat) return t(virtual_totem ? "hint.your-flip-touch" : "phone.flip");
  if (scene.color_match) return t("badge.color-match");
  return virtual_totem && scene.on_duty ? t("phone.grab") : "";
}

function dealHint({ seats, may_deal }) {
  if (!me().ready) return t("phone.say-ready");
  const slow = seats.filter(
    ({ next_deal, phone, ready }) => next_deal && phone === "here" && !ready,
  );
  if (!slow.length) return may_deal ? "" : t("phone.waiting-for-more");
  return t("phone.waiting-for", { names: listed(slow.map(({ seat }) => nameOf(seat))) });
}

function pauseHint({ pause_reason, may_resume }) {
  return may_resume && pause_reason !== "phone" ? t("phone.anyone-resumes") : "";
}

function questionHint({ kind, challenge, rivals, seat }, virtual_totem) {
  if (kind !== "who")
    return seat === state.seat ? "" : t("phone.waiting-for", { names: nameOf(seat) });
  if (seat === state.seat) return "";
  if (rivals.length && seat == null) return t("phone.disputed");
  return t(challenge || virtual_totem ? "phone.say-who" : "phone.claim");
}

function detail({ scene, caption, virtual_totem }) {
  const learning = scene.phase === "lobby" && virtual_totem && !scene.finale && !scene.menu;
  return learning ? t("phone.totem") : caption.detail;
}

export function renderCaption({ scene, caption, offline }) {
  const words = offline
    ? { title: t(`link.${offline}`), detail: t("phone.lost"), hint: "" }
    : { title: caption.title, detail: detail(state), hint: hint(state) };
  for (const part of ["title", "detail", "hint"]) setText(byId(part), words[part]);
  const about = !offline && scene.phase === "play" && (scene.prompt?.seat ?? scene.call?.seat);
  byId("caption").style.setProperty("--seat", about ? seatColor(about) : "var(--gold)");
}

// How to play, in a few lines.

import { byId, el, refill } from "../common/dom.js";
import { openDialog } from "../game/dialog.js";
import { t } from "../game/words.js";

const item = (key) => el("li", {}, el("b", {}, t(`help.${key}`)), " ", t(`help.${key}-text`));
const basics = () => el("ol", { class: "steps" }, ["flip", "match", "grab"].map(item));

export function openHelp() {
  openDialog(t("tools.help"), [
    el("p", {}, t("help.goal")),
    basics(),
    el("h3", {}, t("help.arrows")),
    el("ul", {}, ["fast-grab", "all-flip", "color-match"].map(item)),
    el("h3", {}, t("help.referee")),
    el("ul", {}, ["mistake", "stale", "tie", "challenge"].map(item)),
  ]);
}

export function renderBasics({ scene }) {
  const shown = scene.phase === "lobby" && !scene.real_cards && !scene.score.games;
  refill(byId("basics"), shown, () => shown && el("div", { class: "card" }, basics()));
}

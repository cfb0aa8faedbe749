// The places at the end of a game, and the evening's score.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { nameOf, players } from "./state.js";
import { t } from "./words.js";

function line({ seat, place, draw, face_up }) {
  const count = draw + face_up;
  return el(
    "li",
    { "--seat": seatColor(seat) },
    el("b", {}, t(`place.${place}`)),
    el("bdi", {}, nameOf(seat)),
    el("span", { class: "note" }, count ? t("place.cards-left", { count }) : t("place.out")),
  );
}

function scoreTable({ title, rows }) {
  const heads = [title, t("score.wins"), t("score.points")];
  const body = rows.map(({ rank, name, seat, wins, points }) =>
    el(
      "tr",
      { "--seat": seatColor(seat), class: rank === 1 && "leads" },
      el("th", { scope: "row" }, el("b", {}, rank), el("bdi", {}, name)),
      el("td", {}, wins),
      el("td", {}, points),
    ),
  );
  const head = heads.map((words) => el("th", { scope: "col" }, words));
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body));
}

export function renderStandings({ scene, score, summary }) {
  const ranked = scene.phase === "result" && !scene.real_cards;
  const placed = ranked ? players().filter(({ place }) => place != null) : [];
  placed.sort((a, b) => a.place - b.place);
  refill(byId("standings"), placed, () => placed.map(line));
  refill(byId("score"), score, () => score && [scoreTable(score), note(t("score.how"))]);
  refill(byId("summary"), summary, () => summary);
}

const note = (words) => el("p", { class: "note" }, words);

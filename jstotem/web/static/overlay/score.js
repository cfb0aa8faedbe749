// The evening's score, in the top corner.

import { byId, el, refill, seatColor } from "../common/dom.js";
import { t } from "../game/words.js";

const ROWS = 8; // more have played on some evenings than fit above the players

const rankOf = (player, all) =>
  1 + all.filter(({ points, wins }) => (points - player.points || wins - player.wins) > 0).length;

function row({ rank, seat, name, points }) {
  return el(
    "li",
    { "--seat": seatColor(seat) },
    el("span", {}, rank),
    el("bdi", {}, name || t("seat.unnamed", { seat })),
    el("b", {}, points),
  );
}

export function renderScore({ scene }) {
  const { games, players, closed } = scene.score;
  const ranked = players.map((player) => ({ ...player, rank: rankOf(player, players) }));
  const rows = ranked.sort((a, b) => a.rank - b.rank).slice(0, ROWS);
  const shown = games > 0 && (scene.finale || !closed);
  refill(byId("score"), [shown, games, rows], () => {
    return shown && [el("h2", {}, t("score.title", { count: games })), el("ol", {}, rows.map(row))];
  });
}

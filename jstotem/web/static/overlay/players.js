// The row of players along the bottom, each with their top card and how many cards they hold.

import { cardBack, cardFace } from "../common/cards.js";
import { byId, el, refill, seatColor } from "../common/dom.js";
import { t } from "../game/words.js";

function standing({ left, away, place }) {
  if (left) return t("seat.left");
  if (place != null) return t(`place.${place}`);
  return away ? t("seat.away") : "";
}

function panel(player) {
  const { seat, name, status, card, cardName, colorBlind, held, stale, acts } = player;
  const face = card ? cardFace(card, { colorBlind }) : cardBack();
  return el(
    "li",
    {
      class: `panel${acts ? " acts" : ""}${status ? " apart" : ""}`,
      "--seat": seatColor(seat),
      "data-seat": seat,
    },
    el("bdi", {}, name),
    held !== null && [
      el(
        "span",
        { class: `card${stale ? " stale" : ""}`, role: "img", "aria-label": cardName },
        face,
      ),
      !status && el("b", { "aria-label": t("seat.held") }, held),
    ],
    status && el("strong", {}, status),
  );
}

export function renderPlayers({ scene, cards, to_flip }) {
  const dealt = scene.phase !== "lobby" && !scene.real_cards;
  const players = scene.seats
    .filter(({ joined }) => joined)
    .map((each) => ({
      seat: each.seat,
      name: each.name || t("seat.unnamed", { seat: each.seat }),
      status: standing(each),
      card: each.top,
      cardName: cards[each.seat],
      colorBlind: scene.options.color_blind,
      held: dealt ? each.draw + each.face_up : null,
      stale: each.stale,
      acts: each.seat === to_flip,
    }));
  const pot = dealt && scene.pot > 0 && t("totem.pot", { count: scene.pot });
  const badges = [pot, scene.color_match && t("badge.color-match")].filter(Boolean);
  byId("players").classList.toggle("crowd", players.length > 5);
  refill(byId("players"), [players, badges], () => [
    players.map(panel),
    badges.length > 0 &&
      el(
        "li",
        { class: "badges" },
        badges.map((badge) => el("span", { class: "panel" }, badge)),
      ),
  ]);
}

// Lists of games, newest first and grouped by evening.

import { el } from "../common/dom.js";
import { listed } from "../common/words.js";
import { ask } from "./api.js";
import { button, longDay, minutes, timeOfDay } from "./parts.js";
import { address, here, setQuery } from "./place.js";
import { say, words } from "./words.js";

const AT_FIRST = 12;
const MORE = 24;

const shown = () => Number(here().query.get("n")) || AT_FIRST;

/** As many as the address asks for. The table gives only so many at once. */
export async function loadGames(query) {
  const count = shown();
  const found = await ask("/api/games", { ...query, count });
  while (found.more && found.games.length < count) {
    const skip = found.games.length;
    const older = await ask("/api/games", { ...query, skip, count: count - skip });
    found.games.push(...older.games);
    found.more = older.more;
  }
  return found;
}

export function gameList({ games, more }, refresh) {
  if (!games.length) return null;
  const evenings = [];
  for (const game of games) {
    if (evenings.at(-1)?.[0].evening === game.evening) evenings.at(-1).push(game);
    else evenings.push([game]);
  }
  const anyDate = games.some((game) => game.date);
  function older() {
    setQuery({ n: shown() + MORE });
    refresh();
  }
  return [
    evenings.map((its) => [
      anyDate && el("h3", {}, its[0].evening ? longDay(its[0].evening) : words.no_date),
      el(
        "ul",
        { class: "games" },
        its.map((game) => el("li", {}, entry(game))),
      ),
    ]),
    more && button(words.older_games, older, { id: "older" }),
  ];
}

export const gameTitle = (game) => say("game", { game: game.title });

export function gameLength(game) {
  return say("game_length", { count: game.calls, time: minutes(game.seconds) });
}

function entry(game) {
  const names = game.players.flatMap((player) => [", ", el("bdi", {}, player.name)]).slice(1);
  const facts = [
    game.date && timeOfDay(game.date),
    gameLength(game),
    game.real_cards && words.real_cards,
    game.pruned && words.pruned,
  ];
  return el(
    "a",
    { href: game.on && game.status !== "finished" ? null : address("game", game.game) },
    el("b", {}, gameTitle(game)),
    el("span", { class: "outcome" }, outcome(game)),
    el("small", {}, names),
    el("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

function outcome(game) {
  const winners = game.players.filter((player) => player.place === 1).map((player) => player.name);
  if (winners.length) return say("won_by", { names: listed(winners) });
  if (game.on) return words.status_on;
  return game.real_cards ? words.no_winner : words[`status_${game.status}`];
}

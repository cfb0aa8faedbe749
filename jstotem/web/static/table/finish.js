// The photo finish of the last contested call. It sits beside the table, never over a card.

import { byId } from "../common/dom.js";
import { showPhoto } from "../common/photo.js";
import { catalogs } from "../game/words.js";

// It outlasts the next flip, which leaves time to watch it, and goes with the next call.
export function renderFinish({ scene, photo }) {
  const stays = !scene.call && scene.phase === "play" && !scene.prompt;
  if (!stays) showPhoto(byId("photo"), photo, catalogs.records);
}

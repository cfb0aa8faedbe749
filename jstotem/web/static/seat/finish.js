// The photo finish on a phone. In play it replaces the caption's detail, so the cards keep still.

import { byId, el } from "../common/dom.js";
import { showPhoto } from "../common/photo.js";
import { openDialog } from "../game/dialog.js";
import { catalogs } from "../game/words.js";

let last = null; // it outlasts the next flip, for whoever wants another look

export const hasPhoto = () => Boolean(last);

export function openPhoto() {
  const holder = el("div");
  openDialog(catalogs.records.photo_finish, holder);
  showPhoto(holder, last, catalogs.records);
}

export function renderFinish({ scene, photo, offline }) {
  last = photo ?? (scene.phase === "count-in" ? null : last);
  const over = scene.phase === "result";
  showPhoto(byId("glimpse"), over || offline || scene.lesson ? null : photo, catalogs.records);
  showPhoto(byId("photo"), over ? photo : null, catalogs.records);
}

// The overlay, for a stream or a TV. It only shows the table, and leaves the middle clear.

import { keepAwake } from "../common/awake.js";
import { byId, el, refill, seatColor } from "../common/dom.js";
import { keyQuery } from "../common/keys.js";
import { connect, on } from "../common/link.js";
import { showPhoto } from "../common/photo.js";
import { onFrame } from "../common/timing.js";
import { catalogs, loadWords, t } from "../game/words.js";
import { renderPlayers } from "./players.js";
import { renderScore } from "./score.js";

const PHOTO_MS = 6000; // how long it stays once play has moved on
const HANDS = 4;
let photoTimer = null;

function say(title, detail, seat = null) {
  byId("caption").style.setProperty("--seat", seat ? seatColor(seat) : "var(--gold)");
  refill(byId("caption"), [title, detail], () => [
    title && el("h1", {}, title),
    detail && el("p", {}, detail),
  ]);
}

// Between calls the players' panels say whose turn it is, and the picture is left clear.
function renderCaption({ scene, caption, photo }) {
  const routine = scene.phase === "play" && !(scene.call || scene.prompt || scene.waiting);
  if (scene.menu || scene.banner || (routine && !scene.notice && !scene.lesson)) return say("", "");
  // Across a room, one line is read. The photo finish and the places show the rest.
  const brief = photo?.why ?? (scene.phase === "result" ? "" : caption.detail);
  const detail = scene.prompt || scene.phase === "paused" ? caption.detail : brief;
  say(caption.title, detail, scene.phase === "play" && scene.call?.seat);
}

/** Of a crowd, the hand that the call names and the first of the others. */
function foremost(hands) {
  const named = hands.filter(({ outcome }) => outcome === "won" || outcome === "mistake");
  const shown = [...new Set([...named, ...hands])].slice(0, HANDS);
  return hands.filter((hand) => shown.includes(hand));
}

function setPhoto(photo) {
  clearTimeout(photoTimer);
  photoTimer = null;
  showPhoto(byId("photo"), photo && { ...photo, hands: foremost(photo.hands) }, catalogs.records);
}

function renderPhoto({ scene, photo }) {
  const movedOn = scene.phase === "play" && !scene.call && !scene.prompt;
  if (movedOn) photoTimer ??= setTimeout(() => setPhoto(null), PHOTO_MS);
  else setPhoto(photo);
}

function blank(title, detail) {
  say(title, detail);
  setPhoto(null);
  for (const id of ["players", "score"]) refill(byId(id), null, () => []);
}

onFrame(({ view }) => {
  if (!view) return;
  for (const render of [renderCaption, renderPlayers, renderScore, renderPhoto]) render(view);
});

on("locked", () => blank(t("overlay.locked"), t("overlay.locked-detail")));
on("closed", ({ why }) => blank(t(`link.${why}`), ""));

await loadWords();
if (!("obsstudio" in window)) keepAwake(); // only a TV has a screen to keep on
connect(keyQuery);

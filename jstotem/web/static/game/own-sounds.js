// Picks a sound to play: one of the owner's own files if there are any, or else the built-in one.

import { on } from "../common/link.js";

export const MAX_SECONDS = 15;
let counts = {};

on("hello", ({ own_sounds }) => (counts = own_sounds));

/** One of the maker's that this browser can decode, at random; else the table's own. */
export async function pickSound(name, load) {
  const urls = Array.from({ length: counts[name] ?? 0 }, (_, n) => `/api/sounds/${name}/${n}`);
  const own = (await Promise.all(urls.map(load))).filter(Boolean);
  return own[Math.floor(Math.random() * own.length)] ?? load(`/sound/${name}`);
}

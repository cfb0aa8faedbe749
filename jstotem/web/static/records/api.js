// Requests to the records API.

import { credentials } from "../common/control.js";
import { inLanguage } from "../common/words.js";
import { words } from "./words.js";

const INDEXING = 202;

export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** Hears `{done, total}` while the table is still reading its recordings, and then null. */
export const progress = { show: (_step) => {} };

async function request(path, options = {}) {
  const headers = { ...credentials(), Prefer: "respond-async" };
  let indexed = false;
  try {
    for (;;) {
      const response = await fetch(inLanguage(path), { ...options, headers });
      if (response.status === INDEXING) {
        indexed = true;
        progress.show(await response.json());
      } else if (response.ok) {
        return await (path === "/api/backup" ? response.blob() : response.json());
      } else {
        throw new Refusal((await response.json()).error ?? words.unreachable, response.status);
      }
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(words.unreachable);
  } finally {
    if (indexed) progress.show(null);
  }
}

/** The JSON at `path`, or a Refusal whose message can be shown. */
export const ask = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);

export const post = (path, wish = {}) =>
  request(path, { method: "POST", body: JSON.stringify(wish) });

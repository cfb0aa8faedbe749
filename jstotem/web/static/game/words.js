// Looks up a message of the table, seat or overlay page by its key.

import { catalogs, format } from "../common/words.js";

export { catalogs, loadWords } from "../common/words.js";

export function t(key, values = {}) {
  const text = key.split(".").reduce((at, part) => at?.[part], catalogs.page);
  if (typeof text !== "string" && !text?.other) throw new Error(`no words for ${key}`);
  return format(text, values);
}

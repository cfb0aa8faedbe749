// The records page's words.

import { catalogs, format, loadWords } from "../common/words.js";

await loadWords();

export const words = catalogs.records;

export const say = (key, values) => format(words[key], values);

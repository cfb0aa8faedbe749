// The current view and its query. Both are kept in the URL, so Back and reload return to them.

const SETTLED_MS = 200;

history.scrollRestoration = "manual"; // a view is built too late for the browser to do it
history.replaceState(history.state ?? { inside: false }, "");

/** `#view/part/part?query` */
export function here() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/);
  const [view, ...parts] = path.split("/");
  return { view, parts: parts.map(decodeURIComponent), query: new URLSearchParams(query) };
}

export const address = (view, ...parts) => `#${[view, ...parts.map(encodeURIComponent)].join("/")}`;

/** Changes the address without making a step in the history. */
export const stayAt = (hash) => history.replaceState(history.state, "", hash);

export function setQuery(values) {
  const { query } = here();
  for (const [key, value] of Object.entries(values)) {
    if (value) query.set(key, value);
    else query.delete(key);
  }
  stayAt(`#${location.hash.slice(1).split("?")[0]}${String(query) && `?${query}`}`);
}

let settled = false;
let timer;

function noteScroll() {
  if (settled) history.replaceState({ ...history.state, scroll: scrollY }, "");
}

addEventListener("click", noteScroll, true);
addEventListener("scroll", () => {
  clearTimeout(timer);
  timer = setTimeout(noteScroll, SETTLED_MS);
});
// The history moves before the view does, and the old view's place must not be noted in between.
addEventListener("popstate", () => {
  settled = false;
});

export function leaving() {
  settled = false;
  history.replaceState(history.state ?? { inside: true }, "");
}

export function arrived() {
  scrollTo(0, history.state.scroll ?? 0);
  settled = true;
}

/** To the view before this one, or to the first if the page was opened here. */
export function goBack() {
  if (history.state.inside) history.back();
  else location.hash = "";
}

// Helpers that build and update DOM elements. Strings become text nodes, so a name is never markup.

export const byId = (id) => document.getElementById(id);

function dress(element, props, children) {
  for (const [key, value] of Object.entries(props)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  fill(element, children);
  return element;
}

/** Replaces the children. Lists are flattened, and null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

/**
 * In `props`, `onNAME` is a listener, `--NAME` a CSS variable and the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const el = (tag, props = {}, ...children) =>
  dress(document.createElement(tag), props, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @returns {SVGElementTagNameMap[Tag]}
 */
export const svg = (tag, props = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

const built = new WeakMap();

/** Rebuilds only when `key` changes, so that a button is never replaced under a finger. */
export function refill(element, key, build) {
  const text = JSON.stringify(key);
  if (built.get(element) === text) return;
  built.set(element, text);
  fill(element, build());
}

/** For `--seat`. A recording can have more seats than there are colors. */
export const seatColor = (seat) => `var(--seat-${seat ? ((seat - 1) % 8) + 1 : "none"})`;

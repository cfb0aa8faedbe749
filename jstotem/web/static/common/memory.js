// What this browser remembers. Storage may be blocked, and the page must work all the same.

export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`jstotem-${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`jstotem-${key}`, JSON.stringify(value));
  } catch {
    // It is only forgotten when the page closes.
  }
}

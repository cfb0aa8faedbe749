// Values kept in the browser's storage. Storage may be blocked, and the page must still work.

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

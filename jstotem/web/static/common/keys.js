// Showing the table a key. It answers with a cookie, and all its pages can then be read from here.

export const showKey = (key) =>
  fetch("/api/key", { headers: { Authorization: `Bearer ${key}` } }).catch(() => {});

/** The query that shows the read-only address's key, for a browser that keeps no cookies. */
export function keyQuery() {
  const key = new URLSearchParams(location.search).get("key");
  return key ? `?${new URLSearchParams({ key })}` : "";
}

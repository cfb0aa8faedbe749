// Sends the table an access key (a join code or a read-only key). The table answers with a cookie.

export const showKey = (key) =>
  fetch("/api/key", { headers: { Authorization: `Bearer ${key}` } }).catch(() => {});

/** The query that shows the read-only address's key, for a browser that keeps no cookies. */
export function keyQuery() {
  const key = new URLSearchParams(location.search).get("key");
  return key ? `?${new URLSearchParams({ key })}` : "";
}

// HTTP requests from a device that controls the table: its credentials, and setting the table's clock.

import { recall } from "./memory.js";

/** The table knows a paired device by its token, and its own machine without one. */
export const credentials = (token = recall("token")) =>
  token ? { Authorization: `Bearer ${token}` } : {};

/** A Pi has no clock of its own to date the games by. */
export function tellTime(token) {
  const east = -new Date().getTimezoneOffset();
  const local = new Date(Date.now() + east * 60_000).toISOString().slice(0, 19);
  const zone = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  const body = JSON.stringify({ now: `${local}${east < 0 ? "-" : "+"}${zone}` });
  fetch("/api/time", { method: "POST", headers: credentials(token), body }).catch(() => {});
}

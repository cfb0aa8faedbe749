// The WebSocket to the table. It reconnects by itself.

import { inLanguage } from "./words.js";

const TRY_AGAIN_LATER = 1013;
// The table says something every two seconds. A browser would wait on a dead one for a minute.
const SILENCE_MS = 7000;
// Each tick of a page is answered, so far less silence than that is worth showing.
const QUIET_MS = 1500;

const handlers = {};
const decoder = new TextDecoder();
let socket;
let timer;
let quietTimer;
let quiet = false;
let query = () => "";

export const on = (type, handler) => (handlers[type] ??= []).push(handler);

function emit(message) {
  for (const handler of handlers[message.type] ?? []) handler(message);
}

export function send(action, fields = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: action, ...fields }));
}

export const command = (name) => send("command", { name });

function after(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

function heard() {
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => emit({ type: "quiet", quiet: (quiet = true) }), QUIET_MS);
  if (quiet) emit({ type: "quiet", quiet: (quiet = false) });
}

/** Closes the connection until the next `connect`. */
export function hangUp(why = "lost") {
  clearTimeout(timer);
  clearTimeout(quietTimer);
  quiet = false;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  emit({ type: "closed", why });
}

function retry(why) {
  hangUp(why);
  after(why === "full" ? 5000 : 1000, () => connect());
}

/** `withQuery` gives the query string, for this connection and the later ones. */
export function connect(withQuery = query) {
  query = withQuery;
  if (socket) return;
  const watch = () => after(SILENCE_MS, () => retry("lost"));
  socket = new WebSocket(inLanguage(`${location.origin.replace("http", "ws")}/ws${query()}`));
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => {
    watch();
    heard();
    emit(JSON.parse(decoder.decode(data)));
  };
  socket.onclose = ({ code }) => retry(code === TRY_AGAIN_LATER ? "full" : "lost");
  watch();
}

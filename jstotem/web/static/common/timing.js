// Keeps play fair over a network. Inputs are timestamped in the browser, and every screen shows
// a card at the time that the table sets.

import { on, send } from "./link.js";

const PLAYING_TICK_MS = 50;
const WATCHING_TICK_MS = 500;
// An event can reach the page this long after it happened, so a tick vouches for no later time.
const DISPATCH_MS = 30;
const LONGEST_WAIT_MS = 1000;

let seatsPlayed = () => [];
let offset = null; // the table's clock less ours, once the table has worked it out
let echo = null; // the table's last answer: when it was sent, and when we heard it
let slowest = 0; // of the answers since the last tick
let vouched = 0;
let ticker;
let tickAt = 0; // 0 while there is no connection

/** `seats` gives the seats that are played on this page. The game waits to hear from those. */
export function playFor(seats) {
  seatsPlayed = seats;
}

function tickIn(ms) {
  clearTimeout(ticker);
  tickAt = performance.now() + ms;
  ticker = setTimeout(tick, ms);
}

function tick() {
  const at = performance.now();
  // A hidden page's timers are slowed, and nobody is playing on it.
  const seats = document.hidden ? [] : seatsPlayed();
  vouched = Math.max(vouched, at - DISPATCH_MS);
  send("tick", { at, until: vouched, seats, echo, slowest });
  slowest = 0;
  tickIn(seats.length ? PLAYING_TICK_MS : WATCHING_TICK_MS);
}

/** The `at` of an input: its event's own time, or now if it has no event. */
export function stamp(event) {
  const now = performance.now();
  if (tickAt > now + DISPATCH_MS) tickIn(DISPATCH_MS + 1); // the first that can vouch for it
  return Math.max(vouched, Math.min(event?.timeStamp ?? now, now));
}

on("hello", tick);
document.addEventListener("visibilitychange", () => tickAt && tick());

on("time", (answer) => {
  const heard = performance.now();
  echo = [answer.now, heard];
  offset = answer.offset;
  if (offset !== null) slowest = Math.max(slowest, heard + offset - answer.now / 1000);
  else if (tickAt > heard + PLAYING_TICK_MS) tickIn(PLAYING_TICK_MS);
});

const handlers = [];
const frames = [];
let turner;

/** Like `on("frame")`, but a frame that turns a card waits for the instant at which all do. */
export const onFrame = (handler) => handlers.push(handler);

function showFrames() {
  clearTimeout(turner);
  while (frames.length) {
    const wait = frames[0].due - performance.now();
    if (wait > 0.5) {
      turner = setTimeout(showFrames, Math.round(wait));
      return;
    }
    const { frame } = frames.shift();
    for (const handler of handlers) handler(frame);
  }
}

on("frame", (frame) => {
  const due = frame.at && offset !== null ? frame.at / 1000 - offset : 0;
  frames.push({ frame, due: Math.min(due, performance.now() + LONGEST_WAIT_MS) });
  showFrames();
});

on("closed", () => {
  clearTimeout(ticker);
  frames.length = tickAt = 0;
  offset = echo = null;
});

// Simulated browsers, each running the page's timing.js on a clock of its own.
// A line in says what reaches them and how far to run; a line out says what they sent.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import vm from "node:vm";

const [script, settings] = process.argv.slice(2);
const source = readFileSync(script, "utf8");
const HOLD_MS = 150;

let now = 0; // the true time, in ms
let sent = [];
const agenda = [];

function at(time, deed) {
  const entry = { time, deed };
  agenda.splice(agenda.findLastIndex((other) => other.time <= time) + 1, 0, entry);
  return entry;
}

async function browser({ seat, origin, drift }) {
  const clock = () => Math.floor(origin + now * (1 + drift)); // whole ms, as in Safari and Firefox
  const handlers = {};
  const send = (action, fields) => sent.push([now, seat, { do: action, ...fields }]);
  const on = (type, handler) => (handlers[type] ??= []).push(handler);
  const context = vm.createContext({
    performance: { now: clock },
    document: { hidden: false, addEventListener() {} },
    setTimeout: (deed, ms) => at(now + ms / (1 + drift), deed),
    clearTimeout: (entry) => entry && (entry.deed = null),
  });
  const link = new vm.SyntheticModule(
    ["on", "send"],
    () => {
      link.setExport("on", on);
      link.setExport("send", send);
    },
    { context },
  );
  const timing = new vm.SourceTextModule(source, { context });
  await timing.link(() => link);
  await timing.evaluate();
  const { onFrame, playFor, stamp } = timing.namespace;

  function grab({ dispatch }) {
    const event = { timeStamp: clock() };
    at(now + dispatch, () => send("grip", { seat, rings: [2, 3, 4], at: stamp(event) }));
    at(now + HOLD_MS, () => send("grip", { seat, rings: [], at: stamp() }));
  }

  playFor(() => [seat]);
  on("finger", grab);
  onFrame(({ finger }) => {
    send("shown");
    if (finger) at(now + finger.reaction, () => grab(finger));
  });
  return [seat, (message) => handlers[message.type].map((handler) => handler(message))];
}

const browsers = new Map(await Promise.all(JSON.parse(settings).map(browser)));

for await (const line of createInterface({ input: process.stdin })) {
  const { until, arrivals } = JSON.parse(line);
  for (const [time, seat, message] of arrivals) at(time, () => browsers.get(seat)(message));
  while (agenda[0]?.time <= until) {
    const { time, deed } = agenda.shift();
    now = time;
    deed?.();
  }
  process.stdout.write(`${JSON.stringify(sent)}\n`);
  sent = [];
}

// Boots MicroPython on one or two emulated Picos, installs the firmware and plays a script.
// Takes a job as JSON on stdin (see ../cost.py); prints the lines that the Pi would hear.
"use strict";
const fs = require("node:fs");
const { Pico } = require("./pico.js");
const { Wiring } = require("./wiring.js");

const job = JSON.parse(fs.readFileSync(0, "utf8"));

function until(pico, text) {
  const limit = pico.chip.clock.nanos + 10e9;
  while (!pico.heard.includes(text)) {
    if (pico.chip.clock.nanos > limit) throw Error(`No "${text}" in: ${pico.heard}`);
    pico.runTo(pico.chip.clock.nanos + 1e6);
  }
  if (pico.heard.includes("Traceback")) throw Error(pico.heard);
  pico.heard = "";
}

function install(files) {
  const pico = new Pico(job.image, job.bootrom);
  for (let ms = 1; !pico.connected; ms++) {
    if (ms > 5000) throw Error("The image did not start its USB port");
    pico.runTo(ms * 1e6);
  }
  pico.type("\r\x01");
  until(pico, "raw REPL; CTRL-B to exit\r\n>");
  for (const [name, text] of Object.entries(files)) {
    pico.type(`with open("${name}", "w") as f: f.write(${JSON.stringify(text)})\x04`);
    until(pico, "\x04>");
  }
  return pico;
}

// Restarts, and runs up to the instant at which the firmware starts its state machine.
function boot(pico) {
  pico.type("\x02\x04");
  const began = pico.chip.clock.nanos;
  while (!pico.chip.pio[0].machines[0].enabled) {
    if (pico.chip.clock.nanos > began + 20e9 || pico.reboots) throw Error(pico.heard);
    pico.runTo(pico.chip.clock.nanos + 20e3);
  }
  console.log(JSON.stringify({ boot_ms: Math.round((pico.chip.clock.nanos - began) / 1e6) }));
  pico.heard = "";
  return pico.chip.clock.nanos;
}

const totem = install(job.totem);
const hub = job.hub ? install(job.hub) : new Pico(job.image, job.bootrom); // which never runs
const onUsb = job.hub ? hub : totem;
totem.addAccelerometer();
totem.slowdown = hub.slowdown = job.slowdown;
const totemZero = boot(totem);
const hubZero = job.hub && boot(hub);
totem.onUartByte = hub.hearUart;
hub.onUartByte = totem.hearUart;
const wiring = new Wiring(totem.chip, hub.chip, job.pins);

for (const [step, action] of job.script.entries()) {
  Object.assign(wiring.scene, action.scene);
  totem.gravity = action.gravity ?? totem.gravity;
  onUsb.reading = action.reading ?? onUsb.reading;
  onUsb.type(action.send ?? "");
  console.log(JSON.stringify({ step, us: wiring.now / 1e3 }));
  for (const end = wiring.now + action.ms * 1e6; wiring.now < end; ) {
    wiring.runTo(wiring.now + 500);
    totem.runTo(totemZero + wiring.now);
    if (job.hub) hub.runTo(hubZero + wiring.now);
    if (!onUsb.heard.includes("\n")) continue;
    const lines = onUsb.heard.split("\n");
    onUsb.heard = lines.pop();
    for (const line of lines) console.log(JSON.stringify({ us: wiring.now / 1e3, line }));
  }
  const stopped = (job.hub && totem.heard) || totem.reboots || hub.reboots;
  if (stopped) throw Error(`A Pico stopped: ${totem.heard}`);
}

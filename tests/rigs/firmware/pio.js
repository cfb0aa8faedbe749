// Both boards' PIO programs, set up as their firmware asked, on the simulated pads and plates.
"use strict";
const fs = require("node:fs");
const { RP2040 } = require("rp2040js");
const { Wiring } = require("../../support/sensing/emulator/wiring.js");

const job = JSON.parse(fs.readFileSync(0, "utf8"));

// What MicroPython's StateMachine() writes to the registers.
function load({ pio, code, pulls, hertz, schedule }) {
  const chip = new RP2040();
  const block = chip.pio[0];
  const machine = block.machines[0];
  chip.clkSys = hertz;
  block.instructions.set(code);
  const sideset = "sideset_base" in pio;
  machine.clockDivInt = Math.floor(hertz / pio.freq);
  machine.clockDivFrac = ((hertz / pio.freq) % 1) * 256;
  machine.execCtrl = (sideset << 30) | (pio.jmp_pin << 24) | ((code.length - 1) << 12);
  machine.shiftCtrl = (pio.out_shiftdir << 19) | (pio.in_shiftdir << 18);
  machine.pinCtrl =
    (sideset ? (2 << 29) | (pio.sideset_base << 10) : 0) |
    (pio.out_init.length << 20) |
    (pio.in_base << 15) |
    pio.out_base;
  const drive = (pin, level) => {
    block.pinDirections |= 1 << pin;
    block.pinValues |= level << pin;
  };
  pio.out_init.forEach((level, i) => drive(pio.out_base + i, level));
  if (sideset) drive(pio.sideset_base, pio.sideset_init);
  // A pin that the firmware leaves alone has its pull-down on.
  chip.gpio.forEach((pin, n) => (pin.padValue = 0x40 | (n in pulls && pulls[n] !== "down" ? 0 : 4)));
  let fed = 0;
  const pushed = [];
  const dma = () => {
    while (!machine.txFIFO.full) machine.writeFIFO(schedule[fed++ % schedule.length]);
    while (!machine.rxFIFO.empty) pushed.push(machine.readFIFO() >>> 0);
  };
  return { chip, machine, dma, pushed };
}

const [totem, hub] = [load(job.totem), load(job.hub)];
const wiring = new Wiring(totem.chip, hub.chip, job.pins);
let sync, plates;
wiring.onSync = (high) => sync.push([wiring.now, high]);
wiring.onPlates = (levels) => plates.push([wiring.now, levels]);
totem.machine.enabled = true;

const results = job.script.map(({ us, hubOn = true, ...scene }) => {
  [sync, plates] = [[], []];
  hub.machine.enabled = hubOn;
  Object.assign(wiring.scene, scene);
  for (const end = wiring.now + us * 1000; wiring.now < end; wiring.runTo(wiring.now + 500)) {
    totem.dma();
    hub.dma();
  }
  return { words: totem.pushed.splice(0), checks: hub.pushed.splice(0), sync, plates };
});
console.log(JSON.stringify(results));

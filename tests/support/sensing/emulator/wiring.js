// What lies between the two Picos' pins: RC pads, plates, fingers and the sync wire.
// It also clocks their PIO, since rp2040js ignores the clock divider. Times are nanoseconds.
// A body here is a plain wire from plate to finger; ../circuit.py has the fuller model.
"use strict";

const VOLTS = 3.3;
const THRESHOLD = 1.3;
const PAD_KOHMS = 680;
const PULL_KOHMS = 60;
const PLATE_PF = 60;
const BODY_PF = 150;

// A pin that is driven, or else drains through a resistor.
class Node {
  constructor() {
    this.volts = 0;
    this.since = 0;
    this.tau = 1;
    this.fallsAt = 0;
  }

  voltsAt(now) {
    return this.volts * Math.exp((this.since - now) / this.tau);
  }

  set(now, volts, tau) {
    Object.assign(this, { volts, since: now, tau });
    this.fallsAt = volts > THRESHOLD ? now + tau * Math.log(volts / THRESHOLD) : now;
  }
}

// Runs state machine 0 for one cycle of its own clock.
function tick(machine, cycle) {
  if (machine.waiting) {
    machine.cycles = cycle + 1;
    machine.checkWait();
  } else if (machine.cycles <= cycle) {
    machine.cycles = cycle;
    machine.step();
  }
}

// Lets a chip's PIO read `nodes` on the pins from `base` on.
function attach(chip, base, nodes, wiring) {
  let levels = 0;
  let validUntil = 0;
  Object.defineProperty(chip, "gpioValues", {
    get() {
      if (wiring.now >= validUntil) {
        levels = 0;
        validUntil = Infinity;
        nodes.forEach((node, i) => {
          if (node.fallsAt > wiring.now) {
            levels |= 1 << (base + i);
            validUntil = Math.min(validUntil, node.fallsAt);
          }
        });
      }
      return levels;
    },
  });
  return () => (validUntil = 0);
}

class Wiring {
  // pins: { pads, syncOut, plates, syncIn }, as GP numbers.
  constructor(totem, hub, pins) {
    Object.assign(this, { totem, hub, pins, now: 0 });
    // fingers: { seat (null for no code), pad, pf }; held: the seats with a hand on their plate.
    this.scene = { fingers: [], held: [], sync: "joined" };
    this.pads = Array.from({ length: 20 }, () => new Node());
    this.plates = Array.from({ length: 8 }, () => new Node());
    this.padsChanged = attach(totem, pins.pads, this.pads, this);
    this.platesChanged = attach(hub, pins.plates, this.plates, this);
    this.seen = { padsDriven: 0, padsHigh: 0, platesDriven: 0, platesHigh: 0, sync: false };
    this.onSync = this.onPlates = () => {};
    this.clocks = [totem, hub].map((chip) => ({ chip, cycle: 0, next: 0 }));
  }

  padPf(pad) {
    const own = this.scene.padPf?.[pad] ?? 10 + ((pad * 7) % 20) * 0.75;
    return this.scene.fingers.reduce((pf, f) => (f.pad === pad ? pf + f.pf : pf), own);
  }

  runTo(end) {
    while (this.now < end) {
      this.now += 25;
      for (const clock of this.clocks) {
        const machine = clock.chip.pio[0].machines[0];
        if (!machine.enabled || this.now < clock.next) continue;
        const divider = machine.clockDivInt + machine.clockDivFrac / 256;
        clock.next = this.now + (divider * 1e9) / clock.chip.clkSys;
        tick(machine, clock.cycle++);
        if (clock.chip === this.totem) this.followTotem();
        else this.followHub();
      }
    }
  }

  followTotem() {
    const { pinValues, pinDirections } = this.totem.pio[0];
    const driven = (pinDirections >> this.pins.pads) & 0xfffff;
    const high = (pinValues >> this.pins.pads) & 0xfffff;
    if (driven !== this.seen.padsDriven || high !== this.seen.padsHigh) {
      Object.assign(this.seen, { padsDriven: driven, padsHigh: high });
      this.pads.forEach((node, pad) => {
        const pin = this.pins.pads + pad;
        const pulled = this.totem.gpio[pin].pulldownEnabled;
        const kohms = pulled ? 1 / (1 / PAD_KOHMS + 1 / PULL_KOHMS) : PAD_KOHMS;
        if ((driven >> pad) & 1) node.set(this.now, VOLTS * ((high >> pad) & 1), Infinity);
        else node.set(this.now, node.voltsAt(this.now), kohms * this.padPf(pad));
      });
      this.padsChanged();
    }
    const sync = !!((pinValues & pinDirections) & (1 << this.pins.syncOut));
    if (sync !== this.seen.sync) this.onSync((this.seen.sync = sync));
    const arriving = { joined: sync, cut: false, high: true }[this.scene.sync];
    this.hub.gpio[this.pins.syncIn].rawInputValue = arriving;
  }

  followHub() {
    const { pinValues, pinDirections } = this.hub.pio[0];
    const driven = (pinDirections >> this.pins.plates) & 0xff;
    const high = (pinValues >> this.pins.plates) & 0xff;
    if (driven === this.seen.platesDriven && high === this.seen.platesHigh) return;
    const moved = high ^ this.seen.platesHigh;
    Object.assign(this.seen, { platesDriven: driven, platesHigh: high });
    if (moved) this.onPlates(high);
    this.plates.forEach((node, plate) => {
      const pf = PLATE_PF + (this.scene.held.includes(plate + 1) ? BODY_PF : 0);
      const kohms = this.hub.gpio[this.pins.plates + plate].pulldownEnabled ? PULL_KOHMS : Infinity;
      if ((driven >> plate) & 1) node.set(this.now, VOLTS * ((high >> plate) & 1), Infinity);
      else node.set(this.now, node.voltsAt(this.now), kohms * pf);
    });
    this.platesChanged();
    for (const { seat, pad, pf } of this.scene.fingers) {
      if (!this.scene.held.includes(seat) || !((moved >> (seat - 1)) & 1)) continue;
      if ((this.seen.padsDriven >> pad) & 1) continue;
      const step = ((high >> (seat - 1)) & 1 ? VOLTS : -VOLTS) * (pf / this.padPf(pad));
      this.pads[pad].set(this.now, this.pads[pad].voltsAt(this.now) + step, this.pads[pad].tau);
      this.padsChanged();
    }
  }
}

module.exports = { Wiring };

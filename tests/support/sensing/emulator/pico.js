// A whole Pico in rp2040js, with the parts that it leaves out and that the firmware's timing
// depends on: the flash and its cache, the UART's FIFOs, a USB host that may stop reading.
"use strict";
const fs = require("node:fs");
const { Simulator, USBCDC } = require("rp2040js");

const FLASH = 0x10000000;
// A miss fetches 8 bytes in 28 clocks of the flash, which runs at a quarter of 200 MHz.
const MISS_CYCLES = 28 * 4 + 8;
const BYTE_NS = 1e10 / 921600;
const PACKET_NS = 60e3;
const EP2_IN = 0x90;

function loadImage(chip, path) {
  const image = fs.readFileSync(path);
  if (image.toString("latin1", 0, 4) !== "UF2\n") return chip.flash.set(image);
  for (let at = 0; at < image.length; at += 512) {
    const payload = image.subarray(at + 32, at + 32 + image.readUInt32LE(at + 16));
    chip.flash.set(payload, image.readUInt32LE(at + 12) - FLASH);
  }
}

class Pico {
  constructor(imagePath, bootromPath) {
    this.chip = new Simulator().rp2040;
    const chip = this.chip;
    chip.logger = { debug() {}, info() {}, warn() {}, error() {} };
    const words = fs.readFileSync(bootromPath, "latin1").match(/0x[0-9a-f]{8}/g);
    chip.loadBootrom(Uint32Array.from(words, Number));
    loadImage(chip, imagePath);
    chip.core.PC = FLASH;
    for (const pio of chip.pio) pio.run = () => {}; // wiring.js clocks it
    // The ring oscillator, from which os.urandom draws: running, with an arbitrary bit.
    chip.peripherals[0x40060].readUint32 = () => 0x1000 | ((chip.clock.nanos / 56) & 1);
    chip.onBreak = () => {
      throw Error("MicroPython panicked");
    };
    this.reboots = 0;
    chip.peripherals[0x40058].onWatchdogTrigger = () => this.reboots++;
    this.stalls = 0;
    this.slowdown = 1;
    this.addFlash();
    this.addCache();
    this.addUart();
    this.addUsb();
  }

  // The boot ROM's routines for writing flash, by address.
  addFlash() {
    const { chip } = this;
    const r = chip.core.registers;
    const routines = {
      RE: () => chip.flash.fill(0xff, r[0], r[0] + r[1]),
      RP: () => chip.flash.set(chip.sram.subarray(r[1] - 0x20000000).subarray(0, r[2]), r[0]),
      EX: () => {},
    };
    this.routines = new Map();
    for (let at = chip.readUint16(0x14); chip.readUint16(at); at += 4) {
      const code = String.fromCharCode(chip.readUint8(at), chip.readUint8(at + 1));
      if (routines[code]) this.routines.set(chip.readUint16(at + 2) & ~1, routines[code]);
    }
  }

  // 16 kB in two ways of 8-byte lines.
  addCache() {
    const newer = new Int32Array(1024);
    const older = new Int32Array(1024);
    for (const name of ["readUint8", "readUint16", "readUint32"]) {
      const read = this.chip[name].bind(this.chip);
      this.chip[name] = (address) => {
        if (address >>> 24 === 0x10) {
          const line = address >>> 3;
          const set = line & 1023;
          if (newer[set] !== line) {
            if (older[set] !== line) this.stalls += MISS_CYCLES;
            older[set] = newer[set];
            newer[set] = line;
          }
        }
        return read(address);
      };
    }
  }

  // FIFOs of 32 bytes, with interrupts at 4 bytes or after a pause, as the SDK sets them.
  addUart() {
    const { clock } = this.chip;
    const uart = this.chip.uart[1];
    const [RX, TX, PAUSE] = [0x10, 0x20, 0x40];
    const sending = [];
    const raise = (bits) => {
      uart.interruptStatus |= bits;
      uart.checkInterrupts();
    };
    uart.checkInterrupts = () => {
      if (uart.rxFIFO.itemCount < 4) uart.interruptStatus &= ~RX;
      if (uart.rxFIFO.empty) uart.interruptStatus &= ~PAUSE;
      if (sending.length > 4) uart.interruptStatus &= ~TX;
      this.chip.setInterrupt(uart.irq, !!(uart.interruptStatus & uart.interruptMask));
    };
    Object.defineProperty(uart, "flags", {
      get: () =>
        (uart.rxFIFO.empty ? 0x10 : 0) |
        (sending.length >= 32 ? 0x20 : 0) |
        (sending.length ? 0x08 : 0x80),
    });
    const sent = clock.createAlarm(() => {
      this.onUartByte?.(sending.shift());
      if (sending.length === 4) raise(TX);
      if (sending.length) sent.schedule(BYTE_NS);
    });
    uart.onByte = (byte) => {
      if (sending.push(byte) === 1) sent.schedule(BYTE_NS);
      uart.checkInterrupts();
    };
    const pause = clock.createAlarm(() => raise(PAUSE));
    this.hearUart = (byte) => {
      if (!uart.enabled) return;
      uart.rxFIFO.push(byte);
      raise(RX);
      pause.schedule(BYTE_NS * 3.2);
    };
  }

  addUsb() {
    const { usbCtrl, clock, usbDPRAMView } = this.chip;
    this.cdc = new USBCDC(usbCtrl);
    this.cdc.onDeviceConnected = () => (this.connected = true);
    this.heard = "";
    this.cdc.onSerialData = (bytes) => (this.heard += Buffer.from(bytes).toString("latin1"));
    this.reading = true;
    this.toSend = [];
    const updated = usbCtrl.DPRAMUpdated.bind(usbCtrl);
    const collect = clock.createAlarm(() => {
      if (this.reading) updated(EP2_IN, usbDPRAMView.getUint32(EP2_IN, true));
      else collect.schedule(PACKET_NS);
    });
    usbCtrl.DPRAMUpdated = (offset, value) => {
      if (offset === EP2_IN && value & 0x400) collect.schedule(PACKET_NS);
      else updated(offset, value);
    };
    const deliver = clock.createAlarm(() => {
      while (this.toSend.length && !this.cdc.txFIFO.full) {
        this.cdc.sendSerialByte(this.toSend.shift());
      }
      deliver.schedule(PACKET_NS);
    });
    deliver.schedule(PACKET_NS);
  }

  // A LIS3DH that reports `gravity`, in thousandths of g, on a 400 kHz bus.
  addAccelerometer() {
    const bus = this.chip.i2c[1];
    const registers = new DataView(new ArrayBuffer(128));
    registers.setUint8(0x0f, 0x33);
    this.gravity = [0, 0, 1000];
    let register;
    // The processor waits for each byte anyway, so its 22.5 us are charged as a stall.
    const afterAByte = (then) => ((this.stalls += 22.5e-6 * this.chip.clkSys), then());
    bus.onConnect = (address, reading) => {
      if (!reading) register = null;
      const running = registers.getUint8(0x20) >> 4;
      this.gravity.forEach((mg, i) => registers.setInt16(0x28 + 2 * i, running && mg * 16, true));
      afterAByte(() => bus.completeConnect(address === 0x19));
    };
    bus.onWriteByte = (byte) => {
      if (register === null) register = byte;
      else registers.setUint8(register & 0x7f, byte);
      afterAByte(() => bus.completeWrite(true));
    };
    bus.onReadByte = () => {
      const byte = registers.getUint8(register & 0x7f);
      if (register & 0x80) register++;
      afterAByte(() => bus.completeRead(byte));
    };
  }

  type(text) {
    for (const byte of Buffer.from(text, "latin1")) this.toSend.push(byte);
  }

  runTo(end) {
    const { core, clock } = this.chip;
    while (clock.nanos < end) {
      if (core.waiting && !core.interruptsUpdated) {
        clock.tick(Math.max(1, Math.min(end - clock.nanos, clock.nanosToNextAlarm)));
        continue;
      }
      if (core.waiting) {
        if (!core.checkForInterrupts()) continue;
        core.waiting = false;
      }
      const routine = core.PC < 0x4000 && this.routines.get(core.PC);
      if (routine) {
        routine();
        core.PC = core.LR & ~1;
      }
      this.stalls = 0;
      const cycles = core.executeInstruction();
      clock.tick(((cycles + this.stalls) * this.slowdown * 1e9) / this.chip.clkSys);
    }
  }
}

module.exports = { Pico };

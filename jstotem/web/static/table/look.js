// Whether this browser draws the cards as cards, or as the table's LEDs show them.

import { recall, remember } from "../common/memory.js";
import { update } from "../game/state.js";

let leds = recall("led-look") === true;

export const ledLook = () => leds;

export function setLedLook(chosen) {
  leds = chosen;
  remember("led-look", leds);
  update();
}

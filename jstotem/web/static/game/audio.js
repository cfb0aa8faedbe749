// Plays the table's own sounds and speech.

import { recall, remember } from "../common/memory.js";
import { MAX_SECONDS, pickSound } from "./own-sounds.js";
import { state, update } from "./state.js";

const STALE_MS = 700;
const SPEECH_AFTER_S = 0.25;
const KEPT = 300;

// An offline context decodes before the first click, which is when a browser lets us play.
const decoder = new OfflineAudioContext(1, 1, 44100);
const buffers = new Map();
let context;
let volume;
const speaking = new Set();
let saidAt = 0; // on the context's clock, when all that is queued will have been said
let wanted = recall("sound");

// A real table has its own speaker, and a second one in the room would echo.
export const soundOn = () => wanted ?? state.virtual;

export function toggleSound() {
  wanted = !soundOn();
  remember("sound", wanted);
  hush();
  update();
}

function load(url) {
  if (!buffers.has(url)) {
    if (buffers.size > KEPT) buffers.clear();
    const decoded = fetch(url)
      .then((response) => response.arrayBuffer())
      .then((bytes) => decoder.decodeAudioData(bytes))
      .catch(() => void buffers.delete(url)); // not spoken yet: the tone serves
    buffers.set(url, decoded);
  }
  return buffers.get(url);
}

export async function preload(names) {
  for (const name of names) if (soundOn()) await pickSound(name, load);
}

function start(buffer, at) {
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(volume);
  source.start(at, 0, MAX_SECONDS);
  return source;
}

function hush() {
  for (const source of speaking) source.stop();
  speaking.clear();
  saidAt = 0;
}

export async function play({ sound, speech, interrupts }) {
  if (!soundOn() || context?.state !== "running") return;
  const { options } = state.scene;
  const asked = performance.now();
  const fresh = () => performance.now() - asked < STALE_MS;
  volume.gain.value = options.volume / 100;
  const loading = Promise.all(options.voice ? speech.map((key) => load(`/speech/${key}`)) : []);
  const tone = sound && (await pickSound(sound, load));
  if (tone && fresh()) start(tone, 0);
  const fragments = await loading;
  if (!fragments.length || !fragments.every(Boolean) || !fresh()) return;
  if (interrupts) hush();
  saidAt = Math.max(saidAt, context.currentTime + Math.min(tone?.duration ?? 0, SPEECH_AFTER_S));
  for (const fragment of fragments) {
    const source = start(fragment, saidAt);
    speaking.add(source);
    source.addEventListener("ended", () => speaking.delete(source));
    saidAt += fragment.duration;
  }
}

function unlock() {
  if (!context) {
    context = new AudioContext({ latencyHint: "interactive" });
    volume = new GainNode(context);
    volume.connect(context.destination);
  }
  if (context.state !== "running") context.resume();
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, unlock, { capture: true });

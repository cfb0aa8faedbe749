// The photo finish: each hand closing on the totem's rings, in slow motion.

import { el, seatColor, svg } from "./dom.js";
import { format } from "./words.js";

const RINGS = 10;
const RING_HEIGHT = 9;
const MAX_FINGERS = 5;
const PLAY_MS = 2600;
const RUN_UP = 0.12; // the share of the film before the first hand lands
const LANE_HEIGHT = 12;

const showing = new WeakMap();

/** Play `photo` in `element`. The same photo again changes nothing, and null clears it. */
export function showPhoto(element, photo, words) {
  const key = JSON.stringify(photo ?? null);
  if (showing.get(element)?.key === key) return;
  showing.get(element)?.stop();
  if (!photo) {
    showing.delete(element);
    element.replaceChildren();
    return;
  }

  const end = Math.max(photo.end_ms, 1);
  const start = (-end * RUN_UP) / (1 - RUN_UP);
  const hands = photo.hands.map((hand) => handOnTotem(hand, words));
  const strip = filmStrip(photo.hands, start, end);
  const clock = el("span", { class: "photo-clock" });
  const slider = el("input", { type: "range", max: 100, "aria-label": words.photo_time });
  const again = el(
    "button",
    { type: "button", "aria-label": words.photo_again, title: words.photo_again },
    svg("svg", { viewBox: "0 0 10 10" }, svg("path", { d: "M3 1.5 9 5 3 8.5z" })),
  );
  const figure = el(
    "figure",
    { class: "photo", "aria-label": words.photo_finish },
    el("figcaption", {}, photo.why),
    el(
      "div",
      { class: "photo-hands" },
      hands.map((hand) => hand.element),
    ),
    el("div", { class: "photo-film" }, again, el("div", {}, strip.element, slider), clock),
  );
  figure.classList.toggle("photo-crowd", hands.length > 4);

  function seek(share) {
    const ms = share >= 1 ? end : start + (end - start) * share;
    for (const hand of hands) hand.seek(ms);
    strip.seek(share);
    slider.valueAsNumber = share * 100;
    clock.textContent = format(words.ms, { ms: Math.max(0, Math.round(ms)) });
    slider.setAttribute("aria-valuetext", clock.textContent);
    figure.classList.toggle("photo-judged", share >= 1);
  }

  let frame;
  const stop = () => cancelAnimationFrame(frame);
  function play() {
    stop();
    seek(0);
    let began;
    frame = requestAnimationFrame(function advance(now) {
      began ??= now;
      const share = Math.min(1, (now - began) / PLAY_MS);
      seek(share);
      if (share < 1) frame = requestAnimationFrame(advance);
    });
  }

  again.addEventListener("click", play);
  slider.addEventListener("input", () => {
    stop();
    seek(slider.valueAsNumber / 100);
  });
  showing.set(element, { key, stop });
  element.replaceChildren(figure);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(1);
  else play();
}

function handOnTotem(hand, words) {
  const rings = Array.from({ length: RINGS }, (_, ring) => {
    const y = 6 + (RINGS - 1 - ring) * RING_HEIGHT;
    return svg(
      "g",
      { class: "photo-ring" },
      svg("rect", { class: "photo-pad", x: 21, y, width: 22, height: 7.6, rx: 1.5 }),
      svg("rect", { class: "photo-finger", x: 25, y, width: 34, height: 7.6, rx: 3.8 }),
    );
  });
  const wood = "M15 0h34l-5 6v89l6 7H14l6-7V6z";
  const count = el("span", { class: "photo-count" });
  const landed = hand.reaction_ms !== null && format(words.photo_landed, { ms: hand.reaction_ms });
  const element = el(
    "div",
    { class: `photo-hand photo-${hand.outcome}`, "--seat": seatColor(hand.seat) },
    el("bdi", { class: "photo-name", title: hand.name }, hand.name),
    svg(
      "svg",
      { viewBox: "0 0 64 102", "aria-hidden": "true" },
      svg("path", { class: "photo-wood", d: wood }),
      rings,
    ),
    count,
    el("span", { class: `photo-margin${hand.too_close ? " photo-close" : ""}` }, hand.margin),
    landed && el("span", { class: "photo-landed" }, landed),
  );

  function seek(ms) {
    const grip = hand.grips.findLast((each) => each.ms <= ms);
    for (const [n, ring] of rings.entries())
      ring.classList.toggle("photo-held", !!grip?.rings.includes(n));
    element.classList.toggle("photo-down", !!grip);
    // A hand that was not counted in the end is given no number on the way there either.
    const counted = hand.grips.at(-1)?.counted && grip?.counted;
    const fingers = counted ? format(words.photo_fingers, { count: grip.fingers }) : "\u00a0";
    count.textContent = hand.outcome === "late" ? words.photo_late : fingers;
  }
  return { element, seek };
}

// A lane for each hand, which starts where it lands and thickens with each finger.
function filmStrip(hands, start, end) {
  const x = (ms) => (100 * (ms - start)) / (end - start);
  const height = hands.length * LANE_HEIGHT;
  const lanes = hands.map((hand, lane) => {
    const steps = hand.grips.map((grip, n) => {
      const thickness = ((LANE_HEIGHT - 2) * grip.fingers) / MAX_FINGERS;
      const [from, to] = [x(grip.ms), x(hand.grips[n + 1]?.ms ?? end)];
      return `M${from} ${(lane + 1) * LANE_HEIGHT - 1}H${to}v${-thickness}H${from}z`;
    });
    return svg("path", { class: "photo-lane", d: steps.join(""), "--seat": seatColor(hand.seat) });
  });
  const unplayed = svg("rect", { class: "photo-unplayed", width: 100, height });
  const element = svg(
    "svg",
    { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    lanes,
    unplayed,
  );
  element.style.setProperty("--lanes", hands.length);
  return { element, seek: (share) => unplayed.setAttribute("x", String(share * 100)) };
}

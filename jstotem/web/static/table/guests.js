// Letting phones in: the QR code, the card to print, and taking seats and pairings back.

import { byId, el, fill, refill, seatColor, svg } from "../common/dom.js";
import { on, send } from "../common/link.js";
import { openDialog } from "../game/dialog.js";
import { inPlay, mayAct, seatOf, state, update } from "../game/state.js";
import { t } from "../game/words.js";
import { sharing } from "./sharing.js";

const ASK_MS = 10_000; // the table's address can change
let guests = null;

const ask = () => state.control && send("ask-guests");
setInterval(() => state.scene && !inPlay() && ask(), ASK_MS);
on("hello", ({ control }) => control && send("ask-guests"));
on("paired", () => send("ask-guests"));

on("guests", (message) => {
  guests = message;
  update({ known: message.known });
});

function qrCode({ qr }, label = t("guests.qr")) {
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  const box = `0 0 ${qr.length} ${qr.length}`;
  const props = { class: "qr", viewBox: box, role: "img", "aria-label": label };
  return svg("svg", props, svg("path", { d: runs.join("") }));
}

const link = ({ url }) => el("a", { class: "address", href: url, target: "_blank" }, url);
const button = (words, onclick) => el("button", { class: "button small", onclick }, words);

function printOut(...parts) {
  fill(byId("print"), el("h2", {}, t("guests.card")), ...parts);
  addEventListener("afterprint", () => fill(byId("print")), { once: true });
  print();
}

function printCard() {
  const steps = ["wifi", "scan", "sit"].map((step) => el("li", {}, t(`guests.step-${step}`)));
  printOut(qrCode(guests), el("ol", {}, steps), el("p", {}, guests.url));
}

function printWifiCard() {
  const { wifi } = guests;
  const steps = [
    el("li", {}, t("guests.step-own-wifi", wifi), qrCode(wifi, t("guests.wifi-qr"))),
    el("li", {}, t("guests.step-stay")),
    el("li", {}, t("guests.step-scan"), qrCode(wifi.invitation)),
    el("li", {}, t("guests.step-sit")),
  ];
  printOut(el("ol", {}, steps), el("p", {}, wifi.invitation.url));
}

function seatRow(seat) {
  const name = seatOf(seat)?.next_name || t("seat.unnamed", { seat });
  const here = seatOf(seat)?.phone === "here";
  const free = button(t("guests.free"), () => send("free-seat", { seat }));
  free.setAttribute("aria-label", t("guests.free-label", { name }));
  return el(
    "div",
    { class: "row guest", "--seat": seatColor(seat) },
    el("span", {}, el("bdi", {}, name), el("small", {}, t(here ? "guests.here" : "guests.away"))),
    free,
  );
}

function details() {
  const { url, paired } = guests;
  const seats = state.scene.seats.filter(({ reserved }) => reserved).map(({ seat }) => seat);
  const invitation = url && [
    qrCode(guests),
    link(guests),
    el(
      "div",
      { class: "buttons" },
      button(t("guests.print"), printCard),
      button(t("guests.renew"), () => send("renew-invitation")),
    ),
    el("p", { class: "note" }, t("guests.renew-note")),
  ];
  const closed = t(state.virtual ? "guests.closed-virtual" : "guests.closed");
  return [
    invitation || el("p", {}, closed),
    guests.wifi && el("div", { class: "buttons" }, button(t("guests.print-wifi"), printWifiCard)),
    seats.map(seatRow),
    paired > 0 &&
      el(
        "div",
        { class: "row" },
        el("span", {}, t("guests.paired", { count: paired })),
        button(t("guests.unpair"), () => send("unpair-others")),
      ),
  ];
}

function openGuests() {
  const content = el("div", { class: "guests" });
  const phones = () => state.scene.seats.map((seat) => [seat.next_name, seat.phone, seat.reserved]);
  openDialog(t("guests.title"), [content, sharing()], {
    onChange: () => refill(content, [guests, phones()], details),
  });
  ask();
}

export function renderGuests({ scene }) {
  const shown = guests && mayAct() && !inPlay();
  const url = shown && scene.phase === "lobby" && !scene.finale && guests.url;
  const manage = () => button(t("guests.title"), openGuests);
  refill(byId("guests"), [Boolean(shown), url], () => {
    if (!url) return shown && manage();
    const words = el("div", {}, el("h3", {}, t("guests.scan")), link(guests), manage());
    return el("div", { class: "card invitation" }, qrCode(guests), words);
  });
}

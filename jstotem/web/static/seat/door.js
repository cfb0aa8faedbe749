// Joining: picking a seat with the QR code's key, and getting it back later with a saved token.

import { byId, el, refill, seatColor, setText } from "../common/dom.js";
import { showKey } from "../common/keys.js";
import { connect, hangUp, on, send } from "../common/link.js";
import { recall, remember } from "../common/memory.js";
import { languageSwitch } from "../common/words.js";
import { closeDialog } from "../game/dialog.js";
import { newcomerField } from "../game/names.js";
import { inPlay, seatOf, state, update } from "../game/state.js";
import { t } from "../game/words.js";

const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];
let token = recall("seat");
let invited = false; // the code has been accepted
let refusal = null;
let picked = null;
let chosen = false; // by a tap, and not just as the first free seat
let asking = null; // the seat that this browser has asked to have back
let form;
let remembered;

const code = () => location.hash.slice(1);
const knock = () => token || send("show-invitation", { code: code() });

function keep(next) {
  token = next;
  remember("seat", token);
}

export function enter() {
  refusal = null;
  token ??= recall("seat"); // another tab may have joined since
  connect(() => (token ? `?seat=${encodeURIComponent(token)}` : ""));
}

on("hello", knock);
addEventListener("hashchange", knock);

// A phone that locks leaves its connection open, and the table would go on counting on it.
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : enter()));

on("invited", (message) => {
  if (!invited) showKey(code());
  invited = true;
  if (refusal === "code") refusal = null;
  update({ known: message.known });
});

on("asking", ({ seat }) => {
  asking = seat;
  refusal = null;
  update();
});
on("closed", () => (asking = null));

on("seated", (message) => {
  asking = null;
  keep(message.token);
  showKey(token);
  refusal = null;
  invited = false;
  update({ seat: message.seat, known: message.known });
});

on("unseated", ({ why }) => {
  refusal = why;
  asking = null;
  if (why === "code") invited = false;
  if (why === "elsewhere") hangUp();
  if (why === "freed" || why === "left") {
    keep(null);
    knock();
  }
  closeDialog();
  update({ seat: null });
});

function choices() {
  return SEATS.map((seat) => {
    const { joined, bot, next_deal, next_name, reserved } = seatOf(seat) ?? {};
    const busy = joined && bot && (inPlay() || state.scene.phase === "paused");
    const occupant = (next_deal || reserved) && (next_name || t("seat.person"));
    return { seat, closed: Boolean(busy), reserved, occupant };
  });
}

function pick(seat) {
  picked = seat;
  chosen = true;
  update();
}

function choice({ seat, closed, reserved, occupant }) {
  const props = { type: "radio", name: "seat", disabled: closed, checked: seat === picked };
  return el(
    "label",
    { "--seat": seatColor(seat), class: reserved && "reserved" },
    el("input", { ...props, required: true, onchange: () => pick(seat) }),
    el(
      "span",
      {},
      el("b", {}, t("seat.unnamed", { seat })),
      el("bdi", {}, occupant || t(closed ? "join.taken" : "join.free")),
    ),
  );
}

// Built once, so that a name being typed survives the others sitting down.
function buildForm() {
  const value = recall("name") ?? "";
  const { input: name, parts, known, refresh } = newcomerField(value);
  const seats = el("fieldset", { class: "seats", "aria-label": t("join.pick") });
  const sit = el("button", { class: "button main" }, t("join.sit"));
  const onsubmit = (event) => {
    event.preventDefault();
    name.blur();
    if (seatOf(picked)?.reserved) send("ask-for-seat", { code: code(), seat: picked });
    else send("take-seat", { code: code(), seat: picked, name: name.value, known: known() });
  };
  const label = el("label", {}, t("join.name"), name);
  const root = el("form", { onsubmit }, seats, label, parts, sit);
  return { root, seats, sit, refresh };
}

function renderForm() {
  form ??= buildForm();
  const all = choices();
  const open = all.filter(({ closed }) => !closed);
  const free = open.filter(({ reserved }) => !reserved);
  if (!(chosen ? open : free).some(({ seat }) => seat === picked)) {
    picked = (free.find(({ occupant }) => !occupant) ?? free[0])?.seat;
  }
  refill(form.seats, all, () => all.map(choice));
  form.refresh(picked);
  const theirs = Boolean(seatOf(picked)?.reserved);
  form.root.classList.toggle("asking", theirs);
  setText(form.sit, t(theirs ? "join.ask-back" : "join.sit"));
  form.sit.disabled = !picked || Boolean(state.offline);
}

function words(choosing) {
  if (refusal === "elsewhere") return [t("join.elsewhere"), ""];
  if (state.offline) return [t(`link.${state.offline}`), t(`link.${state.offline}-detail`)];
  if (refusal === "code") return [t("join.scan"), t("join.code")];
  if (!choosing) return [t("link.connecting"), ""];
  if (asking) return [t("join.asking"), t("join.asking-detail")];
  if (!picked) return [t("join.full"), t("join.full-detail")];
  return [t("join.pick"), refusal ? t(`join.why-${refusal}`) : ""];
}

const heading = el("div", { role: "status" });

// The table may have made it "Sam 2", who must not come back as the first Sam.
function rememberName(name) {
  if (name && name !== remembered) remember("name", (remembered = name));
}

export function renderDoor({ scene, seat }) {
  if (scene && seat && !seatOf(seat)?.next_bot) rememberName(seatOf(seat)?.next_name);
  const choosing = Boolean(invited && scene);
  if (choosing) renderForm();
  const [title, detail] = words(choosing);
  refill(heading, [title, detail], () => [el("h1", {}, title), el("p", {}, detail)]);
  const elsewhere = refusal === "elsewhere";
  refill(byId("door"), [choosing, elsewhere], () => [
    el("img", { src: "/static/common/icon.svg", alt: "" }),
    heading,
    choosing && form.root,
    elsewhere && el("button", { class: "button main", onclick: enter }, t("join.here")),
    languageSwitch(),
  ]);
}

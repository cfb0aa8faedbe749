// What the table keeps: the lobby's quick choices, and the dialog with all the rest.

import { byId, el, refill } from "../common/dom.js";
import { send } from "../common/link.js";
import { openDialog } from "../game/dialog.js";
import { mayAct, state } from "../game/state.js";
import { catalogs, t } from "../game/words.js";
import { entry, oneOf, percent, syncFields, toggle } from "./fields.js";
import { ledLook, setLedLook } from "./look.js";

const CHOICES = {
  ending: ["last-two", "first-out"],
  color_match: ["until-arrow", "until-grab", "until-covered"],
  plate_hand: ["free", "stays"],
};

const rules = () => state.scene.options.rules;
const setRule = (key, value) => send("prefer", { rules: { [key]: value } });
const option = (key) => [
  () => state.scene.options[key],
  (value) => send("prefer", { [key]: value }),
];
const worded = (values) => values.map((value) => [value, t(`options.${value}`)]);

const quickChoices = () => [
  state.virtual_totem &&
    oneOf(t("options.bots"), worded(["easy", "normal", "hard"]), ...option("bot_level")),
  toggle(t("options.children"), ...option("children"), t("options.children-note")),
  toggle(t("options.color-blind"), ...option("color_blind"), t("options.color-blind-note")),
  toggle(
    t("options.real-cards"),
    () => rules().cards === "real",
    (real) => setRule("cards", real ? "real" : "virtual"),
    t(state.virtual_totem ? "options.real-cards-no-bots" : "options.real-cards-note"),
  ),
];

function houseRules() {
  const choices = Object.entries(CHOICES).map(([key, values]) =>
    oneOf(
      t(`rules.${key}`),
      worded(values),
      () => rules()[key],
      (value) => setRule(key, value),
    ),
  );
  const number = { type: "number", min: 0, step: "any", required: true };
  const times = Object.keys(rules())
    .filter((key) => key.endsWith("_ms"))
    .map((key) =>
      entry(
        t(`rules.${key}`),
        number,
        () => rules()[key],
        (ms) => setRule(key, Number(ms)),
      ),
    );
  const reset = () => send("prefer", { reset_rules: true });
  return [
    el("h3", {}, t("rules.title")),
    el("p", { class: "note" }, t("rules.note")),
    choices,
    el("details", { class: "card" }, el("summary", {}, t("rules.times")), times),
    el("button", { class: "button small", onclick: reset }, t("rules.reset")),
  ];
}

function tableSettings() {
  return [
    percent(t("options.volume"), {}, ...option("volume")),
    percent(t("options.brightness"), { min: 5 }, ...option("brightness")),
    toggle(t("options.voice"), ...option("voice")),
    oneOf(t("options.language"), Object.entries(catalogs.languages), ...option("language")),
    quickChoices(),
    houseRules(),
  ];
}

export function openSettings() {
  const content = [
    toggle(t("options.led-look"), ledLook, setLedLook, t("options.led-look-note")),
    mayAct() && tableSettings(),
    el("p", { class: "note" }, `jstotem ${state.version}`),
  ];
  openDialog(t("tools.settings"), content, { onChange: () => syncFields(byId("dialog")) });
}

export function renderSetup({ scene }) {
  const shown = scene.phase === "lobby" && !scene.finale && mayAct();
  refill(byId("setup"), shown, () => shown && el("div", { class: "card" }, quickChoices()));
  syncFields(byId("setup"));
}

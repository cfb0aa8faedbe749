// The host's part of the Phones dialog: the network for the QR code, and the read-only address.

import { credentials } from "../common/control.js";
import { el, fill } from "../common/dom.js";
import { inLanguage } from "../common/words.js";
import { complain } from "../game/dialog.js";
import { t } from "../game/words.js";

const button = (words, onclick) => el("button", { class: "button small", onclick }, words);

function copyable(label, address) {
  const field = el("input", { type: "text", readonly: true, value: address, "aria-label": label });
  const copy = button(t("sharing.copy"), () => {
    field.select();
    // Browsers offer the newer clipboard only over HTTPS.
    if (document.execCommand("copy")) fill(copy, t("sharing.copied"));
  });
  return el("div", { class: "copyable" }, el("span", {}, label), field, copy);
}

function networks({ address, addresses }, pick) {
  const options = addresses.map((value) =>
    el("option", { value, selected: address.endsWith(`/${value}/`) }, value),
  );
  const select = el("select", { onchange: () => pick(select.value) }, options);
  return el("label", { class: "row" }, t("sharing.network"), select);
}

/** It fills itself in once the table has answered. */
export function sharing() {
  const section = el("section", { class: "sharing" });
  const pick = (address) => ask("POST", `/pick?${new URLSearchParams({ address })}`);
  const revoke = () => ask("POST", "/revoke", t("sharing.revoked"));

  async function ask(method, path = "", news = "") {
    const asked = fetch(inLanguage(`/api/sharing${path}`), { method, headers: credentials() });
    const shared = await asked.then((answer) => answer.json()).catch(() => null);
    if (!shared?.key) return complain(shared?.error ?? t("link.lost"));
    const at = (page) => `${shared.address ?? `${location.origin}/`}${page}?key=${shared.key}`;
    fill(
      section,
      shared.addresses.length > 1 && networks(shared, pick),
      el("h3", {}, t("sharing.title")),
      el("p", { class: "note", role: "status" }, news || t("sharing.note")),
      copyable(t("sharing.overlay"), at("overlay")),
      copyable(t("sharing.events"), at("api/events")),
      el("div", { class: "buttons" }, button(t("sharing.revoke"), revoke)),
    );
  }

  ask("GET");
  return section;
}

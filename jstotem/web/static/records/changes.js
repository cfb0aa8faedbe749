// Renaming, merging, deleting and undoing, and downloading a backup or an export.

import { el } from "../common/dom.js";
import { ask, post } from "./api.js";
import { announce, confirmThen } from "./dialog.js";
import { button, heading, note, section } from "./parts.js";
import { goBack } from "./place.js";
import { say, words } from "./words.js";

const NAME_TAKEN = 409;
const MAX_NAME = 24;

const complain = (error) => announce(el("span", { class: "problem" }, error.message));

const nameInput = (more = {}) =>
  el("input", { required: true, maxlength: MAX_NAME, autocomplete: "off", ...more });

function undoButton({ number, text }, refresh) {
  async function undo() {
    await post("/api/changes/undo", { change: number });
    announce(say("undone", { change: text }));
    refresh();
  }
  return button(words.undo, () => undo().catch(complain));
}

async function change(what, wish, refresh) {
  const [made] = (await post(`/api/changes/${what}`, wish)).changes;
  announce(el("span", {}, made.text), undoButton(made, refresh));
}

export function renameButton(player, refresh) {
  async function rename(name, merge) {
    try {
      await change("rename", { player: player.id, name, merge }, refresh);
      refresh();
    } catch (error) {
      if (error.status !== NAME_TAKEN) throw error;
      const question = say("ask_merge", { old: player.name, new: name.trim() });
      confirmThen(question, el("p", {}, error.message), words.merge, () => rename(name, true));
    }
  }
  return button(words.rename, () => {
    const input = nameInput();
    input.value = player.name;
    const field = el("label", {}, words.new_name, input);
    const title = say("rename_player", { name: player.name });
    confirmThen(title, field, words.rename, () => rename(input.value, false));
    input.select();
  });
}

/** For a game that was counted for the wrong person. */
export function moveButton(game, refresh) {
  const people = game.players.filter((player) => !player.bot);
  async function open() {
    const { players } = await ask("/api/players");
    const names = players.filter((each) => !each.bot).map((each) => el("option", {}, each.name));
    const seats = people.map((player) => el("option", { value: player.seat }, player.name));
    const seat = el("select", {}, seats);
    const name = nameInput({ list: "known" });
    const fields = [
      el("label", {}, words.counted_for, seat),
      el("label", {}, words.played_by, name),
      el("datalist", { id: "known" }, names),
    ];
    confirmThen(say("ask_move", { game: game.title }), fields, words.move, async () => {
      await change("move", { game: game.id, seat: Number(seat.value), name: name.value }, refresh);
      refresh();
    });
  }
  return people.length > 0 && button(words.wrong_player, () => open().catch(complain));
}

export function deleteButton(game, refresh) {
  async function remove() {
    await change("delete", { game: game.id }, refresh);
    goBack();
  }
  const question = say("ask_delete", { game: game.title });
  return button(words.delete, () => confirmThen(question, null, words.delete, remove));
}

function backupButton() {
  const element = button(words.download_backup, async () => {
    element.disabled = true;
    announce(words.packing);
    try {
      const href = URL.createObjectURL(await post("/api/backup"));
      const day = new Date().toISOString().slice(0, 10);
      el("a", { href, download: `jstotem-backup-${day}.zip` }).click();
      announce();
    } catch (error) {
      complain(error);
    }
    element.disabled = false;
  });
  return element;
}

function exportLink(kind) {
  const link = { href: `/api/records.${kind}`, download: `jstotem-records.${kind}` };
  return el("a", { class: "button", ...link }, words[`export_${kind}`]);
}

export function changesAndBackup({ refresh, control }) {
  const line = (made) =>
    el(
      "li",
      {},
      el("span", {}, `${made.number}. ${made.text}`),
      control && undoButton(made, refresh),
    );
  return {
    head: heading(words.changes_and_backup),
    load: () => ask("/api/changes"),
    draw: ({ changes }) => [
      !control && note(words.may_only_watch),
      el(
        "div",
        { class: "sections" },
        section(
          "changes",
          words.changes,
          note(words.changes_note),
          changes.length ? el("ul", {}, changes.map(line)) : el("p", {}, words.nothing_to_undo),
        ),
        section(
          "backup",
          words.backup,
          note(words.backup_note),
          el("div", { class: "row" }, control && backupButton(), ["csv", "json"].map(exportLink)),
        ),
      ),
    ],
  };
}

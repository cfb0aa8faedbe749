// The entry point of the table's page. It draws the table's state and sends inputs; it holds no rules.

import { keepAwake } from "../common/awake.js";
import { byId } from "../common/dom.js";
import { connect, on } from "../common/link.js";
import { onFrame, playFor } from "../common/timing.js";
import { play, preload } from "../game/audio.js";
import { complain, renderDialog } from "../game/dialog.js";
import { releaseAll } from "../game/hands.js";
import { guardAgainstLateGrabs } from "../game/late-grab.js";
import { renderQuestion } from "../game/question.js";
import { renderSeatRequests } from "../game/seat-requests.js";
import { ignoreSecondTaps } from "../game/second-tap.js";
import { renderStandings } from "../game/standings.js";
import { onChange, people, state, update } from "../game/state.js";
import { loadWords } from "../game/words.js";
import { renderCaption } from "./caption.js";
import { renderCheckup } from "./checkup.js";
import { renderCommands, renderControls } from "./commands.js";
import { renderEffects } from "./effects.js";
import { syncFields } from "./fields.js";
import { renderFinish } from "./finish.js";
import { renderGrips } from "./grips.js";
import { renderGuests } from "./guests.js";
import { renderBasics } from "./help.js";
import { assignKeys, listenToKeys } from "./keys.js";
import { renderPads } from "./pads.js";
import { renderPlayers } from "./players.js";
import { renderLights, renderSeats } from "./seats.js";
import { renderSetup } from "./settings.js";
import { renderTools } from "./tools.js";
import { buildTotem, renderTotem } from "./totem.js";

const PARTS = [
  guardAgainstLateGrabs,
  renderSeats,
  renderTotem,
  renderPads,
  renderSeatRequests,
  renderQuestion,
  renderControls,
  renderCommands,
  renderPlayers,
  renderCheckup,
  renderGuests,
  renderStandings,
  renderFinish,
  renderBasics,
  renderSetup,
  renderGrips,
  renderTools,
  renderDialog,
  renderEffects,
];

onChange(() => {
  if (state.scene) assignKeys(state); // first, since the caption names keys
  renderCaption(state);
  document.body.classList.toggle("offline", Boolean(state.offline));
  if (!state.scene) return;
  document.body.dataset.phase = state.scene.phase;
  for (const render of PARTS) render(state);
});

on("hello", ({ version, virtual, virtual_totem, control, sounds }) => {
  update({ version, virtual, virtual_totem, control });
  preload(sounds);
});

playFor(() => (state.scene ? people().map(({ seat }) => seat) : []));

onFrame(({ view, picture, cues }) => {
  if (view) update({ ...view, offline: null });
  renderLights(picture);
  cues.forEach(play);
});

on("error", ({ text }) => {
  complain(text);
  syncFields(byId("dialog"), { always: true });
});

on("closed", ({ why }) => {
  releaseAll();
  update({ offline: why });
});

await loadWords();
buildTotem();
listenToKeys();
ignoreSecondTaps();
keepAwake();
connect();

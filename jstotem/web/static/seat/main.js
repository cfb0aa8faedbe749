// The entry point of a seated phone's page.

import { keepAwake } from "../common/awake.js";
import { on } from "../common/link.js";
import { onFrame } from "../common/timing.js";
import { play, preload } from "../game/audio.js";
import { complain } from "../game/dialog.js";
import { guardAgainstLateGrabs } from "../game/late-grab.js";
import { renderQuestion } from "../game/question.js";
import { renderSeatRequests } from "../game/seat-requests.js";
import { ignoreSecondTaps } from "../game/second-tap.js";
import { renderStandings } from "../game/standings.js";
import { onChange, state, update } from "../game/state.js";
import { loadWords } from "../game/words.js";
import { renderCaption } from "./caption.js";
import { renderCards } from "./cards.js";
import { renderBar, renderCommands } from "./commands.js";
import { enter, renderDoor } from "./door.js";
import { renderFinish } from "./finish.js";
import { listenToHand, renderHand } from "./hand.js";
import { me } from "./me.js";

const PARTS = [
  guardAgainstLateGrabs,
  renderBar,
  renderCaption,
  renderCards,
  renderHand,
  renderSeatRequests,
  renderQuestion,
  renderCommands,
  renderStandings,
  renderFinish,
];

onChange(() => {
  const { dataset, classList } = document.body;
  dataset.view = !me() ? "door" : state.virtual_totem ? "table" : "pod";
  classList.toggle("offline", Boolean(state.offline));
  renderDoor(state);
  if (!me()) return;
  dataset.phase = state.scene.finale ? "result" : state.scene.phase; // both show the score
  classList.toggle("lesson", Boolean(state.scene.lesson));
  for (const render of PARTS) render(state);
});

on("hello", ({ virtual_totem, sounds }) => {
  update({ virtual_totem });
  preload(sounds);
});

onFrame(({ view, cues }) => {
  if (view) update({ ...view, offline: null });
  cues.forEach(play);
});

on("error", ({ text }) => complain(text));
on(
  "quiet",
  ({ quiet }) => (me() || !quiet) && state.scene && update({ offline: quiet ? "lost" : null }),
);
on("closed", ({ why }) => update({ offline: why }));

await loadWords();
update();
listenToHand();
ignoreSecondTaps();
keepAwake();
enter();

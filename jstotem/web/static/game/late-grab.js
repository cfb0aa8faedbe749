// A loser's finger may still be coming down when the call is made. It must not press whatever has
// appeared under it, so after a grab such controls take no pointer for a moment.

const LATE_MS = 1000;

let calledAbout = null;
let timer;

/** Marks the page while a hand may still be on its way. The style sheet does the rest. */
export function guardAgainstLateGrabs({ scene, virtual_totem, seat }) {
  const { call, prompt } = scene;
  const about = (prompt && !prompt.challenge && prompt.number) || (call && `${call.number} call`);
  if (about && about !== calledAbout && (virtual_totem || seat)) {
    document.body.classList.add("late-grabs");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("late-grabs"), LATE_MS);
  }
  calledAbout = about;
}

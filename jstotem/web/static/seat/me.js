// The state of this phone's seat.

import { seatOf, state, stillIn } from "../game/state.js";

export const me = () => state.scene && state.seat && seatOf(state.seat);

/** Whether a touch on the screen is a move in the game. */
export const inGame = () =>
  Boolean(me()) && state.scene.phase === "play" && me().joined && !me().bot && stillIn(me());

// Line drawings on a 24 by 24 grid.

import { svg } from "../common/dom.js";

const SPEAKER = "M3 9.5v5h4l5 4.5V5L7 9.5z";
const PATHS = {
  bot: "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1M2 12v3M22 12v3",
  flip: "M4 6h9v14H4zM16 5a6 6 0 0 1 3 9M21.5 13.5L19 14l-.8-2.6",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  grab: "M8 13V6M11.5 12V3.5M15 12V4.5M18.5 13V7.5M18.5 13v2a6 6 0 0 1-11 3L4 13",
  help: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19.5v.1",
  muted: `${SPEAKER}M16 9l6 6M22 9l-6 6`,
  plus: "M12 5v14M5 12h14",
  records: "M5 20v-8M12 20V4M19 20V9",
  settings: "M3 7h18M3 17h18M9 4v6M16 14v6",
  sound: `${SPEAKER}M16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12`,
};

export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );

import { svg } from "./dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-12",
  unknown: "M6 12h12",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  log: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  watch: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z",
  leave: "M6 21V4h12l-3 4 3 4H6",
  home: "M3 11l9-7 9 7M6 10v10h12V10M10 20v-5h4v5",
  rivals: "M10 4l10 2-3 15-10-2zM7 7L3 8l3 11",
  learn: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  standings: "M7 4h10v6a5 5 0 01-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5M12 15v5M8 20h8",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l4 2",
  account: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c1-8 15-8 16 0",
};

/** @typedef {keyof typeof STROKES} Icon */

/** @param {Icon} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", props, svg("path", { d: STROKES[name] }));
}

// The daily puzzle: find the one play that wins, and play it out against the best defence.

import { every } from "../dom.js";
import { t } from "../i18n.js";
import { Attempt } from "../puzzle/attempt.js";
import { PuzzleTable } from "../puzzle/table.js";
import { refresh } from "../router.js";
import { server } from "../session.js";
import { logPanel, room } from "../table/room.js";
import "../text/puzzle.js";
import "../text/review.js";

/** @import { Visit } from "../types.js" */

/** At midnight, somebody who has touched the page this lately is left to finish. */
const BUSY_SECONDS = 120;

/** @param {Visit} visit */
export async function puzzle({ signal }) {
  const today = await server.todaysPuzzle();
  const attempt = new Attempt(today);
  await attempt.resume();
  const table = new PuzzleTable(attempt, signal);
  turnAt(today.ends_at, signal);
  const { panel, opener } = logPanel({ list: table.log });
  const bar = { title: t("puzzle.title"), note: table.note, back: "/", look: "puzzle" };
  return room({ ...bar, tools: [opener] }, table.parts, panel);
}

/** @param {number} midnight @param {AbortSignal} signal */
function turnAt(midnight, signal) {
  let due = midnight;
  for (const type of ["pointerdown", "keydown"]) {
    const postpone = () => {
      due = Math.max(due, server.now() + BUSY_SECONDS);
    };
    document.addEventListener(type, postpone, { signal });
  }
  every(1000, signal, () => {
    if (server.now() < due) return;
    due = Number.POSITIVE_INFINITY;
    refresh();
  });
}

// Telling the player of a challenge, and their two answers to it.

import { pathOf } from "../address.js";
import { setAlert } from "../alerts.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { takeSeat } from "../match/seating.js";
import { isAtLiveTable } from "../match/watch.js";
import { refused, server } from "../session.js";
import { button, notify } from "../widgets.js";
import "../text/challenges.js";

/** @import { OwnInvite } from "../types.js" */

/** By code. A list that was asked for before the answer may still have them. @type {Set<string>} */
const answered = new Set();
/** By code, those that the player has been told of. @type {Set<string>} */
const told = new Set();
/** The name of the alert that is up. */
let raised = "";

/** One at a time, and the oldest first, so that a new one changes no button under the finger.
 * @param {OwnInvite[]} invites */
export function tellOf(invites) {
  const open = invites.filter(({ code }) => !answered.has(code));
  // An alert would move the cards, so at a live table there is a passing notice until the end.
  const isPlaying = isAtLiveTable();
  const news = open.find(({ code }) => !told.has(code));
  if (isPlaying && news) notify(t("challenge.after_this", { name: hostOf(news) }));
  for (const { code } of open) told.add(code);
  const isOnShow = open.some(({ code }) => pathOf() === `/invitacion/${code}`);
  const first = isPlaying || isOnShow ? undefined : open[0];
  const name = first ? `challenge ${first.code}` : "";
  if (raised && raised !== name) setAlert(raised, null);
  raised = name;
  if (first) setAlert(name, alertFor(first, open));
}

/** @param {OwnInvite} invite */
const hostOf = ({ host }) => host ?? t("challenge.guest");

/** @param {OwnInvite} invite @param {OwnInvite[]} open All that wait, this one too. */
function alertFor(invite, open) {
  const name = hostOf(invite);
  const game = t(invite.ruleset === "temporada" ? "challenge.to_season" : "challenge.to_quito", {
    name,
  });
  const more = open.length > 1 ? ` ${t("challenge.more", { n: open.length - 1 })}` : "";
  /** @param {(invite: OwnInvite) => Promise<void>} answer */
  const by = (answer) => () => answer(invite).finally(() => tellOf(open));
  const control = h(
    "span",
    "answers",
    button(t("challenge.accept"), by(accept)),
    button(t("challenge.decline"), by(decline)),
  );
  return { text: game + more, flag: t("challenge.from", { name }), control };
}

/** @param {OwnInvite} invite */
async function accept({ code, ruleset }) {
  try {
    await takeSeat(async (patience) => {
      const view = await server.join(code, { ruleset }, patience);
      answered.add(code);
      return view;
    });
  } catch (error) {
    if (!refused(error, "match_over", "invite_taken", "not_found")) throw error;
    answered.add(code);
    notify(t("challenge.gone"));
  }
}

/** @param {{code: string}} invite */
export async function decline({ code }) {
  await server.declineInvite(code).catch((error) => {
    if (!refused(error, "not_found")) throw error;
  });
  answered.add(code);
  notify(t("challenge.declined"));
}

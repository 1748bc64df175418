import { every, h } from "../dom.js";
import { t } from "../i18n.js";
import { roster } from "../players.js";
import { go, redraw } from "../router.js";
import { refused, server } from "../session.js";
import { cardPicture } from "../table/cards.js";
import { inPairs } from "../table/sides.js";
import { agrees, button, notify, page, qrCode, shareBox } from "../widgets.js";
import { clock, secondsUntil } from "./clock.js";
import { gathering } from "./gathering.js";
import { abandon, attend } from "./link.js";
import { seatedText } from "./watch.js";
import "../text/challenges.js";
import "../text/friends.js";

/** @import { View, Visit } from "../types.js" */

/** Waiting for friends to open the invite, or to take up a challenge or a rematch.
 * @param {View} first @param {Visit} visit */
export async function lobby(first, { signal }) {
  let { deadline, status } = first;
  let cancelling = false;
  const isRematch = first.invite === null;
  const pairs = inPairs(first.held);
  const invitee = first.challenge && first.invite && (await inviteeOf(first.invite));
  const hasSeatPlan = first.ruleset !== "temporada" && !invitee;
  const seats = hasSeatPlan && (await gathering(first, await roster(), signal));
  const kind = isRematch ? "lobby.rematch" : "lobby.send";
  const leave = first.seat === first.host ? "lobby.cancel" : "lobby.stand_up";
  const expiry = h("p", { class: "hint", role: "timer" });
  const tick = () => {
    const time = deadline && clock(secondsUntil(deadline));
    expiry.textContent = time ? t("lobby.expires", { time }) : t("time.checking");
  };
  const moveOn = () => status === "waiting" || cancelling || signal.aborted || redraw();
  attend(first.id, signal, (_, view) => {
    ({ deadline, status } = view);
    if (seats) seats.update(view);
    moveOn();
  });
  every(1000, signal, tick);
  tick();
  async function cancel() {
    const sendsFriendsAway = first.seat === first.host && seats && seats.hasCompany();
    const title = t("lobby.cancel");
    if (sendsFriendsAway && !(await agrees(title, t("lobby.cancel.seated"), title))) return;
    cancelling = true;
    try {
      await abandon(first.id, { only_if: "waiting" });
      await go("/", { replace: true });
    } catch (error) {
      if (!refused(error, "match_begun")) throw error;
      notify(seatedText(first));
      await redraw();
    } finally {
      cancelling = false;
      moveOn();
    }
  }
  return page(
    invitee ? t("challenge.waiting", invitee) : t(pairs ? "lobby.title.pairs" : "lobby.title"),
    "narrow",
    h(
      "div",
      "paper stack centred",
      !seats && h("div", "fan waiting", [null, null, null].map(cardPicture)),
      h("p", {}, t(invitee ? "challenge.sent" : pairs ? `${kind}.pairs` : kind)),
      !isRematch && shareBox(`/invitacion/${first.invite}`, t("lobby.link")),
      seats ? seats.parts : null,
      !isRematch &&
        !invitee &&
        qrCode(`/v1/invites/${first.invite}`, t("lobby.qr"), t("lobby.scan")),
      expiry,
    ),
    button(t(invitee ? "challenge.cancel" : leave), cancel, "ghost"),
  );
}

/** @param {string} code A challenge's. */
async function inviteeOf(code) {
  const { invitee } = await server.readInvite(code);
  return { name: invitee ?? t("deleted") };
}

import { pathOf } from "../address.js";
import { decline } from "../challenges/alert.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { askAsAnyone, takeSeat } from "../match/seating.js";
import { seatPlan } from "../match/seats.js";
import { portrait, roster } from "../players.js";
import { go, refresh } from "../router.js";
import { refused, server, username } from "../session.js";
import { inPairs } from "../table/sides.js";
import { button, message, page, signInLink } from "../widgets.js";
import "../text/challenges.js";
import "../text/friends.js";

/** @import { Visit } from "../types.js" */

/** The seat is taken by a tap, so that a chat's preview of the link can't take it.
 * @param {Visit} visit */
export async function invitation({ param: code }) {
  const invite = await server.readInvite(code).catch((error) => {
    if (!refused(error, "not_found")) throw error;
  });
  if (invite?.match) go(`/mesa/${invite.match}`, { replace: true });
  if (!invite?.open) return message(t("invite.title"), t("invite.closed"));
  if (invite.challenge && !invite.invitee)
    return username()
      ? message(t("invite.title"), t("error.not_invited"))
      : message(t("invite.title"), t("challenge.for_account"), signInLink());
  const { ruleset, players } = invite;
  const sayNo = () => decline({ code: code.toLowerCase() }).then(() => go("/", { replace: true }));
  const pairs = inPairs(players);
  /** @param {number} [seat] */
  const sit = (seat) =>
    takeSeat(
      (patience) => askAsAnyone(() => server.join(code, { ruleset, seat }, patience), patience),
      {
        replace: true,
      },
    ).catch((error) => {
      if (refused(error, "seat_taken")) refresh();
      throw error;
    });
  /** @param {number} seat @param {string} about */
  const offer = (seat, about) =>
    !players[seat] &&
    button([t("invite.sit"), h("span", "unseen", `: ${about}`)], () => sit(seat), "primary");
  return page(
    t("invite.title"),
    "narrow",
    h(
      "div",
      "paper stack centred",
      !pairs && portrait({ picture: "friend" }),
      h("h2", {}, invite.host ? t("invite.from", { name: invite.host }) : t("invite.from_guest")),
      pairs ? [h("p", {}, t("invite.pick")), seatPlan(players, await roster(), -1, offer)] : null,
      h("p", "hint", t(ruleset === "temporada" ? "invite.friendly" : "quito.friendly")),
      !pairs &&
        button(t(username() ? "invite.sit" : "invite.sit_guest"), () => sit(), "primary big"),
      invite.challenge && button(t("challenge.decline"), sayNo),
      !username() && h("a", { href: `/entrar?luego=${pathOf()}` }, t("invite.sign_in")),
    ),
  );
}

import {
  seatPlan
} from "./chunk-IUH7TSMN.js";
import "./chunk-SWW3JV5X.js";
import {
  postAsAnyone,
  takeSeat
} from "./chunk-YCRKEJNZ.js";
import {
  portrait,
  roster
} from "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import {
  go,
  refresh
} from "./chunk-GTHZ35A3.js";
import {
  inPairs
} from "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  button,
  message,
  page
} from "./chunk-KP67M3JX.js";
import {
  openly,
  refused,
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  pathOf
} from "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/invitation.js
async function invitation({ param: code }) {
  const path = `/v1/invites/${code}`;
  const invite = await openly(path).catch((error) => {
    if (!refused(error, "not_found")) throw error;
  });
  if (invite?.match) go(`/mesa/${invite.match}`, { replace: true });
  if (!invite?.open) return message(t("invite.title"), t("invite.closed"));
  const { ruleset, players } = invite;
  const pairs = inPairs(players);
  const sit = (seat) => takeSeat((patience) => postAsAnyone(path, { ruleset, seat }, patience), {
    replace: true
  }).catch((error) => {
    if (refused(error, "seat_taken")) refresh();
    throw error;
  });
  const offer = (seat, about) => !players[seat] && button([t("invite.sit"), h("span", "unseen", `: ${about}`)], () => sit(seat), "primary");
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
      !pairs && button(t(username() ? "invite.sit" : "invite.sit_guest"), () => sit(), "primary big"),
      !username() && h("a", { href: `/entrar?luego=${pathOf()}` }, t("invite.sign_in"))
    )
  );
}
export {
  invitation
};

// Meeting somebody with no link to tap: by pasting their invite, or by challenging their account.

import { ApiError } from "cuarenta-client";
import { field, form } from "../account/form.js";
import { PREFIX, PUBLIC_URL } from "../address.js";
import { challengeForm } from "../challenges/sending.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { inviteIn, LONGEST_PASTE } from "../match/pasted.js";
import { go } from "../router.js";
import { page } from "../widgets.js";
import "../text/challenges.js";

export function friends() {
  const pasted = field("invite", t("paste.label"), "off", t("paste.hint"));
  return page(
    t("friends.title"),
    "narrow",
    h(
      "section",
      "paper stack",
      h("h2", {}, t("paste.title")),
      form("open_invite", [pasted], ({ invite }) => open(invite)),
    ),
    h("section", "paper stack", h("h2", {}, t("challenge.by_name")), challengeForm(null)),
  );
}

/** @param {string} text */
async function open(text) {
  if (text.length > LONGEST_PASTE) throw new ApiError({ code: "too_large", field: "invite" });
  const found = inviteIn(text, [PUBLIC_URL, location.origin + PREFIX]);
  if (found && !found.isElsewhere) return go(`/invitacion/${found.code}`);
  throw new ApiError({ code: found ? "other_server" : "no_invite", field: "invite" });
}

import { h } from "../dom.js";
import { t, tryT } from "../i18n.js";
import { portrait, roster, startMatch, tallies } from "../players.js";
import { preference } from "../preferences.js";
import { username } from "../session.js";
import { button, joinPrompt, page } from "../widgets.js";

/** @import { Rival, Tally } from "../types.js" */

export async function rivals() {
  const [all, met] = await Promise.all([roster(), tallies()]);
  return page(
    t("nav.rivals"),
    "",
    h("p", "lead", t("rivals.lead")),
    h(
      "ol",
      "rivals",
      all.map((rival) => poster(rival, all.length, met.get(rival.id))),
    ),
    !username() && joinPrompt(t("rivals.guest_note")),
  );
}

/** @param {Rival} rival @param {number} levels @param {Tally} [tally] */
function poster({ id, name, level, town, style, line }, levels, tally) {
  const difficulty = h(
    "span",
    { class: "meter", "aria-hidden": "true" },
    Array.from({ length: levels }, (_, index) => h("i", index < level ? "lit" : "")),
  );
  const play = button(
    [t("home.play"), h("span", "unseen", ` ${t("home.against", { name })}`)],
    () => startMatch(id),
    "primary",
  );
  const gone = tally?.abandoned ? ` · ${t("rivals.abandoned", tally)}` : "";
  const record = tally ? t("rivals.record", tally) + gone : username() && t("rivals.unmet");
  return h(
    "li",
    "paper rival",
    portrait({ picture: `rivals/${id}` }),
    h(
      "div",
      {},
      h("h2", {}, name, !!tally?.wins && h("span", "stamp", t("rivals.beaten"))),
      h("p", "hint", `${town} · ${tryT(`style.${style}`) ?? style}`),
      h("p", "level", t("rivals.level", { level }), difficulty),
    ),
    h("q", {}, line[preference("language")]),
    h("footer", {}, h("span", "hint", record), play),
  );
}

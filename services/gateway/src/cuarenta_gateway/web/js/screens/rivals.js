import { h } from "../dom.js";
import { failureNote } from "../failures.js";
import { t, tryT } from "../i18n.js";
import { startMatch } from "../match/seating.js";
import { portrait, roster, tallies, tallyText } from "../players.js";
import { preference } from "../preferences.js";
import { username } from "../session.js";
import { button, joinPrompt, page } from "../widgets.js";
import "../text/lists.js";

/** @import { Rival, Tally, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function rivals({ signal }) {
  const [all, met] = await Promise.all([roster(), tallies()]);
  return page(
    t("nav.rivals"),
    "",
    h("p", "lead", t("rivals.lead")),
    !met && failureNote(t("rivals.failed"), signal),
    h(
      "ol",
      "rivals",
      all.map((rival) => poster(rival, all.length, met)),
    ),
    !username() && joinPrompt(t("rivals.guest_note")),
  );
}

/** @param {Rival} rival @param {number} levels @param {Map<string, Tally> | null} met */
function poster({ id, name, level, town, style, line }, levels, met) {
  const tally = met?.get(id);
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
  const record = tally ? tallyText(tally) : met && username() && t("rivals.unmet");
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

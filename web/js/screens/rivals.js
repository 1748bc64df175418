import { h } from "../dom.js";
import { failureNote } from "../failures.js";
import { t, tryT } from "../i18n.js";
import { liveMatches } from "../match/live.js";
import { startMatch } from "../match/seating.js";
import { portrait, roster, tallies, tallyText } from "../players.js";
import { preference } from "../preferences.js";
import { username } from "../session.js";
import { agrees, button, joinPrompt, link, page } from "../widgets.js";
import "../text/lists.js";

/** @import { Rival, Summary, Tally, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function rivals({ signal }) {
  const [all, met, live] = await Promise.all([roster(), tallies(), liveMatches(signal)]);
  return page(
    t("nav.rivals"),
    "",
    h("p", "lead", t("rivals.lead")),
    live.offers.length > 0 && h("div", "live-matches", live.offers),
    !met && failureNote(t("rivals.failed"), signal),
    h(
      "ol",
      "rivals",
      all.map((rival) => poster(rival, all.length, met, live.matches)),
    ),
    !username() && joinPrompt(t("rivals.guest_note")),
  );
}

/** The live matches are at the top of a long list, and may be out of sight.
 * @param {string} rival @param {Summary[]} live */
async function challenge(rival, live) {
  const begun = live.find(({ status }) => status !== "waiting");
  const back = begun && link(`/mesa/${begun.id}`, t("home.resume"), "primary");
  if (!back || (await agrees(t("home.live"), t("rivals.busy"), t("rivals.another"), back)))
    await startMatch(rival);
}

/** @param {Rival} rival @param {number} levels @param {Map<string, Tally> | null} met
 * @param {Summary[]} live */
function poster({ id, name, level, town, style, line }, levels, met, live) {
  const tally = met?.get(id);
  const difficulty = h(
    "span",
    { class: "meter", "aria-hidden": "true" },
    Array.from({ length: levels }, (_, index) => h("i", index < level ? "lit" : "")),
  );
  const play = button(
    [t("home.play"), h("span", "unseen", ` ${t("home.against", { name })}`)],
    () => challenge(id, live),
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

// "Verificar el reparto": the shuffle, done again here from the seed that the match revealed.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { openly } from "../session.js";
import { DECK } from "../table/cards.js";
import { button, openDialog } from "../widgets.js";
import { sha256 } from "./sha256.js";
import { testimonyOf } from "./witness.js";

/** @import { MatchRecord } from "../types.js" */
/** @import { Sighting, Testimony } from "./witness.js" */

const HAND = 5;

/** Each check is true, false, or null where this browser has nothing to compare with.
 * @param {MatchRecord} record @param {Testimony} [testimony] */
function checkDeal({ seed = "", cut = "", commitment, dealer, decks }, testimony) {
  /** @param {string} subject */
  const hash = (subject) => sha256(`${seed}:${cut}:${subject}`);
  const firstDealer = Number.parseInt(hash("dealer").slice(0, 2), 16) % 2;
  const shuffled = decks.map((_, number) =>
    DECK.map((card) => hash(`${number}:${card}`) + card)
      .sort()
      .map((entry) => entry.slice(-2)),
  );
  /** @param {Sighting} sighting */
  const wasDealt = ({ deck, deal, dealer, seat, cards }) => {
    const top = (2 * deal + (seat === dealer ? 1 : 0)) * HAND;
    const hand = shuffled[deck]?.slice(top, top + HAND) ?? [];
    return dealer === (firstDealer + deck) % 2 && cards.every((card) => hand.includes(card));
  };
  const sightings = Object.values(testimony?.seen ?? {});
  return {
    seed: sha256(seed) === commitment,
    decks: dealer === firstDealer && shuffled.join() === decks.join(),
    commitment: testimony ? sha256(seed) === testimony.commitment : null,
    cut: testimony?.cut ? holdsCut(cut, testimony) : null,
    cards: sightings.length ? sightings.every(wasDealt) : null,
  };
}

/** Against a rival the cut is this browser's text alone: any addition could steer the shuffle.
 * @param {string} cut @param {Testimony} testimony */
function holdsCut(cut, { cut: own, friend, seat }) {
  if (!friend) return cut === own;
  return seat === 0 ? cut.startsWith(`${own}|`) : cut.endsWith(`|${own}`);
}

/** @param {string} id An ended match's. */
export function verifyButton(id) {
  return button(t("verify.title"), async () => {
    /** @type {MatchRecord} */
    const record = await openly(`/v1/matches/${id}/record`);
    const checks = checkDeal(record, testimonyOf(id));
    const results = Object.values(checks);
    const verdict = results.includes(false)
      ? "failed"
      : results.includes(null)
        ? "partial"
        : "passed";
    const names = /** @type {(keyof typeof checks)[]} */ (Object.keys(checks));
    const lines = names.map((name) => {
      const mark = checks[name] === null ? "unknown" : checks[name] ? "check" : "close";
      const outcome = h("b", {}, t(`verify.mark.${mark}`));
      return h("li", mark, icon(mark), h("span", {}, t(`verify.${name}`), " ", outcome));
    });
    const values = /** @type {const} */ (["commitment", "seed", "cut"]).flatMap((name) => [
      h("dt", {}, t(`verify.value.${name}`)),
      h("dd", {}, record[name] || "—"),
    ]);
    openDialog(
      t("verify.title"),
      h("p", `verdict ${verdict}`, t(`verify.${verdict}`)),
      h("ul", "checks", lines),
      h("details", {}, h("summary", {}, t("verify.values")), h("dl", "hashes", values)),
    );
  });
}

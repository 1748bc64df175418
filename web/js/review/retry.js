// A marked position, played again. The review has each legal play, with its worth and its events.

import { fill, h } from "../dom.js";
import { percent, t } from "../i18n.js";
import { Director } from "../table/director.js";
import { Picker } from "../table/picker.js";
import { button } from "../widgets.js";
import { choiceOf, explanation, headline, merits, sideBySide } from "./coach.js";
import { showLine } from "./line.js";

/** @import { Choice, Play } from "../types.js" */
/** @import { Study } from "./study.js" */

/** Whether two plays differ in the suit of the card at most. @param {Play} one @param {Play} other */
const isAlike = (one, other) =>
  one.card[0] === other.card[0] && `${one.take.toSorted()}` === `${other.take.toSorted()}`;

/** @param {Study} study */
export function retry(study) {
  const { slip } = study;
  const { board, remark, actions, signal } = study.open({ playable: true });
  const director = new Director(board, signal);
  const picker = new Picker(board, signal, async (play) => {
    const choice = choiceOf(slip, play);
    picker.wait("");
    tell(choice);
    // The verdict needn't wait for the cards, and another try may cut them short.
    await director.perform(choice.events);
  });
  const back = button(t("coach.back"), () => study.close());

  function ask() {
    director.jump(study.position, []);
    const how = t(study.handsAreKnown ? "coach.retry.counted" : "coach.retry.how");
    fill(remark, h("strong", {}, t("coach.retry.ask")), h("span", "reasons", how));
    fill(actions, back);
    picker.ask(slip.choices ?? []);
  }

  /** @param {Choice} choice */
  function tell(choice) {
    const isBest = choice.loss === 0 && choice.verdict !== "unclear";
    const verdict = isBest
      ? t("coach.retry.best", { chance: percent(choice.chance) })
      : headline(choice, "tried");
    const before = sideBySide(slip.chance, choice.chance);
    const isSame = isAlike(choice, study.played);
    const again = button(t("coach.retry.again"), ask, isBest ? "" : "primary");
    fill(
      remark,
      h("strong", {}, verdict),
      h("span", "reasons", t(isSame ? "coach.retry.same" : "coach.retry.before", before)),
      isAlike(choice, slip.best)
        ? merits(slip, choice)
        : explanation(choice, choice, slip.best, "tried"),
    );
    const onward = choice.line && button(t("coach.line"), () => showLine(study, choice));
    fill(actions, back, again, onward);
    again.focus({ preventScroll: true });
    // On a short screen the player may have scrolled down to the hand.
    remark.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  ask();
}

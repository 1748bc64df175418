// How a deck's last deal goes after a play when both play their best, step by step on the table.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { withChips } from "../table/cards.js";
import { sideOf } from "../table/sides.js";
import { button, iconButton } from "../widgets.js";
import { caption } from "./caption.js";
import { choiceOf, playText } from "./coach.js";
import { Viewer } from "./viewer.js";

/** @import { Choice } from "../types.js" */
/** @import { Study } from "./study.js" */

/** @param {Study} study @param {Choice} choice One with a `line`. */
export function showLine(study, choice) {
  const { board, remark, actions, signal } = study.open({ playable: false });
  const line = choice.line ?? [];
  const viewer = new Viewer([[], ...line], board, signal, comment, study.position);
  const [best, played] = [study.slip.best, study.played].map((play) => choiceOf(study.slip, play));
  const story = h("span", "reasons");

  /** @param {boolean} settled */
  function comment(settled) {
    const { position } = viewer.director;
    const events = line[viewer.at - 1];
    fill(
      board.prompt,
      h("p", "status", viewer.slider.ariaValueText),
      settled && events && h("p", {}, caption({ ...position, events }, board)),
    );
    board.label(viewer.at ? {} : { [choice.card]: t("coach.tag.first") });
    const side = sideOf(board.near);
    const scores = `${position.scores[side]}–${position.scores[1 - side]}`;
    const isOver = settled && viewer.at === viewer.plays;
    const words = isOver ? t("coach.line.end", { scores }) : t("coach.line.known");
    if (story.textContent !== words) story.textContent = words;
  }

  const other = choice === best ? played : best;
  const label = t(other === best ? "coach.line.best" : "coach.line.played");
  fill(
    remark,
    h("strong", {}, withChips(t("coach.line.title", { play: playText(choice) }))),
    story,
    button(label, () => showLine(study, other)),
  );
  fill(
    actions,
    iconButton("close", t("coach.back"), () => study.close()),
    viewer.buttons,
  );
  viewer.seek(0);
  viewer.focus();
}

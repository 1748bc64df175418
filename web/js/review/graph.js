import { h, svg } from "../dom.js";
import { percent, t } from "../i18n.js";

/** @import { Verdict } from "../types.js" */

/** The chance of winning across a match, with the costliest plays numbered.
 * @param {Verdict[]} verdicts @param {Verdict[]} costliest @param {number} plays In the record.
 * @param {(play: number) => void} seek Called as the pointer presses or drags on it. */
export function chanceGraph(verdicts, costliest, plays, seek) {
  /** @param {Verdict} verdict */
  const place = ({ play, chance }) => [(100 * play) / plays, 100 * (1 - chance)];
  const points = verdicts.map(place);
  const [first, last] = [points[0], points[points.length - 1]];
  const line = `M0,${first[1]}L${points.join(" ")} 100,${last[1]}`;
  const chances = verdicts.map(({ chance }) => chance);
  const label = t("coach.graph", {
    first: percent(chances[0]),
    low: percent(Math.min(...chances)),
    high: percent(Math.max(...chances)),
    last: percent(chances[chances.length - 1]),
  });
  const marks = costliest.map((verdict, index) => {
    const mark = h("span", "badge", index + 1);
    const [x, y] = place(verdict);
    mark.style.left = `${x}%`;
    mark.style.top = `${y}%`;
    return mark;
  });
  /** @param {PointerEvent & {currentTarget: Element}} event */
  const scrub = ({ buttons, clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons) seek(Math.round((plays * (clientX - left)) / width));
  };
  return h(
    "div",
    {
      class: "graph",
      role: "img",
      "aria-label": label,
      onpointerdown: scrub,
      onpointermove: scrub,
    },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `${line}V100H0z` }),
      svg("path", { class: "even", d: "M0 50H100" }),
      svg("path", { class: "line", d: line }),
    ),
    marks,
  );
}

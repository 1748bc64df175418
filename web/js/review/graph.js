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
    marksAt(costliest.map(place)),
  );
}

/** A number at each point. Each begins a column of a grid, and the columns between two marks are
 * as wide as a mark at least, so that the marks of neighbouring plays stand side by side.
 * @param {number[][]} points In hundredths of the graph's width and height. */
function marksAt(points) {
  const inOrder = points
    .map(([x, y], index) => ({ x, y, number: index + 1 }))
    .sort((a, b) => a.x - b.x);
  const marks = inOrder.map(({ y, number }, index) => {
    const mark = h("span", "badge", number);
    mark.style.gridColumn = `${index + 2}`;
    mark.style.setProperty("--y", `${y}%`);
    return mark;
  });
  const edges = [0, ...inOrder.map(({ x }) => x), 100];
  const columns = edges.slice(1).map((edge, index) => {
    const isOuter = index === 0 || index === marks.length;
    return `minmax(${isOuter ? 0 : "var(--mark)"}, ${edge - edges[index]}fr)`;
  });
  const layer = h("div", "graph-marks", marks);
  layer.style.gridTemplateColumns = columns.join(" ");
  return layer;
}

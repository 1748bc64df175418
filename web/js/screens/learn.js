import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { dailyLimit, dailyLimitText, timeLimits } from "../limits.js";
import { cardPicture, withChips } from "../table/cards.js";
import { perros } from "../table/score.js";
import { link, page } from "../widgets.js";
import { isInPairs, LESSONS, passedLessons } from "./lesson.js";
import "../text/friends.js";

/** @import { Child } from "../dom.js" */
/** @import { Key } from "../i18n.js" */

/** Cards in a row; any other word is a sign between them. @param {string} words */
function picture(words) {
  const parts = words.split(" ").map((word) => {
    if (/^\w[CDHS]$/.test(word)) return cardPicture(word);
    if (word === ">")
      return h("span", { role: "img", "aria-label": t("learn.takes") }, icon("forward"));
    return h("b", /\d/.test(word) ? "worth" : "", word);
  });
  return h("div", "picture", parts);
}

/** Figures side by side, each under its caption. @param {[Child, string][]} pairs */
function figures(pairs) {
  const items = pairs.map(([figure, caption]) => h("div", {}, h("span", {}, caption), figure));
  return h("div", "picture figures-row", items);
}

/** @param {number} points */
const worth = (points) => h("b", "worth", points ? `+${points}` : "0");

/** The published rules, as examples to look at. They score nothing. */
const TOPICS = {
  deal: () => picture("AS 4H 7C JD QS KH"),
  rank: () => picture("QH > QC"),
  sum: () => picture("7C > 2H + 5S"),
  escalera: () => picture("6D > 6S 7H JC"),
  caida: () => picture("7D > 7H +2"),
  limpia: () => picture("4S > AD + 3C +2"),
  ronda: () => picture("5C 5D 5H +6"),
  mesa: () => picture("KC KD KH KS 40"),
  carton: () =>
    figures(
      [
        [20, 6],
        [22, 8],
        [24, 10],
      ].map(([n, points]) => [worth(points), t("learn.cards", { n })]),
    ),
  no_juega: () => figures([[perros(38), t("call.no_juega")]]),
  perros: () => figures([4, 10, 26].map((n) => [perros(n), t("history.points", { n })])),
  season: () =>
    figures([
      [worth(3), t("learn.win")],
      [worth(1), t("learn.loss")],
      [worth(0), t("learn.leave")],
    ]),
  time: () => h("div", "picture", icon("history")),
};

/** The sentences that depend on the server's settings. The rules are shown without waiting for them.
 * @type {Record<string, () => Promise<string>>} */
const SETTINGS = {
  season: () => dailyLimit().then(dailyLimitText),
  time: () => timeLimits().then(({ idle, invite }) => `${idle} ${invite}`),
};

/** @param {string} name */
function ruleText(name) {
  const text = h("p", {}, withChips(t(/** @type {Key} */ (`rule.${name}.text`))));
  SETTINGS[name]?.().then((sentence) => text.append(" ", sentence));
  return text;
}

export function learn() {
  const passed = passedLessons();
  const lessons = LESSONS.map(({ id }, index) => {
    const done = passed.includes(id);
    const mark = done ? [icon("check"), h("span", "unseen", t("lesson.passed"))] : index + 1;
    const badge = h("span", `badge ${done ? "done" : ""}`, mark);
    return h("li", {}, h("a", { href: `/aprende/${id}` }, badge, t(`lesson.${id}`)));
  });
  const firstInPairs = LESSONS.findIndex(isInPairs);
  const topics = Object.entries(TOPICS).map(([name, draw]) =>
    h(
      "section",
      "paper topic",
      draw(),
      h("h3", {}, t(/** @type {Key} */ (`rule.${name}`))),
      ruleText(name),
    ),
  );
  return page(
    t("learn.title"),
    "",
    h("p", "lead", t("learn.lead")),
    h("h2", {}, t("learn.lessons")),
    h("ol", "lessons", lessons.slice(0, firstInPairs)),
    h("h2", {}, t("learn.pairs")),
    h("ol", { class: "lessons", start: firstInPairs + 1 }, lessons.slice(firstInPairs)),
    link("/reglas", t("setup.differences"), "ghost"),
    h("h2", {}, t("learn.rules")),
    h("div", "topics", topics),
  );
}

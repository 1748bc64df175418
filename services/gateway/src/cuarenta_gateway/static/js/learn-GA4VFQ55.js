import {
  LESSONS,
  isInPairs,
  passedLessons
} from "./chunk-7VUXDBHK.js";
import "./chunk-SWW3JV5X.js";
import "./chunk-6THMKYFE.js";
import "./chunk-3GRTH2HD.js";
import "./chunk-E2ONFZXR.js";
import "./chunk-APY7ULX4.js";
import {
  dailyLimit,
  dailyLimitText,
  timeLimits
} from "./chunk-LQTYUCP5.js";
import "./chunk-ZLMMUTXD.js";
import "./chunk-FQQ7K3CC.js";
import {
  perros
} from "./chunk-ZOMRYK5Z.js";
import "./chunk-UCM7GVGB.js";
import "./chunk-UNZJD66S.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  icon,
  link,
  page
} from "./chunk-KP67M3JX.js";
import "./chunk-745DHH25.js";
import {
  cardPicture,
  withChips
} from "./chunk-43D3BCHR.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/learn.js
function picture(words) {
  const parts = words.split(" ").map((word) => {
    if (/^\w[CDHS]$/.test(word)) return cardPicture(word);
    if (word === ">")
      return h("span", { role: "img", "aria-label": t("learn.takes") }, icon("forward"));
    return h("b", /\d/.test(word) ? "worth" : "", word);
  });
  return h("div", "picture", parts);
}
function figures(pairs) {
  const items = pairs.map(([figure, caption]) => h("div", {}, h("span", {}, caption), figure));
  return h("div", "picture figures-row", items);
}
var worth = (points) => h("b", "worth", points ? `+${points}` : "0");
var TOPICS = {
  deal: () => picture("AS 4H 7C JD QS KH"),
  rank: () => picture("QH > QC"),
  sum: () => picture("7C > 2H + 5S"),
  escalera: () => picture("6D > 6S 7H JC"),
  caida: () => picture("7D > 7H +2"),
  limpia: () => picture("4S > AD + 3C +2"),
  ronda: () => picture("5C 5D 5H +6"),
  mesa: () => picture("KC KD KH KS 40"),
  carton: () => figures(
    [
      [20, 6],
      [22, 8],
      [24, 10]
    ].map(([n, points]) => [worth(points), t("learn.cards", { n })])
  ),
  no_juega: () => figures([[perros(38), t("call.no_juega")]]),
  perros: () => figures([4, 10, 26].map((n) => [perros(n), t("history.points", { n })])),
  season: () => figures([
    [worth(3), t("learn.win")],
    [worth(1), t("learn.loss")],
    [worth(0), t("learn.leave")]
  ]),
  time: () => h("div", "picture", icon("history"))
};
var SETTINGS = {
  season: () => dailyLimit().then(dailyLimitText),
  time: () => timeLimits().then(({ idle, invite }) => `${idle} ${invite}`)
};
function ruleText(name) {
  const text = h("p", {}, withChips(t(
    /** @type {Key} */
    `rule.${name}.text`
  )));
  SETTINGS[name]?.().then((sentence) => text.append(" ", sentence));
  return text;
}
function learn() {
  const passed = passedLessons();
  const lessons = LESSONS.map(({ id }, index) => {
    const done = passed.includes(id);
    const mark = done ? [icon("check"), h("span", "unseen", t("lesson.passed"))] : index + 1;
    const badge = h("span", `badge ${done ? "done" : ""}`, mark);
    return h("li", {}, h("a", { href: `/aprende/${id}` }, badge, t(`lesson.${id}`)));
  });
  const firstInPairs = LESSONS.findIndex(isInPairs);
  const topics = Object.entries(TOPICS).map(
    ([name, draw]) => h(
      "section",
      "paper topic",
      draw(),
      h("h3", {}, t(
        /** @type {Key} */
        `rule.${name}`
      )),
      ruleText(name)
    )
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
    h("div", "topics", topics)
  );
}
export {
  learn
};

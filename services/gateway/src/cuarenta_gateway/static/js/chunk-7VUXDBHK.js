import {
  eventsOf,
  stepsOf
} from "./chunk-3GRTH2HD.js";
import {
  Picker
} from "./chunk-E2ONFZXR.js";
import {
  Board,
  Director,
  logPanel,
  room
} from "./chunk-APY7ULX4.js";
import {
  EMPTY
} from "./chunk-UCM7GVGB.js";
import {
  redraw
} from "./chunk-GTHZ35A3.js";
import {
  button,
  link,
  notify
} from "./chunk-KP67M3JX.js";
import {
  DECK,
  withChips
} from "./chunk-43D3BCHR.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  load,
  save
} from "./chunk-WNJYZBOR.js";

// web/js/screens/lesson.js
var earns = (kind) => (step) => step.awards.some((award) => award.kind === kind && award.granted);
var takes = (cards) => (step) => step.play?.take.length === cards;
var isSafe = ({ last, legal }) => !!last && !legal.some(({ take }) => take.includes(last));
var LESSONS = (
  /** @type {const} */
  [
    { id: "caida", deal: "QS 7H 3D 5C AH 2C 7D 4S JH KC", plays: "QS 2C 7H", goal: earns("caida") },
    { id: "suma", deal: "2H 5S 6C QD 4D KC 7D 3C JH AS", plays: "2H KC 5S", goal: takes(2) },
    { id: "elige", deal: "6S 2H KD 3S 7C 4C 6D QH AD JC", plays: "6S 4C 2H", goal: takes(2) },
    {
      id: "escalera",
      deal: "6H JS 3C 2D KH 7C QD 6D JH AS",
      plays: "6H 7C JS QD 3C",
      goal: takes(4)
    },
    { id: "limpia", deal: "3H JS 6C QD 2S 4C 7D 3S KH 5D", plays: "3H 4C JS", goal: earns("limpia") },
    {
      id: "ronda",
      deal: "5S 3H 7C QD KS 5C 5D 5H JS 2D",
      plays: "5S",
      goal: earns("caida_de_ronda")
    },
    {
      id: "38",
      deal: "3H JS 6C QD 2S 4C 7D JH KH 5D",
      plays: "3H 4C JS",
      goal: earns("caida"),
      start: [38, 34]
    },
    {
      id: "parejas",
      deal: "KH 3D 4C 6S JD 2C 3S 4H 6C QD 5H AS 7C JH QS KD 2S 5D 7H AC",
      plays: "KH 2C 5H",
      goal: earns("caida")
    },
    {
      id: "contar",
      deal: "QS 5C 7C KC AS QD 2S 4H 6C JD 3H 2D 4C 6S JH QH QC 5D 7S KH",
      plays: "QS QD 3H",
      goal: isSafe
    }
  ]
);
var isInPairs = ({ deal }) => deal.split(" ").length > 10;
var passedLessons = () => load("lessons", []);
function recordOf(setting) {
  const top = setting.deal.split(" ");
  return {
    format: 1,
    ...isInPairs(setting) ? { ruleset: "quito", seats: 4 } : { ruleset: "temporada" },
    dealer: 0,
    start: "start" in setting ? [...setting.start] : [0, 0],
    decks: [[...top, ...DECK.filter((card) => !top.includes(card))]],
    plays: setting.plays.split(" ").map((card) => ({ card }))
  };
}
var answers = /* @__PURE__ */ new WeakMap();
async function lesson({ param, place, signal }) {
  const index = LESSONS.findIndex(({ id: id2 }) => id2 === param.toLowerCase());
  if (index < 0) throw new ApiError({ code: "not_found" });
  const { id, goal } = LESSONS[index];
  const record = recordOf(LESSONS[index]);
  const steps = await stepsOf(record);
  const { legal } = steps[steps.length - 1];
  const pairs = isInPairs(LESSONS[index]);
  const teacher = { name: "Mama Rosa", picture: "rivals/mama-rosa" };
  const others = pairs ? [
    { name: "Nina", picture: "rivals/nina" },
    teacher,
    { name: "Wilson", picture: "rivals/wilson" }
  ] : [teacher];
  const sitters = [{ name: t("you"), picture: "player", isReader: true }, ...others];
  const board = new Board(sitters, 0, { playable: true, ruleset: record.ruleset });
  const director = new Director(board, signal);
  const advice = h(
    "div",
    { class: "paper advice", role: "status" },
    h("p", {}, withChips(t(`lesson.${id}.task`)))
  );
  const picker = new Picker(board, signal, async (play) => {
    try {
      const [outcome] = (await stepsOf({ ...record, plays: [...record.plays, play] })).slice(-1);
      answers.set(place, outcome);
      picker.wait("");
      if (await director.perform(eventsOf(outcome, [0]))) judge(goal(outcome));
    } catch (error) {
      notify(explain(error));
      picker.ask(legal);
    }
  });
  function judge(passed) {
    if (passed) save("lessons", [.../* @__PURE__ */ new Set([...passedLessons(), id])]);
    const following = LESSONS[index + 1];
    const onward = following ? link(`/aprende/${following.id}`, t("lesson.next"), "primary") : link("/armar", t("lesson.ready"), "primary");
    const action = passed ? onward : button(t("lesson.again"), () => redraw(), "primary");
    const verdict = h(
      "strong",
      passed ? "right" : "wrong",
      t(passed ? "lesson.right" : "lesson.wrong")
    );
    fill(
      advice,
      h("p", {}, verdict, " ", withChips(t(`lesson.${id}.${passed ? "done" : "hint"}`)))
    );
    fill(board.prompt, action);
    action.focus();
  }
  const events = steps.map((step) => eventsOf(step, [0]));
  const start = { ...EMPTY, scores: record.start ?? EMPTY.scores };
  const answer = answers.get(place);
  if (answer) {
    director.jump(start, [...events.flat(), ...eventsOf(answer, [0])]);
    picker.wait("");
    judge(goal(answer));
  } else {
    const shown = events.splice(-others.length).flat();
    director.jump(start, events.flat());
    setTimeout(async () => await director.perform(shown) && picker.ask(legal));
  }
  const { panel, opener } = logPanel(director.log);
  const note = t("lesson.number", { n: index + 1, of: LESSONS.length });
  const bar = { title: t(`lesson.${id}`), note, back: "/aprende", look: "lesson", tools: [opener] };
  return room(bar, [advice, board.element], panel);
}

export {
  LESSONS,
  isInPairs,
  passedLessons,
  lesson
};

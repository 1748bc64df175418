// One play to find, from a set position. The server says what is legal and what it scores.

import { ApiError } from "cuarenta-client";
import { fill, h } from "../dom.js";
import { explain, t } from "../i18n.js";
import { redraw } from "../router.js";
import { load, save } from "../storage.js";
import { Board } from "../table/board.js";
import { DECK, withChips } from "../table/cards.js";
import { Director } from "../table/director.js";
import { Picker } from "../table/picker.js";
import { EMPTY } from "../table/position.js";
import { logPanel, room } from "../table/room.js";
import { eventsOf, stepsOf } from "../table/steps.js";
import { button, link, notify } from "../widgets.js";
import "../text/learning.js";

/** @import { AwardKind, PartialRecord, Place, Step, Visit } from "../types.js" */

/** @param {AwardKind} kind @returns {(step: Step) => boolean} */
const earns = (kind) => (step) => step.awards.some((award) => award.kind === kind && award.granted);
/** @param {number} cards @returns {(step: Step) => boolean} */
const takes = (cards) => (step) => step.play?.take.length === cards;

/** @param {Step} step */
const isSafe = ({ last, legal }) => !!last && !legal.some(({ take }) => take.includes(last));

/** `deal` is five cards for each seat in playing order, the player's last. With four it is `quito`. */
export const LESSONS = /** @type {const} */ ([
  { id: "caida", deal: "QS 7H 3D 5C AH 2C 7D 4S JH KC", plays: "QS 2C 7H", goal: earns("caida") },
  { id: "suma", deal: "2H 5S 6C QD 4D KC 7D 3C JH AS", plays: "2H KC 5S", goal: takes(2) },
  { id: "elige", deal: "6S 2H KD 3S 7C 4C 6D QH AD JC", plays: "6S 4C 2H", goal: takes(2) },
  {
    id: "escalera",
    deal: "6H JS 3C 2D KH 7C QD 6D JH AS",
    plays: "6H 7C JS QD 3C",
    goal: takes(4),
  },
  { id: "limpia", deal: "3H JS 6C QD 2S 4C 7D 3S KH 5D", plays: "3H 4C JS", goal: earns("limpia") },
  {
    id: "ronda",
    deal: "5S 3H 7C QD KS 5C 5D 5H JS 2D",
    plays: "5S",
    goal: earns("caida_de_ronda"),
  },
  {
    id: "38",
    deal: "3H JS 6C QD 2S 4C 7D JH KH 5D",
    plays: "3H 4C JS",
    goal: earns("caida"),
    start: [38, 34],
  },
  {
    id: "parejas",
    deal: "KH 3D 4C 6S JD 2C 3S 4H 6C QD 5H AS 7C JH QS KD 2S 5D 7H AC",
    plays: "KH 2C 5H",
    goal: earns("caida"),
  },
  {
    id: "contar",
    deal: "QS 5C 7C KC AS QD 2S 4H 6C JD 3H 2D 4C 6S JH QH QC 5D 7S KH",
    plays: "QS QD 3H",
    goal: isSafe,
  },
]);

/** @param {{deal: string}} setting */
export const isInPairs = ({ deal }) => deal.split(" ").length > 10;

/** @returns {string[]} */
export const passedLessons = () => load("lessons", []);

/** @param {(typeof LESSONS)[number]} setting @returns {PartialRecord} */
function recordOf(setting) {
  const top = setting.deal.split(" ");
  return {
    format: 1,
    ...(isInPairs(setting) ? { ruleset: "quito", seats: 4 } : { ruleset: "temporada" }),
    dealer: 0,
    start: "start" in setting ? [...setting.start] : [0, 0],
    decks: [[...top, ...DECK.filter((card) => !top.includes(card))]],
    plays: setting.plays.split(" ").map((card) => ({ card })),
  };
}

/** The play made on a visit, which outlasts a change of language. @type {WeakMap<Place, Step>} */
const answers = new WeakMap();

/** @param {Visit} visit */
export async function lesson({ param, place, signal }) {
  const index = LESSONS.findIndex(({ id }) => id === param.toLowerCase());
  if (index < 0) throw new ApiError({ code: "not_found" });
  const { id, goal } = LESSONS[index];
  const record = recordOf(LESSONS[index]);
  const steps = await stepsOf(record);
  const { legal } = steps[steps.length - 1];
  const pairs = isInPairs(LESSONS[index]);
  const teacher = { name: "Mama Rosa", picture: "rivals/mama-rosa" };
  const others = pairs
    ? [
        { name: "Nina", picture: "rivals/nina" },
        teacher,
        { name: "Wilson", picture: "rivals/wilson" },
      ]
    : [teacher];
  const sitters = [{ name: t("you"), picture: "player", isReader: true }, ...others];
  const board = new Board(sitters, 0, { playable: true, ruleset: record.ruleset });
  const director = new Director(board, signal);
  const advice = h(
    "div",
    { class: "paper advice", role: "status" },
    h("p", {}, withChips(t(`lesson.${id}.task`))),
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

  /** @param {boolean} passed */
  function judge(passed) {
    if (passed) save("lessons", [...new Set([...passedLessons(), id])]);
    const following = LESSONS[index + 1];
    const onward = following
      ? link(`/aprende/${following.id}`, t("lesson.next"), "primary")
      : link("/armar", t("lesson.ready"), "primary");
    const action = passed ? onward : button(t("lesson.again"), () => redraw(), "primary");
    const verdict = h(
      "strong",
      passed ? "right" : "wrong",
      t(passed ? "lesson.right" : "lesson.wrong"),
    );
    fill(
      advice,
      h("p", {}, verdict, " ", withChips(t(`lesson.${id}.${passed ? "done" : "hint"}`))),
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
    // Each of the other seats is seen to make its last play.
    const shown = events.splice(-others.length).flat();
    director.jump(start, events.flat());
    // Once the board is on screen, so that the cards are seen to land.
    setTimeout(async () => (await director.perform(shown)) && picker.ask(legal));
  }
  const { panel, opener } = logPanel(director.log);
  const note = t("lesson.number", { n: index + 1, of: LESSONS.length });
  const bar = { title: t(`lesson.${id}`), note, back: "/aprende", look: "lesson", tools: [opener] };
  return room(bar, [advice, board.element], panel);
}

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { callerOf } from "./calls.js";
import { marked, withChips } from "./cards.js";

/** @import { Child } from "../dom.js" */
/** @import { Sitter } from "../players.js" */
/** @import { CardsDealt, GameEvent, Play } from "../types.js" */
/** @import { Call } from "./calls.js" */

/** The plays and calls so far, in words. */
export class Log {
  list = h("ol", "log-lines");
  /** Each new line again, for a screen reader: the list itself may be out of sight. */
  voice = h("div", { class: "unseen", role: "log" });

  /** @param {GameEvent} event @param {Call[]} calls @param {Sitter[]} sitters
   * @param {{aloud: boolean}} options */
  add(event, calls, sitters, { aloud }) {
    const lines = calls.map((call) =>
      lineOf(call.tone, callerOf(call, sitters), [
        h("strong", {}, call.title, call.points && ` ${call.points}`),
        " ",
        h("span", {}, call.detail),
      ]),
    );
    if (event.type === "card_played") {
      lines.push(lineOf("play", sitters[event.seat].name, wordsFor(event)));
    } else if (event.type === "cards_dealt") {
      lines.push(lineOf("deal", "", [dealText(event)]));
    }
    for (const line of lines) {
      this.list.prepend(line);
      if (aloud) this.voice.append(h("p", {}, [...line.cloneNode(true).childNodes]));
    }
    while (this.voice.childElementCount > 6) this.voice.firstElementChild?.remove();
  }

  clear() {
    this.list.replaceChildren();
  }
}

/** @param {string} look @param {string} name @param {Child[]} words */
const lineOf = (look, name, words) => h("li", look, name && h("bdi", {}, `${name}: `), words);

/** @param {CardsDealt} event */
export function dealText({ deck, deal, held, stock }) {
  const toCome = stock / held.reduce((sum, size) => sum + size);
  return t("log.dealt", { deck: deck + 1, deal: deal + 1, of: deal + 1 + toCome });
}

/** @param {Play} play */
export function wordsFor({ card, take }) {
  const values = { card: marked([card]), take: marked(take) };
  return withChips(t(take.length ? "log.took" : "log.laid", values));
}

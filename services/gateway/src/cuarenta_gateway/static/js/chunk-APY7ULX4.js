import {
  portrait
} from "./chunk-ZLMMUTXD.js";
import {
  FLIGHT_MS,
  Score,
  callerOf,
  callsFor,
  flyAway,
  flyFrom,
  isAnimated,
  stackUp
} from "./chunk-ZOMRYK5Z.js";
import {
  EMPTY,
  advance,
  landed
} from "./chunk-UCM7GVGB.js";
import {
  sound
} from "./chunk-UNZJD66S.js";
import {
  refresh
} from "./chunk-GTHZ35A3.js";
import {
  SIDES,
  inPairs,
  placeOf,
  sideName,
  sideOf
} from "./chunk-OURGPZED.js";
import {
  iconButton,
  openDialog
} from "./chunk-KP67M3JX.js";
import {
  DECK,
  RANKS,
  cardName,
  cardPicture,
  face,
  marked,
  withChips
} from "./chunk-43D3BCHR.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  paced,
  prefer,
  preference,
  t,
  tryT
} from "./chunk-U5YY6NGM.js";

// web/js/table/seat.js
var Seat = class {
  #seat;
  #place;
  #face = h("span", "seat-face");
  #name = h("bdi");
  #tags = h("span", "tags");
  /** @type {Sitter | undefined} */
  #sitter;
  /** For a friend's presence and the time left. */
  note = h("span", "seat-note");
  /** @param {number} seat @param {string} place From `placeOf`.
   * @param {Score} [score] On the plate of a seat that is a whole side. */
  constructor(seat, place, score) {
    this.#seat = seat;
    this.#place = place;
    const isNear = place === "near";
    this.hand = h("div", {
      class: `hand ${isNear ? "near" : "far"}`,
      role: "group",
      tabindex: isNear && -1
    });
    const parts = score ? [
      h("div", "seat-name", this.#name, this.note),
      h("div", "seat-marks", score.perros, score.warning, this.#tags),
      score.disc
    ] : [
      h("div", "seat-name", this.#name),
      !isNear && this.hand,
      h("div", "seat-marks", this.note, this.#tags)
    ];
    this.plate = h("div", { class: `seat ${place}`, role: "group" }, this.#face, parts);
  }
  /** @param {Position} position @param {Sitter} sitter
   * @param {Card | null} laid The card that this seat has left open to a caída, if it is to be said. */
  show({ turn, dealer }, sitter, laid) {
    this.plate.classList.toggle("on-turn", turn === this.#seat);
    fill(
      this.#tags,
      laid ? h("span", "tag laid", withChips(t("table.laid", { card: marked([laid]) }))) : dealer === this.#seat && h("span", "tag", t("table.dealer"))
    );
    if (sitter === this.#sitter) return;
    this.#sitter = sitter;
    this.#name.textContent = sitter.name;
    this.plate.ariaLabel = tryT(`table.seat.${this.#place}`, sitter) ?? sitter.name;
    fill(this.#face, portrait(sitter));
  }
};

// web/js/table/board.js
var DEAL_GAP_MS = 55;
var SWEEP_GAP_MS = 45;
var Board = class {
  /** The cards on show, by zone and card, so that each is patched and not rebuilt.
   * @type {Map<string, HTMLElement>} */
  #cards = /* @__PURE__ */ new Map();
  // The table never holds two of a rank, so each rank has its own place on the cloth.
  #places = RANKS.map((rank) => h("div", { class: "place", "data-rank": rank }));
  #stock = h("span", "stack-of-cards");
  #stockCount = h("b");
  #banner = h("div", { class: "banner", "aria-hidden": "true" });
  #sideNames = SIDES.map(() => h("bdi"));
  #playable;
  #firstSitters;
  #scores;
  /** What the player is asked or told, under the table's cards. */
  prompt = h("div", "prompt");
  /** @param {Sitter[]} sitters By seat. @param {number} near The seat at the bottom.
   * @param {{playable: boolean, ruleset: string}} options */
  constructor(sitters, near, { playable, ruleset }) {
    this.near = near;
    this.ruleset = ruleset;
    this.sitters = sitters;
    this.#firstSitters = sitters;
    this.#playable = playable;
    const [ours, theirs] = [sideOf(near), 1 - sideOf(near)];
    const pairs = inPairs(sitters);
    const scores = SIDES.map((side) => new Score(side, side === ours ? "near" : "far"));
    this.#scores = scores;
    this.seats = sitters.map(
      (_, seat) => new Seat(seat, placeOf(seat, near, sitters.length), pairs ? void 0 : scores[seat])
    );
    const [own, ...others] = [...this.seats.slice(near), ...this.seats.slice(0, near)];
    this.hand = own.hand;
    const stock = h(
      "div",
      "heap stock",
      this.#stock,
      h("span", {}, t("table.stock"), this.#stockCount)
    );
    const entry = (side) => {
      const { perros, disc, warning } = scores[side];
      const look = `side ${side === ours ? "near" : "far"}`;
      return h("div", look, this.#sideNames[side], disc, perros, warning);
    };
    this.element = h(
      "div",
      pairs ? "board pairs" : "board",
      pairs ? h("div", "scoreboard", entry(ours), entry(theirs)) : others[0].plate,
      h(
        "div",
        "cloth",
        scores[theirs].pile,
        pairs ? others.map(({ plate }) => plate) : others[0].hand,
        stock,
        h("div", { class: "places", role: "group", "aria-label": t("table.cards") }, this.#places),
        scores[ours].pile,
        this.prompt,
        this.hand,
        this.#banner
      ),
      own.plate
    );
  }
  /** Draw a position. With `moving`, cards travel from where they were, or from the stock.
   * @param {Position} position @param {{moving?: boolean}} [options] */
  show(position, { moving = false } = {}) {
    const before = this.#cards;
    const travels = moving && isAnimated();
    const origins = new Map(
      travels ? [...before].map(([key, card]) => [key, card.getBoundingClientRect()]) : []
    );
    this.#cards = /* @__PURE__ */ new Map();
    this.sitters = this.sittersAt(position);
    const layer = this.#layerOf(position);
    for (const [at, seat] of this.seats.entries()) {
      this.#layHand(at, position.hands[at] ?? [], before);
      seat.show(position, this.sitters[at], at === layer ? position.last : null);
    }
    const laidBy = layer === null ? null : position.leavers[layer] ?? this.sitters[layer];
    this.#layTable(position, laidBy, before);
    for (const [key, card] of before) if (!this.#cards.has(key)) card.remove();
    for (const side of SIDES) {
      const name = sideName(this.sitters, side);
      this.#sideNames[side].textContent = name;
      this.#scores[side].show(position, name);
    }
    this.#stockCount.textContent = `${position.stock}`;
    stackUp(this.#stock, position.stock);
    if (travels) this.#travel(origins);
  }
  /** Who sits at each seat, once rivals have taken over from those who left.
   * @param {Position} position */
  sittersAt({ successors }) {
    return this.#firstSitters.map((sitter, seat) => successors[seat] ?? sitter);
  }
  /** Light up the table's cards that a play takes, and the place where `card` would land.
   * @param {Card[]} take @param {Card} [card] */
  highlight(take, card) {
    for (const place of this.#places) {
      place.classList.toggle("aimed", place.dataset.rank === card?.[0]);
      for (const lying of place.children) {
        lying.classList.toggle("taken", take.includes(lying.getAttribute("data-card") ?? ""));
      }
    }
  }
  /** Send table cards to the pile of a seat's side, or with null to the stock.
   * @param {Card[]} cards @param {number | null} seat */
  sweep(cards, seat) {
    if (!isAnimated()) return;
    const heap = seat === null ? this.#stock : this.#scores[sideOf(seat)].stack;
    const target = heap.getBoundingClientRect();
    for (const [index, card] of cards.entries()) {
      const element = this.#cards.get(`table ${card}`);
      if (element) flyAway(element, target, index * SWEEP_GAP_MS);
    }
  }
  /** Lay a sheet over the whole table, for good. @param {HTMLElement} sheet */
  cover(sheet) {
    for (const part of this.element.querySelectorAll(":scope > :is(.seat, .scoreboard, .cloth)")) {
      part.setAttribute("inert", "");
    }
    this.element.append(sheet);
  }
  /** Point out cards in the near hand, each with a word. @param {Record<Card, string>} notes */
  label(notes) {
    for (const card of this.hand.children) {
      const note = notes[card.getAttribute("data-card") ?? ""];
      card.classList.toggle("noted", !!note);
      card.setAttribute("data-note", note ?? "");
    }
  }
  /** Shout a call across the table for a while, under any that are still up.
   * @param {Call} call @param {number} ms */
  announce(call, ms) {
    const theirs = call.seat !== void 0 && sideOf(call.seat) !== sideOf(this.near);
    const caller = callerOf(call, this.sitters);
    const element = h(
      "div",
      `call ${call.tone} ${theirs ? "theirs" : ""}`,
      caller && h("bdi", {}, caller),
      h("strong", {}, call.title, call.points && h("span", "worth", call.points)),
      h("span", {}, call.detail)
    );
    this.#banner.querySelector(".greeting")?.remove();
    this.#banner.append(element);
    setTimeout(() => element.remove(), ms);
  }
  get callsUp() {
    return this.#banner.querySelectorAll(".call:not(.greeting)").length;
  }
  /** Take every call down. */
  hush() {
    fill(this.#banner);
  }
  /** @param {number} seat @param {(Card | null)[]} hand @param {Map<string, HTMLElement>} before */
  #layHand(seat, hand, before) {
    const zone = this.seats[seat].hand;
    const pressable = this.#playable && seat === this.near;
    const label = pressable ? "table.your_hand" : "table.hand";
    zone.ariaLabel = t(label, { name: this.sitters[seat].name, n: hand.length });
    const sorted = hand.toSorted((a, b) => DECK.indexOf(a ?? "") - DECK.indexOf(b ?? ""));
    const cards = sorted.map((card, index) => {
      const key = `${seat} ${card ?? index}`;
      const element = before.get(key) ?? (card && pressable ? cardButton(card) : cardPicture(card));
      element.style.setProperty("--fan", `${index - (hand.length - 1) / 2}`);
      element.dataset.key = `${index + 1}`;
      this.#cards.set(key, element);
      return element;
    });
    if (cards.some((card) => card.parentNode !== zone)) fill(zone, cards);
  }
  /** The seat that laid the open card. At a table of two that needs no saying.
   * @param {Position} position */
  #layerOf({ last, turn }) {
    const seats = this.seats.length;
    return last && turn !== null && inPairs(this.seats) ? (turn + seats - 1) % seats : null;
  }
  /** @param {Position} position @param {Sitter | null} layer @param {Map<string, HTMLElement>} before */
  #layTable({ table, last }, layer, before) {
    for (const card of table) {
      const element = before.get(`table ${card}`) ?? cardPicture(card);
      const open = card === last;
      element.style.setProperty("--tilt", `${DECK.indexOf(card) * 5 % 7 - 3}`);
      element.classList.toggle("open", open);
      element.dataset.note = layer?.name ?? t("table.open_tag");
      const values = { card: cardName(card), name: layer?.name };
      element.ariaLabel = open ? t(layer ? "table.open.by" : "table.open", values) : values.card;
      if (isAnimated()) for (const animation of element.getAnimations()) animation.finish();
      if (!element.parentNode) this.#places[RANKS.indexOf(card[0])].append(element);
      this.#cards.set(`table ${card}`, element);
    }
  }
  /** @param {Map<string, DOMRect>} origins */
  #travel(origins) {
    const left = [...origins].find(([key]) => !this.#cards.has(key))?.[1];
    const stock = this.#stock.getBoundingClientRect();
    let dealt = 0;
    for (const [key, card] of this.#cards) {
      const origin = origins.get(key) ?? (key.startsWith("table") ? left : void 0);
      if (origin) flyFrom(card, origin);
      else flyFrom(card, stock, ++dealt * DEAL_GAP_MS);
    }
  }
};
function cardButton(card) {
  const props = { "data-card": card, "aria-disabled": "true" };
  const name = h("span", "unseen", cardName(card));
  return h("button", { type: "button", class: "card", ...props }, face(card), name);
}

// web/js/table/log.js
var Log = class {
  list = h("ol", "log-lines");
  /** Each new line again, for a screen reader: the list itself may be out of sight. */
  voice = h("div", { class: "unseen", role: "log" });
  /** @param {GameEvent} event @param {Call[]} calls @param {Sitter[]} sitters
   * @param {{aloud: boolean}} options */
  add(event, calls, sitters, { aloud }) {
    const lines = calls.map(
      (call) => lineOf(call.tone, callerOf(call, sitters), [
        h("strong", {}, call.title, call.points && ` ${call.points}`),
        " ",
        h("span", {}, call.detail)
      ])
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
};
var lineOf = (look, name, words) => h("li", look, name && h("bdi", {}, `${name}: `), words);
function dealText({ deck, deal, held, stock }) {
  const toCome = stock / held.reduce((sum, size) => sum + size);
  return t("log.dealt", { deck: deck + 1, deal: deal + 1, of: deal + 1 + toCome });
}
function wordsFor({ card, take }) {
  const values = { card: marked([card]), take: marked(take) };
  return withChips(t(take.length ? "log.took" : "log.laid", values));
}

// web/js/table/director.js
var THINK_MS = 450;
var LOOK_MS = 480;
var DEAL_MS = 950;
var CALL_MS = 1500;
var SHORTEST_CALL_MS = 1100;
var OVERTAKEN = /* @__PURE__ */ Symbol();
var Director = class {
  #board;
  /** Changes at each jump. */
  #take = 0;
  #queue = Promise.resolve(true);
  position = EMPTY;
  /** @param {Board} board @param {AbortSignal} signal */
  constructor(board, signal) {
    this.#board = board;
    this.log = new Log();
    board.element.append(this.log.voice);
    board.show(EMPTY);
    signal.addEventListener("abort", () => this.#take++);
  }
  /** Drop whatever is being shown, and draw at once where `events` lead from `start`.
   * @param {Position} start @param {GameEvent[]} events */
  jump(start, events) {
    this.#take++;
    this.#queue = Promise.resolve(true);
    this.log.clear();
    this.position = start;
    for (const event of events) this.#apply(event, { aloud: false });
    this.#board.hush();
    this.#board.show(this.position);
    this.#board.highlight([]);
  }
  /** Show events after those already queued.
   * @param {GameEvent[]} events @returns {Promise<boolean>} False if a jump cut it short. */
  perform(events) {
    const take = this.#take;
    const pause = async (ms) => {
      const wait = document.hidden ? 0 : paced(ms);
      if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
      if (take !== this.#take) throw OVERTAKEN;
    };
    this.#queue = this.#queue.then(async () => {
      try {
        await pause(0);
        for (const event of events) await this.#show(event, pause);
        return true;
      } catch (error) {
        if (error !== OVERTAKEN) throw error;
        return false;
      }
    });
    return this.#queue;
  }
  /** @param {GameEvent} event @param {{aloud: boolean}} options */
  #apply(event, options) {
    this.position = advance(this.position, event, this.#board.near);
    const calls = callsFor(event, this.position, this.#board.ruleset);
    this.log.add(event, calls, this.#board.sittersAt(this.position), options);
    return calls;
  }
  /** @param {GameEvent} event @param {(ms: number) => Promise<void>} pause */
  async #show(event, pause) {
    const board = this.#board;
    await pause(0);
    if (event.type === "card_played") {
      if (this.position.hands[event.seat].includes(null)) await pause(THINK_MS);
      if (event.seat === board.near) board.hush();
      board.highlight([]);
      board.show(landed(this.position, event), { moving: true });
      sound("card");
      await pause(FLIGHT_MS);
      if (event.take.length) {
        board.highlight([event.card, ...event.take]);
        await this.#sweep([...event.take, event.card], event.seat, pause);
      }
    } else if (event.type === "deck_ended" && event.cleared.length) {
      await this.#sweep(event.cleared, null, pause);
    }
    const calls = this.#apply(event, { aloud: true });
    board.show(this.position, { moving: event.type === "cards_dealt" });
    if (event.type === "cards_dealt") {
      sound("deal");
      await pause(DEAL_MS);
    }
    for (const call of calls) {
      const ms = CALL_MS + Math.max(0, call.detail.length - 30) * 20;
      board.announce(call, Math.max(paced(ms), SHORTEST_CALL_MS * (board.callsUp + 1)));
      if (call.tone === "award" || call.tone === "refusal") sound(call.tone);
      await pause(ms);
    }
  }
  /** @param {Card[]} cards @param {number | null} seat @param {(ms: number) => Promise<void>} pause */
  async #sweep(cards, seat, pause) {
    await pause(LOOK_MS);
    this.#board.sweep(cards, seat);
    sound("capture");
    await pause(FLIGHT_MS + cards.length * SWEEP_GAP_MS);
  }
};

// web/js/settings.js
function settingsButton() {
  return iconButton("settings", t("settings.title"), openSettings);
}
function openSettings() {
  const translate = () => {
    dialog.close();
    openSettings();
    refresh();
  };
  const dialog = openDialog(
    t("settings.title"),
    choice("speed", ["slow", "normal", "fast", "instant"]),
    choice("sound", ["off", "on"], () => sound("award")),
    choice("language", ["es", "en"], translate),
    h("p", "hint keys", t("settings.keys"))
  );
}
function choice(name, values, changed) {
  const options = values.map((value) => {
    const onchange = () => {
      prefer(name, value);
      changed?.();
    };
    const radio = h("input", {
      type: "radio",
      name,
      checked: preference(name) === value,
      onchange
    });
    return h("label", {}, radio, h("span", {}, tryT(`settings.${name}.${value}`)));
  });
  const legend = h("legend", {}, t(`settings.${name}`));
  return h("fieldset", {}, legend, h("div", "segments", options));
}

// web/js/table/room.js
function room({ title, note, back, look, tools = [] }, stage, panel) {
  const bar = h(
    "div",
    "bar",
    iconButton("back", t("nav.back"), back),
    h("div", {}, h("h1", {}, title), h("p", {}, note)),
    tools,
    settingsButton()
  );
  const content = h("div", `room ${look}`, h("div", "stage", bar, stage), panel);
  return { title, layout: "table", content };
}
function logPanel({ list }) {
  const scroller = h(
    "div",
    { class: "log-scroll", tabindex: 0, role: "group", "aria-label": t("log.title") },
    list
  );
  const panel = h("section", "panel paper log-panel", h("h2", {}, t("log.title")), scroller);
  const opener = iconButton(
    "log",
    t("log.title"),
    () => openDialog(t("log.title"), scroller).addEventListener("close", () => panel.append(scroller))
  );
  return { panel, opener };
}

export {
  settingsButton,
  Board,
  dealText,
  wordsFor,
  Director,
  room,
  logPanel
};

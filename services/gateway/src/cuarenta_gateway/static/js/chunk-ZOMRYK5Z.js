import {
  sideName,
  sideOf
} from "./chunk-OURGPZED.js";
import {
  fill,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  paced,
  t,
  tryT
} from "./chunk-U5YY6NGM.js";

// web/js/table/motion.js
var FLIGHT_MS = 380;
var reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
var isAnimated = () => !reducedMotion.matches && paced(1) > 0;
function animate(element, frames, options = {}) {
  if (!isAnimated()) return;
  const easing = "cubic-bezier(.25,.8,.3,1)";
  element.animate(frames, { duration: paced(FLIGHT_MS), easing, fill: "backwards", ...options });
}
function over(element, place) {
  const own = element.getBoundingClientRect();
  const x = place.x + place.width / 2 - own.x - own.width / 2;
  const y = place.y + place.height / 2 - own.y - own.height / 2;
  if (!own.height || Math.hypot(x, y) < 1) return null;
  return `translate(${x}px, ${y}px) scale(${place.height / own.height})`;
}
function flyFrom(element, origin, delayMs = 0) {
  const transform = over(element, origin);
  if (!transform) return;
  const start = { transform, opacity: delayMs ? 0 : 1 };
  const frames = [start, { opacity: 1, offset: 0.1 }, { transform: "none" }];
  animate(element, frames, { delay: paced(delayMs) });
}
function flyAway(element, target, delayMs) {
  const end = { transform: over(element, target) ?? "none", opacity: 0 };
  animate(element, [{ opacity: 1, offset: 0.9 }, end], { delay: paced(delayMs), fill: "both" });
}

// web/js/table/score.js
var NO_JUEGA = 38;
function perros(score) {
  const tens = Math.floor(score / 10);
  const twos = score % 10 / 2;
  return h(
    "span",
    { class: "perros", role: "img", "aria-label": t("table.perros", { tens, twos }) },
    Array.from({ length: tens }, () => h("span", "perro back")),
    Array.from({ length: twos }, (_, index) => h("span", "perro", 8 + index % 3))
  );
}
var Score = class {
  #side;
  #figure = h("strong", "score");
  #count = h("b");
  #owner = h("span", "owner");
  #shown = -1;
  perros = h("span");
  warning = h("span", "tags");
  disc = h("span", "score-disc", this.#figure, h("span", "unseen", t("table.points")));
  stack = h("span", "stack-of-cards");
  /** @param {number} side @param {"near" | "far"} place */
  constructor(side, place) {
    this.#side = side;
    const size = h("span", {}, t("table.pile"), this.#count);
    this.pile = h("div", `heap ${place}`, this.#owner, this.stack, size);
  }
  /** @param {Position} position @param {string} name The side's. */
  show({ scores, piles, muerte_subita }, name) {
    const score = scores[this.#side];
    this.#owner.textContent = name;
    this.#count.textContent = `${piles[this.#side]}`;
    stackUp(this.stack, piles[this.#side]);
    const warning = muerte_subita ? "call.muerte_subita" : score === NO_JUEGA && "call.no_juega";
    fill(this.warning, warning && h("span", "tag hot", t(warning)));
    if (score === this.#shown) return;
    if (this.#shown >= 0) animate(this.#figure, [{ transform: "scale(1.9)" }, {}]);
    this.#shown = score;
    this.#figure.textContent = `${score}`;
    fill(this.perros, perros(score));
  }
};
function stackUp(stack, cards) {
  stack.classList.toggle("back", cards > 0);
  stack.style.setProperty("--depth", `${Math.ceil(cards / 7)}px`);
}

// web/js/table/calls.js
function callerOf({ seat, forSide }, sitters) {
  if (seat === void 0) return "";
  return forSide ? sideName(sitters, sideOf(seat)) : sitters[seat].name;
}
function callsFor(event, position, ruleset) {
  const news = (name, seat) => ({
    title: t(`call.${name}`),
    detail: t(`call.${name}.detail`),
    tone: "news",
    seat,
    forSide: true
  });
  switch (event.type) {
    case "award": {
      const stuck = event.granted && event.score === NO_JUEGA;
      const call = awardCall(event, position, ruleset);
      return stuck ? [call, news("no_juega", event.seat)] : [call];
    }
    case "deck_ended":
      return [news("count")];
    case "muerte_subita":
      return [news("muerte_subita")];
    case "takeover": {
      const title = t(event.reason === "idle" ? "call.timed_out" : "call.left", event.leaver);
      return [{ title, detail: t("call.left.detail", event.successor), tone: "news" }];
    }
    case "match_finished":
      return [
        ...ruleset === "quito" ? [news("cuarenta", event.winner)] : [],
        ...event.zapatero ? [news("zapatero", 1 - event.winner)] : []
      ];
    default:
      return [];
  }
}
function awardCall({ seat, kind, points, granted, reason, score }, { piles, table }, ruleset) {
  const [pile, other] = [piles[sideOf(seat)], piles[1 - sideOf(seat)]];
  const even = pile + pile % 2;
  const values = { pile, other, even, points, discount: even - points };
  const ownDetail = tryT(`${ruleset}.call.${kind}.detail`, values);
  const usual = ownDetail ?? t(`call.${kind}.detail`, values);
  const forSide = kind === "carton" || kind === "dos_por_dar";
  const call = { title: tryT(`${ruleset}.call.${kind}`) ?? t(`call.${kind}`), seat, forSide };
  if (!granted) {
    const why = t(`refusal.${reason ?? "no_juega"}`, { score, points });
    const detail2 = kind === "carton" ? `${usual} ${why}` : why;
    return { ...call, detail: detail2, tone: "refusal", points: t("call.refused") };
  }
  let detail = usual;
  if (kind === "caida" && table.length === 0)
    detail = [ownDetail, t("call.caida.clean")].filter(Boolean).join(" ");
  else if (kind === "caida" && score % 6 === 0 && !ownDetail) detail = t("call.caida.taunt");
  return { ...call, detail, tone: "award", points: kind === "mesa" ? "" : `+${points}` };
}

export {
  FLIGHT_MS,
  isAnimated,
  flyFrom,
  flyAway,
  perros,
  Score,
  stackUp,
  callerOf,
  callsFor
};

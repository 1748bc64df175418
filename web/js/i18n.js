import { ApiError } from "cuarenta-client";
import { preference } from "./preferences.js";
import { en } from "./text/en.js";
import { es } from "./text/es.js";

/**
 * @typedef {keyof typeof es
 *   | keyof typeof import("./text/challenges.js").es
 *   | keyof typeof import("./text/entry.js").es
 *   | keyof typeof import("./text/friends.js").es
 *   | keyof typeof import("./text/learning.js").es
 *   | keyof typeof import("./text/lists.js").es
 *   | keyof typeof import("./text/organising.js").es
 *   | keyof typeof import("./text/privacy.js").es
 *   | keyof typeof import("./text/recent.js").es
 *   | keyof typeof import("./text/puzzle.js").es
 *   | keyof typeof import("./text/review.js").es
 *   | keyof typeof import("./text/strangers.js").es
 *   | keyof typeof import("./text/tournaments.js").es} Key
 */
/** @typedef {Record<string, unknown>} Values */

/** @type {Record<"es" | "en", Record<string, string>>} */
const texts = { es: { ...es }, en: { ...en } };

/** For a screen that brings texts of its own. @param {typeof texts} more */
export function addTexts(more) {
  Object.assign(texts.es, more.es);
  Object.assign(texts.en, more.en);
}

export function locale() {
  return { es: "es-EC", en: "en" }[preference("language")];
}

/** The text for `key`. `{n}` stands for a value, and `{n|carta|cartas}` for it with its noun.
 * @param {Key} key @param {Values} [values] */
export function t(key, values = {}) {
  const text = texts[preference("language")][key];
  return text.replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
    one ? `${values[name]} ${values[name] === 1 ? one : many}` : `${values[name]}`,
  );
}

/** Like `t`, for a key made from the server's words, which may be newer than this client.
 * @param {string} key @param {Values} [values] */
export function tryT(key, values) {
  return Object.hasOwn(texts.es, key) ? t(/** @type {Key} */ (key), values) : null;
}

/** A failure as a sentence for the player. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) {
    reportError(error);
    return t("error.unknown");
  }
  const kind = error.reason ? "reason" : error.field;
  const precise = kind && tryT(`error.${error.code}.${kind}`, { reason: error.reason });
  return precise || tryT(`error.${error.code}`) || t("error.unknown");
}

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(locale()).format(items);
}

/** @param {number} instant Seconds since 1970. @param {Intl.DateTimeFormatOptions} format */
export function dateOf(instant, format) {
  return new Date(instant * 1000).toLocaleString(locale(), format);
}

/** A chance, which is shown as 0 % or 100 % only if it is that. @param {number} share From 0 to 1. */
export function percent(share, minimumFractionDigits = 0) {
  /** @param {number} value */
  const write = (value) =>
    value.toLocaleString(locale(), { style: "percent", minimumFractionDigits });
  const least = 0.01 / 10 ** minimumFractionDigits;
  if (share > 0 && write(share) === write(0)) return t("under", { figure: write(least) });
  if (share < 1 && write(share) === write(1)) return t("over", { figure: write(1 - least) });
  return write(share);
}

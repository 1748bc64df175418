import {
  ApiError,
  load,
  save
} from "./chunk-WNJYZBOR.js";
import {
  en
} from "./chunk-TVGJXJZA.js";
import {
  es
} from "./chunk-LCH62HN6.js";

// web/js/preferences.js
var CHOICES = (
  /** @type {const} */
  {
    language: ["es", "en"],
    speed: ["normal", "slow", "fast", "instant"],
    sound: ["off", "on"]
  }
);
function preference(name) {
  const stored = load(name, "");
  return CHOICES[name].find((choice) => choice === stored) ?? CHOICES[name][0];
}
function prefer(name, value) {
  save(name, value);
}
function paced(ms) {
  return ms * { slow: 1.6, normal: 1, fast: 0.5, instant: 0 }[preference("speed")];
}

// web/js/i18n.js
var texts = { es: { ...es }, en: { ...en } };
function addTexts(more) {
  Object.assign(texts.es, more.es);
  Object.assign(texts.en, more.en);
}
function locale() {
  return { es: "es-EC", en: "en" }[preference("language")];
}
function t(key, values = {}) {
  const text = texts[preference("language")][key];
  return text.replace(
    /\{(\w+)(?:\|(.*?)\|(.*?))?\}/g,
    (_, name, one, many) => one ? `${values[name]} ${values[name] === 1 ? one : many}` : `${values[name]}`
  );
}
function tryT(key, values) {
  return Object.hasOwn(texts.es, key) ? t(
    /** @type {Key} */
    key,
    values
  ) : null;
}
function explain(error) {
  if (!(error instanceof ApiError)) {
    reportError(error);
    return t("error.unknown");
  }
  const kind = error.reason ? "reason" : error.field;
  const precise = kind && tryT(`error.${error.code}.${kind}`, { reason: error.reason });
  return precise || tryT(`error.${error.code}`) || t("error.unknown");
}
function listOf(items) {
  return new Intl.ListFormat(locale()).format(items);
}
function dateOf(instant, format) {
  return new Date(instant * 1e3).toLocaleString(locale(), format);
}
function percent(share, minimumFractionDigits = 0) {
  const write = (value) => value.toLocaleString(locale(), { style: "percent", minimumFractionDigits });
  const least = 0.01 / 10 ** minimumFractionDigits;
  if (share > 0 && write(share) === write(0)) return t("under", { figure: write(least) });
  if (share < 1 && write(share) === write(1)) return t("over", { figure: write(1 - least) });
  return write(share);
}

export {
  preference,
  prefer,
  paced,
  addTexts,
  locale,
  t,
  tryT,
  explain,
  listOf,
  dateOf,
  percent
};

import { h } from "./dom.js";
import { t, tryT } from "./i18n.js";
import { prefer, preference } from "./preferences.js";
import { refresh } from "./router.js";
import { sound } from "./sound.js";
import { iconButton, openDialog } from "./widgets.js";

export function settingsButton() {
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
    choice("voices", ["off", "on"], () => document.querySelector(".saying")?.replaceChildren()),
    choice("language", ["es", "en"], translate),
    h("p", "hint keys", t("settings.keys")),
  );
}

/** @param {"speed" | "sound" | "voices" | "language"} name @param {string[]} values
 * @param {() => unknown} [changed] */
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
      onchange,
    });
    return h("label", {}, radio, h("span", {}, tryT(`settings.${name}.${value}`)));
  });
  const legend = h("legend", {}, t(`settings.${name}`));
  return h("fieldset", {}, legend, h("div", "segments", options));
}

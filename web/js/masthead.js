import { pathOf } from "./address.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { username } from "./session.js";
import { settingsButton } from "./settings.js";

const SECTIONS = /** @type {const} */ ([
  ["home", "/"],
  ["rivals", "/rivales"],
  ["learn", "/aprende"],
  ["standings", "/tabla"],
  ["history", "/historial"],
]);

export function masthead() {
  const here = `/${pathOf().split("/")[1]}`;
  const links = SECTIONS.map(([name, href]) =>
    h("a", { href, "aria-current": href === here && "page" }, icon(name), t(`nav.${name}`)),
  );
  const name = username();
  return [
    h("a", { class: "brand", href: "/" }, "Cuarenta"),
    h("nav", { "aria-label": t("nav.label") }, links),
    h(
      "a",
      { class: "who", href: name ? "/cuenta" : "/entrar" },
      icon("account"),
      h("span", {}, name ?? t("account.sign_in")),
    ),
    settingsButton(),
  ];
}

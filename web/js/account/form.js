// The forms that carry a name or a password.

import { ApiError, randomText } from "cuarenta-client";
import { h } from "../dom.js";
import { explain, t } from "../i18n.js";
import { isCalledOff } from "../session.js";

/** @import { Child } from "../dom.js" */

/** An idempotency key for each content that was sent without success. Its answer may have been
 * lost, and with a new key the server would refuse what it has already done.
 * @type {Map<string, string>} */
const keys = new Map();

/** @template {string} Name @typedef {{name: Name, element: HTMLElement}} Field */

/** @template {string} Name
 * @param {Name} name @param {string} label @param {string} autocomplete @param {Child} [hint]
 * @returns {Field<Name>} */
export function field(name, label, autocomplete, hint) {
  const id = `field-${randomText()}`;
  const isSecret = autocomplete.endsWith("password");
  const input = h("input", {
    id,
    name,
    type: isSecret ? "password" : "text",
    autocomplete,
    required: true,
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    "aria-describedby": hint ? `${id}-hint` : null,
  });
  const element = h(
    "div",
    "field",
    h("label", { for: id }, label),
    h("div", "entry", input, isSecret && revealButton(input)),
    hint && h("small", { class: "hint", id: `${id}-hint` }, hint),
  );
  return { name, element };
}

/** @template {string} Name @param {Name} name @param {string} label */
export const newPasswordField = (name, label) =>
  field(name, label, "new-password", t("account.password.hint"));

/** @param {HTMLInputElement} input */
function revealButton(input) {
  const toggle = h("button", { type: "button", "aria-controls": input.id }, t("account.show"));
  toggle.addEventListener("click", () => {
    const show = input.type === "password";
    input.type = show ? "text" : "password";
    toggle.textContent = t(show ? "account.hide" : "account.show");
  });
  // A phone would close its keyboard if the focus left the field.
  toggle.addEventListener("mousedown", (event) => event.preventDefault());
  return toggle;
}

/** A form whose faults are told in the player's language, not the browser's.
 * @template {string} Name
 * @param {"sign_in" | "sign_up" | "recover" | "change" | "code.make" | "delete.confirm"
 *   | "challenge" | "open_invite"} purpose
 * @param {Field<Name>[]} fields
 * @param {(values: Record<Name, string>, key: string) => Promise<unknown>} send */
export function form(purpose, fields, send) {
  const fault = h("p", { class: "fault", role: "alert" });
  const submit = h("button", "button primary", t(`account.${purpose}`));
  const props = { class: "stack", novalidate: true, method: "post" };
  const controls = fields.map((each) => each.element);
  const element = h("form", props, controls, fault, submit);
  const inputs = [...element.querySelectorAll("input")];

  async function attempt() {
    const empty = inputs.find((input) => !input.value);
    if (empty) throw new ApiError({ code: "empty", field: empty.name });
    const values = Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
    const content = JSON.stringify([purpose, values]);
    const key = keys.get(content) ?? randomText();
    keys.set(content, key);
    await send(/** @type {Record<Name, string>} */ (values), key);
    keys.clear();
  }

  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    fault.textContent = "";
    for (const input of inputs) input.ariaInvalid = null;
    try {
      await attempt();
    } catch (error) {
      if (isCalledOff(error)) return;
      fault.textContent = explain(error);
      const culprit = inputs.find(({ name }) => error instanceof ApiError && name === error.field);
      if (culprit) culprit.ariaInvalid = "true";
      (culprit ?? inputs[0]).focus();
    }
    submit.ariaBusy = null;
  });
  return element;
}

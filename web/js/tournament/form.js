import { h } from "../dom.js";
import { explain } from "../i18n.js";

/** A form with one line to type. It is sent once at a time, and says what was wrong.
 * @param {string} label @param {string} action @param {(text: string) => Promise<unknown>} send
 * @param {HTMLElement[]} [choices] Further fields. */
export function textForm(label, action, send, choices = []) {
  const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const fault = h("p", { class: "fault", role: "alert" });
  const submit = h("button", "button primary", action);
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    fault.textContent = "";
    try {
      await send(input.value.trim());
    } catch (error) {
      fault.textContent = explain(error);
      input.focus();
    }
    submit.ariaBusy = null;
  }
  const field = h("label", "field", h("span", {}, label), input);
  return h("form", { class: "stack", method: "post", onsubmit }, field, fault, choices, submit);
}

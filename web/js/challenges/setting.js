// The account page's switch for challenges.

import { fill, h } from "../dom.js";
import { failureNote, optional } from "../failures.js";
import { t } from "../i18n.js";
import { server } from "../session.js";
import { button } from "../widgets.js";
import "../text/challenges.js";

/** It fills itself in once the server has said how it stands. @param {AbortSignal} signal */
export function challengeSetting(signal) {
  const state = h("p", { role: "status" });
  const place = h("div", "stack");
  let enabled = true;
  const toggle = button("", async () => {
    await server.switchChallenges({ enabled: !enabled });
    show(!enabled);
  });
  /** @param {boolean} isOn */
  function show(isOn) {
    enabled = isOn;
    state.textContent = t(isOn ? "challenges.on" : "challenges.off");
    toggle.textContent = t(isOn ? "challenges.turn_off" : "challenges.turn_on");
  }
  optional(() => server.challengeSetting()).then(({ answer, failed }) => {
    if (failed) fill(place, failureNote(t("challenges.failed"), signal));
    if (!answer) return;
    show(answer.enabled);
    fill(place, state, toggle);
  });
  return h("section", "paper stack", h("h2", {}, t("challenges.title")), place);
}

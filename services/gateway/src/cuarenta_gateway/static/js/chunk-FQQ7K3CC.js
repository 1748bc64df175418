import {
  refresh
} from "./chunk-GTHZ35A3.js";
import {
  whenReachable
} from "./chunk-Y7ZD3S34.js";
import {
  button
} from "./chunk-KP67M3JX.js";
import {
  api,
  hasSession,
  isSignedOut
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/failures.js
async function optional(path) {
  try {
    return { answer: hasSession() ? await api("GET", path) : void 0, failed: false };
  } catch (error) {
    return { failed: !isSignedOut(error) };
  }
}
function failureNote(text, signal) {
  whenReachable(signal, refresh);
  return h("div", "paper stack", h("p", "fault", text), button(t("error.retry"), refresh));
}

export {
  optional,
  failureNote
};

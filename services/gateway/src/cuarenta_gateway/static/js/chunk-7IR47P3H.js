import {
  go
} from "./chunk-GTHZ35A3.js";
import {
  setAlert
} from "./chunk-4QJKNHC3.js";
import {
  button,
  copyBox,
  downloadLink,
  link,
  message,
  page
} from "./chunk-KP67M3JX.js";
import {
  onSessionChange,
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  PUBLIC_URL,
  load,
  pathOf,
  save
} from "./chunk-WNJYZBOR.js";

// web/js/screens/code.js
var held = () => load("code", null, "sessionStorage");
var hold = (next) => save("code", next, "sessionStorage");
var unsavedCode = () => held()?.owner === username() ? held() : null;
var folded = (name) => name?.trim().normalize("NFC").toLowerCase();
var codeWentUnsaved = () => load("code_due", "") === folded(username());
async function askingForCode(owner, send) {
  const before = load("code_due", "");
  save("code_due", folded(owner));
  try {
    return await send();
  } catch (error) {
    if (error instanceof ApiError && error.status >= 400 && error.status < 500)
      save("code_due", before);
    throw error;
  }
}
function remindOfCode() {
  const action = { href: "/codigo", label: t("code.see") };
  const isDue = unsavedCode() && pathOf() !== action.href;
  setAlert("code", isDue ? { text: t("code.unsaved"), action } : null);
}
onSessionChange(({ cause, before }) => {
  const code = held();
  if (!code || code.owner !== before) return;
  if (cause === "renamed") hold({ ...code, owner: username() });
  else if (before !== username()) hold(null);
});
function showRecoveryCode(code, onward) {
  hold({ owner: username(), code, onward });
  return go("/codigo", { replace: true });
}
function recoveryCode({ signal }) {
  const unsaved = unsavedCode();
  if (!unsaved)
    return message(t("code.title"), t("code.gone"), link("/cuenta", t("account.title")));
  const { code, onward } = unsaved;
  const note = t("code.file", { name: username(), code, url: `${PUBLIC_URL}/recuperar` });
  const file = new File([note], "cuarenta.txt", { type: "text/plain;charset=utf-8" });
  const done = () => {
    hold(null);
    save("code_due", "");
    return go(onward, { replace: true });
  };
  return page(
    t("code.title"),
    "narrow",
    h(
      "div",
      "paper stack",
      h("p", {}, t("code.lead")),
      copyBox(
        h("textarea", { class: "code", readonly: true, "aria-label": t("code.title") }, code),
        "code",
        downloadLink(file, t("code.download"), signal)
      ),
      h("p", "hint", t("code.once")),
      button(t("code.saved"), done, "big")
    )
  );
}

export {
  codeWentUnsaved,
  askingForCode,
  remindOfCode,
  showRecoveryCode,
  recoveryCode
};

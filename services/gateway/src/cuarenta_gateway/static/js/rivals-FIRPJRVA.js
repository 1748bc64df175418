import "./chunk-VTVRFLOM.js";
import {
  liveMatches
} from "./chunk-EKVQJ24C.js";
import "./chunk-LQTYUCP5.js";
import "./chunk-YTVBEKQ4.js";
import {
  startMatch
} from "./chunk-YCRKEJNZ.js";
import {
  portrait,
  roster,
  tallies,
  tallyText
} from "./chunk-ZLMMUTXD.js";
import {
  failureNote
} from "./chunk-FQQ7K3CC.js";
import "./chunk-ATZQIMRT.js";
import "./chunk-UNZJD66S.js";
import "./chunk-XYMWN6B4.js";
import "./chunk-GTHZ35A3.js";
import "./chunk-OURGPZED.js";
import "./chunk-Y7ZD3S34.js";
import "./chunk-4QJKNHC3.js";
import {
  agrees,
  button,
  joinPrompt,
  link,
  page
} from "./chunk-KP67M3JX.js";
import {
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  preference,
  t,
  tryT
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";

// web/js/screens/rivals.js
async function rivals({ signal }) {
  const [all, met, live] = await Promise.all([roster(), tallies(), liveMatches(signal)]);
  return page(
    t("nav.rivals"),
    "",
    h("p", "lead", t("rivals.lead")),
    live.offers.length > 0 && h("div", "live-matches", live.offers),
    !met && failureNote(t("rivals.failed"), signal),
    h(
      "ol",
      "rivals",
      all.map((rival) => poster(rival, all.length, met, live.matches))
    ),
    !username() && joinPrompt(t("rivals.guest_note"))
  );
}
async function challenge(rival, live) {
  const begun = live.find(({ status }) => status !== "waiting");
  const back = begun && link(`/mesa/${begun.id}`, t("home.resume"), "primary");
  if (!back || await agrees(t("home.live"), t("rivals.busy"), t("rivals.another"), back))
    await startMatch(rival);
}
function poster({ id, name, level, town, style, line }, levels, met, live) {
  const tally = met?.get(id);
  const difficulty = h(
    "span",
    { class: "meter", "aria-hidden": "true" },
    Array.from({ length: levels }, (_, index) => h("i", index < level ? "lit" : ""))
  );
  const play = button(
    [t("home.play"), h("span", "unseen", ` ${t("home.against", { name })}`)],
    () => challenge(id, live),
    "primary"
  );
  const record = tally ? tallyText(tally) : met && username() && t("rivals.unmet");
  return h(
    "li",
    "paper rival",
    portrait({ picture: `rivals/${id}` }),
    h(
      "div",
      {},
      h("h2", {}, name, !!tally?.wins && h("span", "stamp", t("rivals.beaten"))),
      h("p", "hint", `${town} · ${tryT(`style.${style}`) ?? style}`),
      h("p", "level", t("rivals.level", { level }), difficulty)
    ),
    h("q", {}, line[preference("language")]),
    h("footer", {}, h("span", "hint", record), play)
  );
}
export {
  rivals
};

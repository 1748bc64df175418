import {
  stepsOf
} from "./chunk-3GRTH2HD.js";
import {
  downloadLink,
  icon,
  openDialog,
  whileOpen
} from "./chunk-KP67M3JX.js";
import {
  openly,
  refused
} from "./chunk-745DHH25.js";
import "./chunk-VWSNT2YB.js";
import {
  checkDeal
} from "./chunk-VSUNJXL4.js";
import {
  testimonyOf
} from "./chunk-625KNVFF.js";
import "./chunk-43D3BCHR.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";
import "./chunk-WNJYZBOR.js";
import "./chunk-TVGJXJZA.js";
import "./chunk-LCH62HN6.js";
import "./chunk-75KWKUJ3.js";

// web/js/deal/report.js
async function showReport(id, onShow) {
  const record = onShow ?? await openly(`/v1/matches/${id}/record`);
  const steps = await stepsOf(record).catch((error) => {
    if (!refused(error, "bad_record", "bad_shuffle", "illegal_play")) throw error;
    return null;
  });
  const checks = checkDeal(record, steps, testimonyOf(id));
  const results = Object.values(checks);
  const verdict = results.includes(false) ? "failed" : results.includes(null) ? "partial" : "passed";
  const names = (
    /** @type {(keyof typeof checks)[]} */
    Object.keys(checks)
  );
  const lines = names.map((name) => {
    const mark = checks[name] === null ? "unknown" : checks[name] ? "check" : "close";
    const outcome = h("b", {}, t(`verify.mark.${mark}`));
    return h("li", mark, icon(mark), h("span", {}, t(`verify.${name}`), " ", outcome));
  });
  const values = (
    /** @type {const} */
    ["commitment", "seed", "cut"].flatMap((name) => [
      h("dt", {}, t(`verify.value.${name}`)),
      h("dd", {}, record[name] || "—")
    ])
  );
  const heading = h("p", `verdict ${verdict}`, t(`verify.${verdict}`));
  const dialog = openDialog(
    t("verify.title"),
    heading,
    h("ul", "checks", lines),
    h("details", {}, h("summary", {}, t("verify.values")), h("dl", "hashes", values))
  );
  if (verdict === "failed") {
    const file = new File([JSON.stringify(record)], `cuarenta-${id}.json`);
    heading.after(downloadLink(file, t("replay.download"), whileOpen(dialog).signal));
  }
}
export {
  showReport
};

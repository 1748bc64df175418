// The dialog with each check of a deal.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { refused, server } from "../session.js";
import { stepsOf } from "../table/steps.js";
import { downloadLink, openDialog, whileOpen } from "../widgets.js";
import { checkDeal } from "./checks.js";
import { testimonyOf } from "./witness.js";
import "../text/review.js";

/** @import { MatchRecord } from "../types.js" */

/** @param {string} id An ended match's. @param {MatchRecord} [onShow] Its record, if the screen has one. */
export async function showReport(id, onShow) {
  const record = onShow ?? (await server.record(id));
  const steps = await stepsOf(record).catch((error) => {
    if (!refused(error, "bad_record", "bad_shuffle", "illegal_play")) throw error;
    return null;
  });
  const checks = checkDeal(record, steps, testimonyOf(id));
  const results = Object.values(checks);
  const verdict = results.includes(false)
    ? "failed"
    : results.includes(null)
      ? "partial"
      : "passed";
  const names = /** @type {(keyof typeof checks)[]} */ (Object.keys(checks));
  const lines = names.map((name) => {
    const mark = checks[name] === null ? "unknown" : checks[name] ? "check" : "close";
    const outcome = h("b", {}, t(`verify.mark.${mark}`));
    return h("li", mark, icon(mark), h("span", {}, t(`verify.${name}`), " ", outcome));
  });
  const values = /** @type {const} */ (["commitment", "seed", "cut"]).flatMap((name) => [
    h("dt", {}, t(`verify.value.${name}`)),
    h("dd", {}, record[name] || "—"),
  ]);
  const heading = h("p", `verdict ${verdict}`, t(`verify.${verdict}`));
  const dialog = openDialog(
    t("verify.title"),
    heading,
    h("ul", "checks", lines),
    h("details", {}, h("summary", {}, t("verify.values")), h("dl", "hashes", values)),
  );
  if (verdict === "failed") {
    const file = new File([JSON.stringify(record)], `cuarenta-${id}.json`);
    heading.after(downloadLink(file, t("replay.download"), whileOpen(dialog).signal));
  }
}

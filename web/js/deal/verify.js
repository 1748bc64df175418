import { t } from "../i18n.js";
import { fetched, reloadIfOutdated } from "../lazy.js";
import { untilLeft } from "../router.js";
import { button } from "../widgets.js";

/** @import { MatchRecord } from "../types.js" */

/** "Verificar el reparto". The checks need the server, so their code is fetched at the press.
 * @param {string} id An ended match's. @param {MatchRecord} [onShow] Its record, if the screen has one. */
export function verifyButton(id, onShow) {
  return button(t("verify.title"), async () => {
    try {
      await (await fetched(import("./report.js"))).showReport(id, onShow);
    } catch (error) {
      reloadIfOutdated(error, untilLeft());
      throw error;
    }
  });
}

// Loads the page again if its code or its styles didn't arrive. The build writes this into the
// page itself, as a file of its own could go missing with them.

import { reloadSoon } from "./reload.js";

let isIncomplete = false;

/** @param {Event} event */
function noteFailure({ target }) {
  isIncomplete ||= target instanceof Element && target.matches("script, [rel=stylesheet]");
}

// A file's failure doesn't bubble, so it is caught on its way down.
addEventListener("error", noteFailure, { capture: true });

addEventListener("load", () => {
  if (!isIncomplete) return;
  document.body.textContent = reloadSoon()
    ? "Cargando… / Loading…"
    : "No pudimos cargar el juego: recarga la página. / The game could not be loaded: reload the page.";
});

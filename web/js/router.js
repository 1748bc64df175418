// Real paths with the History API: every screen has a URL, and Back works.

import { pathOf, withPrefix } from "./address.js";

/** @import { Place, Screen, Visit } from "./types.js" */
/** @typedef {(visit: Visit) => Promise<Screen> | Screen} Builder */
/**
 * @typedef {object} Application
 * @property {Record<string, Builder>} routes By path. `*` stands for a second segment, and alone for all else.
 * @property {(error: unknown, visit: Visit) => Screen} failed
 * @property {(screen: Screen, how: {moved: boolean}) => void} show
 * @property {(error: unknown, signal: AbortSignal, retry: () => void) => boolean} retryAfter
 */

/** No id ends in punctuation, but a link does when a chat takes in the end of its sentence. */
const STRAY_ENDING = /(%[0-9a-f]{2}|[^a-z0-9])+$/i;

/** @type {Application} */
let app;
/** Aborts when the screen on show is left. */
let onShow = new AbortController();
/** Aborts when a newer screen is asked for. */
let newest = onShow;
/** Aborts when the player goes to another screen, but not when this one is drawn again in place. */
let stay = new AbortController();
/** Where the player was on each screen, by path. @type {Map<string, Place>} */
const places = new Map();
/** That of the screen on show. @type {Place | null} */
let place = null;

/** @param {Application} application */
export function startRouter(application) {
  app = application;
  // The browser would scroll before the screen is built.
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => redraw({ returning: true }));
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || elsewhere || link.download || link.origin !== location.origin) return;
    event.preventDefault();
    go(pathOf(link) + link.search, { returning: link.dataset.icon === "back" });
  });
  redraw();
}

/** Resolves once the new screen is up.
 * @param {string} path @param {{replace?: boolean, returning?: boolean}} [options] */
export function go(
  path,
  { replace = path === pathOf() + location.search, returning = false } = {},
) {
  history[replace ? "replaceState" : "pushState"](null, "", withPrefix(path));
  return redraw({ returning });
}

/** A signal that aborts when the player leaves the screen on show. */
export const untilLeft = () => stay.signal;

/** Leave the screen on show, and build the current URL's.
 * @param {{returning?: boolean}} [options] Whether to take up the place that the player left it at. */
export async function redraw({ returning = false } = {}) {
  onShow.abort();
  stay.abort();
  stay = new AbortController();
  if (place) place.scroll = scrollY;
  place = null;
  const { build, visit, control } = prepare(returning);
  document.body.classList.add("loading");
  let screen;
  try {
    screen = await build(visit);
  } catch (error) {
    screen = app.failed(error, visit);
  }
  if (!visit.signal.aborted) present(screen, visit, control, true);
}

/** Build the screen on show anew, in place. During an outage the old one stays and goes on
 * working, and this is tried again afterwards. */
export async function refresh() {
  if (!place) return redraw({ returning: true });
  const { build, visit, control } = prepare(true);
  try {
    const screen = await build(visit);
    if (visit.signal.aborted) return;
    onShow.abort();
    visit.place.scroll = scrollY;
    present(screen, visit, control, false);
  } catch (error) {
    if (visit.signal.aborted) return;
    control.abort();
    if (!app.retryAfter(error, onShow.signal, refresh)) await redraw({ returning: true });
  }
}

/** @param {boolean} returning */
function prepare(returning) {
  if (newest !== onShow) newest.abort();
  newest = new AbortController();
  const [section = "", given = ""] = pathOf().split("/").filter(Boolean);
  const param = given.replace(STRAY_ENDING, "");
  if (param !== given)
    history.replaceState(null, "", withPrefix(`/${section}/${param}${location.search}`));
  /** @type {Visit} */
  const visit = {
    param,
    query: new URLSearchParams(location.search),
    signal: newest.signal,
    place: (returning && places.get(pathOf())) || { scroll: 0, rows: 0 },
  };
  const build = app.routes[`/${section.toLowerCase()}${param && "/*"}`] ?? app.routes["*"];
  return { build, visit, control: newest };
}

/** @param {Screen} screen @param {Visit} visit @param {AbortController} control @param {boolean} moved */
function present(screen, visit, control, moved) {
  onShow = control;
  place = visit.place;
  places.set(pathOf(), place);
  document.body.classList.remove("loading");
  app.show(screen, { moved });
  scrollTo(0, place.scroll);
}

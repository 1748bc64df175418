import {
  pathOf,
  withPrefix
} from "./chunk-WNJYZBOR.js";

// web/js/router.js
var STRAY_ENDING = /(%[0-9a-f]{2}|[^a-z0-9])+$/i;
var app;
var onShow = new AbortController();
var newest = onShow;
var stay = new AbortController();
var places = /* @__PURE__ */ new Map();
var place = null;
function startRouter(application) {
  app = application;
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
function go(path, { replace = path === pathOf() + location.search, returning = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", withPrefix(path));
  return redraw({ returning });
}
var untilLeft = () => stay.signal;
async function redraw({ returning = false } = {}) {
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
async function refresh() {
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
function prepare(returning) {
  if (newest !== onShow) newest.abort();
  newest = new AbortController();
  const [section = "", given = ""] = pathOf().split("/").filter(Boolean);
  const param = given.replace(STRAY_ENDING, "");
  if (param !== given)
    history.replaceState(null, "", withPrefix(`/${section}/${param}${location.search}`));
  const visit = {
    param,
    query: new URLSearchParams(location.search),
    signal: newest.signal,
    place: returning && places.get(pathOf()) || { scroll: 0, rows: 0 }
  };
  const build = app.routes[`/${section.toLowerCase()}${param && "/*"}`] ?? app.routes["*"];
  return { build, visit, control: newest };
}
function present(screen, visit, control, moved) {
  onShow = control;
  place = visit.place;
  places.set(pathOf(), place);
  document.body.classList.remove("loading");
  app.show(screen, { moved });
  scrollTo(0, place.scroll);
}

export {
  startRouter,
  go,
  untilLeft,
  redraw,
  refresh
};

// Addresses, in which a caller's text stays one value whatever characters it has.

/** @typedef {string | {id: string}} Id An id, or whatever has one, such as a view. */

/** @param {Id | number} value */
export function segment(value) {
  const text = `${value && typeof value === "object" ? value.id : value}`;
  // `.` and `..` would lead to another route, escaped or not. Escaped twice, they name nothing.
  return encodeURIComponent(/^\.\.?$/.test(text) ? text.replaceAll(".", "%2E") : text);
}

/** @param {string} path @param {object} [query] Its nulls are left out. */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @param {string} origin With its path, if the server is under one. @param {string} path */
export function urlOf(origin, path) {
  return new URL(path.replace(/^\//, ""), `${origin}`.replace(/\/*$/, "/"));
}

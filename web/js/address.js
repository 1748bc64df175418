// Behind a proxy, the site may live under a prefix such as /cuarenta. Screens write their paths
// without it, and it is put on and taken off here.

export const PREFIX = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** The address that the operator has published, or else the one in use. */
export const PUBLIC_URL =
  document.querySelector('meta[name="public-url"]')?.getAttribute("content") ||
  location.origin + PREFIX;

/** Whether a link to it would lead each reader to their own device. */
export const isOnlyHere = () =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(new URL(PUBLIC_URL).hostname);

/** @param {string} address Any other than a path is left alone. */
export const withPrefix = (address) => (address.startsWith("/") ? PREFIX + address : address);

/** @param {{pathname: string}} [url] The screen on show, unless one is given. */
export function pathOf({ pathname } = location) {
  return `${pathname}/`.startsWith(`${PREFIX}/`) ? pathname.slice(PREFIX.length) || "/" : pathname;
}

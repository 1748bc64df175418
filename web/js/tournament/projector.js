// Nobody scrolls a projector, so live tables that don't fit on a wide screen take turns on it.

import { every, h } from "../dom.js";
import { t } from "../i18n.js";

const TURN_PAGE_MS = 8000;
/** As in tournament.css. */
const WIDE = matchMedia("(min-width: 62rem)");
/** The share of the window's height that is left for the page's number. */
const FOOT = 0.06;

/** Gives a function to call whenever `content` has been drawn anew.
 * @param {HTMLElement} content @param {AbortSignal} signal */
export function pageLiveTables(content, signal) {
  let page = 0;
  const turner = h("button", { type: "button", class: "page-turner", onclick: turn });

  function turn() {
    page++;
    show();
  }

  function show() {
    const list = content.querySelector(".in-play");
    if (!(list instanceof HTMLElement)) return;
    const cards = [...list.querySelectorAll("li")];
    for (const card of cards) card.hidden = false;
    const pages = WIDE.matches ? pagesOf(cards) : [cards];
    page %= pages.length;
    // What is below the list stays in place when a shorter page is shown.
    const height =
      (pages[0].at(-1) ?? list).getBoundingClientRect().bottom - list.getBoundingClientRect().top;
    list.style.minHeight = pages.length > 1 ? `${height}px` : "";
    for (const card of cards) card.hidden = !pages[page].includes(card);
    turner.textContent = t("round.page", { n: page + 1, of: pages.length });
    turner.hidden = pages.length === 1;
    if (list.nextSibling !== turner) list.after(turner);
  }

  // A page stays for a reader who has reached one of its links with the keyboard.
  every(TURN_PAGE_MS, signal, () => content.querySelector(".in-play :focus") || turn());
  // This also reports the first layout, which comes after the first drawing.
  const resizes = new ResizeObserver(() => requestAnimationFrame(show));
  resizes.observe(content);
  signal.addEventListener("abort", () => resizes.disconnect());
  addEventListener("resize", show, { signal });
  return show;
}

/** Whole rows, as many as fit between the list's top and the window's foot.
 * @param {HTMLElement[]} cards At least one, and all on show. */
function pagesOf(cards) {
  let top = cards[0].getBoundingClientRect().top;
  const room = Math.max(innerHeight * (1 - FOOT) - (top + scrollY), innerHeight / 3);
  /** @type {HTMLElement[][]} */
  const pages = [[]];
  for (const card of cards) {
    const box = card.getBoundingClientRect();
    if (box.top > top && box.bottom - top > room) {
      pages.push([]);
      top = box.top;
    }
    pages[pages.length - 1].push(card);
  }
  return pages;
}

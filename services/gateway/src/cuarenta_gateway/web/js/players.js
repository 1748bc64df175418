// Names and faces for whoever sits at a table.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { go } from "./router.js";
import { api, postAsAnyone } from "./session.js";
import { save } from "./storage.js";

/** @import { Player, Rival } from "./types.js" */
/** @typedef {{name: string, picture: string}} Sitter */

/** @type {Rival[] | undefined} */
let knownRivals;

/** The rivals, easiest first. @returns {Promise<Rival[]>} */
export async function roster() {
  knownRivals ??= (await api("GET", "/v1/rivals")).rivals;
  return knownRivals ?? [];
}

/** @param {Player} player @param {Rival[]} rivals @param {boolean} [isReader] @returns {Sitter} */
export function sitter({ username, rival }, rivals, isReader = false) {
  const found = rivals.find(({ id }) => id === rival);
  if (found) return { name: found.name, picture: `rivals/${found.id}` };
  return {
    name: username ?? t(isReader ? "you" : "guest"),
    picture: isReader ? "player" : "friend",
  };
}

/** @param {Pick<Sitter, "picture">} who */
export function portrait({ picture }) {
  const src = `/static/art/${picture}.svg`;
  return h("img", { class: "portrait", src, alt: "", width: 120, height: 120 });
}

/** Sit down with a rival, or with null wait for a friend. @param {string | null} rival */
export async function startMatch(rival) {
  const opponent = rival ? { rival } : { friend: true };
  const view = await postAsAnyone("/v1/matches", { ...opponent, cut: true });
  if (rival) save("rival", rival);
  go(`/mesa/${view.id}`);
}

// Names and faces for whoever sits at a table.

import { Connection } from "cuarenta-client";
import { h } from "./dom.js";
import { optional } from "./failures.js";
import { t } from "./i18n.js";
import { preference } from "./preferences.js";
import { server, username } from "./session.js";
import { inPairs } from "./table/sides.js";

/** @import { Player, Rival, Summary, Tally } from "./types.js" */
/**
 * @typedef {object} Sitter
 * @property {string} name
 * @property {string} picture
 * @property {string | null} [username] An account's.
 * @property {string} [rival] Its id.
 * @property {string} [greeting]
 * @property {boolean} [isRival]
 * @property {boolean} [isReader]
 * @property {boolean} [deleted]
 */

/** @type {Player} */
export const NOBODY = { username: null, rival: null, kind: null };

/** A partner under this level gives away too much to be good company. */
const LEAST_PARTNER_LEVEL = 7;

/** @type {Promise<Rival[]> | undefined} */
let knownRivals;

/** The rivals, easiest first. Everybody who asks shares one request, unless it fails. */
export function roster() {
  if (knownRivals) return knownRivals;
  // With no token it is the very request that the page began before this code had arrived.
  const anonymous = new Connection(server.origin);
  anonymous.onTrouble = () => server.onTrouble?.();
  knownRivals = anonymous.rivals().catch((error) => {
    knownRivals = undefined;
    throw error;
  });
  return knownRivals;
}

/** For seats 1 to 3: two opponents of about this level, and a stronger partner between them.
 * @param {number} level @param {Rival[]} rivals */
export function threeRivals(level, rivals) {
  const first = Math.min(level, rivals.length - 2);
  const levels = [first, Math.max(first + 2, LEAST_PARTNER_LEVEL), first + 1];
  return levels.map((each) => rivals[each - 1].id);
}

/** @param {Player} player @param {Rival[]} rivals @param {boolean} [isReader] @returns {Sitter} */
export function sitter(player, rivals, isReader = false) {
  const found = rivals.find(({ id }) => id === player.rival);
  if (found) {
    const greeting = found.line[preference("language")];
    return {
      name: found.name,
      picture: `rivals/${found.id}`,
      rival: found.id,
      greeting,
      isRival: true,
    };
  }
  if (player.kind === "account" && !player.username)
    return { name: t("deleted"), picture: "friend", deleted: true };
  return {
    name: player.username ?? t(isReader ? "you" : "guest"),
    picture: isReader ? "player" : "friend",
    username: player.username,
    isReader,
  };
}

/** The name is in the query, since it may end in any character. @param {string} name */
export const profilePath = (name) => `/jugador?${new URLSearchParams({ nombre: name })}`;

/** @param {string} rival Its id. @returns {Player} */
export const asPlayer = (rival) => ({ username: null, kind: "rival", rival });

/** Everybody at a table, by seat. Among four a rival goes without its surname, for room, and
 * guests or a rival that sits twice are told apart by their seat's number.
 * @param {(Player | null)[]} players Null for a free seat. @param {Rival[]} rivals
 * @param {number} own The reader's seat, or -1. @returns {Sitter[]} */
export function sittersOf(players, rivals, own) {
  const sitters = players.map((player, seat) =>
    withOwnFace(sitter(player ?? NOBODY, rivals, seat === own), seat),
  );
  if (!inPairs(players))
    return sitters[0].name === sitters[1].name ? sitters.map(numbered) : sitters;
  return sitters.map((who, seat) => {
    const { rival, username } = players[seat] ?? NOBODY;
    const name = who.isRival ? who.name.replace(/ \S+$/, "") : who.name;
    const isAmbiguous = rival
      ? players.some((other, at) => at < seat && other?.rival === rival)
      : !username && seat !== own;
    return isAmbiguous ? numbered({ ...who, name }, seat) : { ...who, name };
  });
}

/** Each seat has its own mask, so that no two people at a table look alike.
 * @param {Sitter} who @param {number} seat @returns {Sitter} */
const withOwnFace = (who, seat) =>
  who.picture === "friend" && seat ? { ...who, picture: `friend-${seat + 1}` } : who;

/** @param {Sitter} who @param {number} seat @returns {Sitter} */
export const numbered = (who, seat) => ({ ...who, name: `${who.name} ${seat + 1}` });

/** Whoever began the match at this player's seat. @param {Player} player @returns {Player} */
export const firstAtSeat = (player) =>
  player.took_over_from ? { ...player.took_over_from, rival: null } : player;

/** @param {Summary} summary @param {Rival[]} rivals */
export function opponentIn({ opponent, opponent_kind = null, rival }, rivals) {
  return sitter({ username: opponent, kind: opponent_kind, rival }, rivals);
}

/** The account's record against each rival that it has met; null if that could not be loaded.
 * @returns {Promise<Map<string, Tally> | null>} */
export async function tallies() {
  if (!username()) return new Map();
  const { answer, failed } = await optional(() => server.recordAgainstRivals());
  const met = answer?.rivals ?? [];
  return failed ? null : new Map(met.map((tally) => [tally.id, tally]));
}

/** @param {Tally} tally */
export function tallyText(tally) {
  return t("rivals.record", tally) + (tally.abandoned ? ` · ${t("rivals.abandoned", tally)}` : "");
}

/** @param {Pick<Sitter, "picture">} who */
export function portrait({ picture }) {
  const src = `/static/art/${picture}.svg`;
  return h("img", { class: "portrait", src, alt: "", width: 120, height: 120 });
}

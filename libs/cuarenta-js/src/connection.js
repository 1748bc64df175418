// The client. To the generated method for each route it adds the sockets, the steps that take
// several calls, and handier forms of the commonest ones.

import { segment, urlOf, withQuery } from "./paths.js";
import { Routes } from "./routes.js";
import { Stream } from "./stream.js";
import { keyOf, randomText } from "./transport.js";
import { pause } from "./waiting.js";

/** @import { Id } from "./paths.js" */
/** @import { Listeners } from "./stream.js" */
/** @import { CallOptions, Patience } from "../request.js" */
/** @import * as api from "../types/api.js" */

const SEARCH_GOES_ON = ["no_show", "expired"];
const POLL_EVERY_MS = 1_000;

export class Connection extends Routes {
  /** The package sets another where there is none, as in Node.js 20. @type {any} */
  static WebSocket = globalThis.WebSocket;

  /** Easiest first. @param {Patience} [options]
   * @returns {Promise<api.Rival[]>} */
  async rivals(options) {
    return (await this.request("GET", "/v1/rivals", undefined, undefined, options)).rivals;
  }

  /** @param {string} rival Its id. @param {Pick<api.NewMatch, "ruleset" | "cut">} [terms]
   * @returns {Promise<api.View>} */
  start(rival, { ruleset, cut } = {}) {
    return this.startMatch({ rival, ruleset, cut });
  }

  /** A match that waits for whoever brings its view's `invite`, or for one account, the `invitee`.
   * @param {Pick<api.NewMatch, "ruleset" | "cut" | "invitee">} [terms]
   * @returns {Promise<api.View>} */
  invite({ ruleset, cut, invitee } = {}) {
    return this.startMatch({ friend: true, ruleset, cut, invitee });
  }

  /** A table of two or four, which waits while a friend's seat is free.
   * @param {string[]} others "friend" or a rival's id, for seats 1 and up. Seat 2 is the partner's.
   * @param {Pick<api.NewMatch, "ruleset" | "cut">} [terms]
   * @returns {Promise<api.View>} */
  host(others, { ruleset, cut } = {}) {
    return this.startMatch({ others, ruleset, cut });
  }

  /** A table with whoever else asks for the same game. Follow it at once, or pass it to
   * `untilDealt`: the wait lapses when its last socket closes.
   * @param {Pick<api.NewMatch, "ruleset" | "seats">} [terms]
   * @returns {Promise<api.View>} */
  anyone({ ruleset, seats } = {}) {
    return this.startMatch({ anyone: true, ruleset, seats });
  }

  /** Wait at a table until its match begins, or ends with no deal. Among strangers the search goes
   * on if somebody never comes or two tables merge, so the answer may be another match's view.
   * @param {api.View} view @returns {Promise<api.View>} */
  async untilDealt({ id }) {
    /** @type {api.View} */
    const view = await new Promise((resolve, onError) => {
      const stream = this.follow(id, {
        onUpdate(_, latest) {
          if (latest.status === "waiting") return;
          stream.stop();
          resolve(latest);
        },
        onError,
      });
    });
    if (!view.strangers || !SEARCH_GOES_ON.includes(view.outcome?.cause ?? "")) return view;
    return this.untilDealt(await this.anyone({ ruleset: view.ruleset, seats: view.held.length }));
  }

  /** As the host of a `quito` table, give a free seat to a rival.
   * @param {Id} match @param {string} rival @param {number} [seat] @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  seatRival(match, rival, seat, options) {
    const path = /** @type {const} */ (`/v1/matches/${segment(match)}/rivals`);
    return this.request("POST", path, { rival, seat }, keyOf(options), options);
  }

  /** @param {string} invite Its code, or its whole link.
   * @param {api.Joining} [body] A `quito` table must be asked for by name.
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  join(invite, body, options) {
    const code = invite.match(/\/invitacion\/([a-z0-9]+)/i)?.[1] ?? invite.trim();
    return this.request("POST", `/v1/invites/${segment(code)}`, body, keyOf(options), options);
  }

  /** Cut the deck with random text, if `view` asks this seat to. @param {api.View} view
   * @returns {Promise<api.View>} */
  async cutIfAsked(view) {
    if (view.status !== "cutting" || !view.to_cut.includes(view.seat)) return view;
    return this.cut(view, { text: randomText() }).catch((error) => {
      // Two views in a row may both ask, and another seat may leave meanwhile.
      if (error.status !== 409) throw error;
      return this.view(view);
    });
  }

  /** Play from `view`. Its `seq` goes along, so the card can't be played twice.
   * @param {api.View} view @param {Omit<api.NewPlay, "seq">} play @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  play(view, { card, take }, options) {
    const path = /** @type {const} */ (`/v1/matches/${segment(view)}/plays`);
    return this.request("POST", path, { card, take, seq: view.seq }, keyOf(options), options);
  }

  /** The events with a `seq` above `after`, as this seat saw them.
   * @param {Id} match @param {{after?: number}} [query] @param {Patience} [options]
   * @returns {Promise<api.Event[]>} */
  async events(match, query, options) {
    const path = withQuery(`/v1/matches/${segment(match)}/events`, query);
    return (await this.request("GET", path, undefined, undefined, options)).events;
  }

  /** Hear every event of a match once and in order, across lost connections.
   * @param {Id} match @param {Listeners} listeners */
  follow(match, listeners) {
    const url = urlOf(this.origin, `/v1/matches/${segment(match)}/stream`);
    const greeting = () => ({ token: this.token, presence: true });
    return new Stream(Connection.WebSocket, url, greeting, listeners);
  }

  /** Like `follow`, as somebody with no seat, who sees no card before it is played.
   * @param {Id} match @param {Listeners<api.PublicView>} listeners */
  watch(match, listeners) {
    const url = urlOf(this.origin, `/v1/matches/${segment(match)}/watch`);
    return new Stream(Connection.WebSocket, url, () => ({}), listeners);
  }

  /** @param {Id} tournament @param {string} [partner] In pairs, each of the two names the other.
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  enter(tournament, partner, options) {
    const path = /** @type {const} */ (`/v1/tournaments/${segment(tournament)}/entries`);
    return this.request("POST", path, { partner }, keyOf(options), options);
  }

  /** As the organiser, give a match to one side, or with null to nobody.
   * @param {Id} tournament @param {string} match @param {number | null} winner
   * @param {Pick<api.Settlement, "correct"> & CallOptions} [options] `correct` changes a result.
   * @returns {Promise<api.Tournament>} */
  settleTable(tournament, match, winner, options) {
    const path = /** @type {const} */ (`/v1/tournaments/${segment(tournament)}/settlements`);
    const body = { match, winner, correct: options?.correct };
    return this.request("POST", path, body, keyOf(options), options);
  }

  /** Each of this player's matches in a tournament as it comes, until that is over.
   * @param {Id} tournament
   * @returns {AsyncGenerator<api.View>} */
  async *tournamentMatches(tournament) {
    const [{ username }, given] = [await this.profile(), new Set()];
    for (;;) {
      const { tables, status } = await this.tournament(tournament);
      for (const { match, players } of tables) {
        if (given.has(match) || !players.includes(username)) continue;
        given.add(match);
        yield await this.view(match);
      }
      if (status === "finished" || status === "cancelled") return;
      await pause(POLL_EVERY_MS);
    }
  }
}

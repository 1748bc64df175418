// libs/cuarenta-js/connection.js
var ATTEMPTS = 6;
var REQUEST_TIMEOUT_MS = 3e4;
var PING_EVERY_MS = 1e4;
var PONG_WITHIN_MS = 5e3;
var LONGEST_PAUSE_MS = 4e3;
var HARMLESS_TO_REPEAT = ["/v1/replays", "/v1/guests", "/v1/sessions/current"];
var SEARCH_GOES_ON = ["no_show", "expired"];
var FATAL_REFUSALS = ["unauthorized", "not_found", "invalid_request"];
var ApiError = class extends Error {
  /** @param {{code: string, status?: number, detail?: string, message?: string, field?: string, reason?: string}} problem */
  constructor({ code, status = 0, detail, message, field, reason }) {
    super(detail ?? message ?? code);
    this.code = code;
    this.status = status;
    this.field = field;
    this.reason = reason;
  }
};
function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
function backOff(failures) {
  return Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}
function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", resolve);
  });
}
function firstOf(...signals) {
  const first = new AbortController();
  for (const signal of signals) signal.addEventListener("abort", () => first.abort());
  return first.signal;
}
function urlOf({ origin }, path) {
  return new URL(path.replace(/^\//, ""), `${origin}`.replace(/\/*$/, "/"));
}
var Connection = class {
  /** The package sets another where there is none, as in Node.js 20. @type {any} */
  static WebSocket = globalThis.WebSocket;
  #clockSkewMs = 0;
  /** Called at each attempt that finds the server away. @type {(() => void) | undefined} */
  onTrouble;
  /** @param {string} origin With its path, if the server is under one. @param {string | null} [token] */
  constructor(origin, token = null) {
    this.origin = origin;
    this.token = token;
  }
  /** The server's clock in seconds, to compare with a view's `deadline`. */
  now() {
    return (Date.now() + this.#clockSkewMs) / 1e3;
  }
  /** Call a route. Those that are safe to repeat are retried while the server is away.
   * @param {string} method @param {string} path @param {unknown} [body]
   * @param {string} [key] An idempotency key, to make a later call a retry of this one.
   * @param {Patience} [patience]
   * @returns {Promise<any>} */
  async request(method, path, body, key, { signal, retryUntil = signal } = {}) {
    const keyed = key || method === "POST" && /^\/v1\/(matches|invites|tournaments)\b/.test(path);
    const repeatable = keyed || method === "GET" || HARMLESS_TO_REPEAT.includes(path);
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (keyed) headers.set("Idempotency-Key", key ?? randomText());
    if (body !== void 0) headers.set("Content-Type", "application/json");
    for (let failures = 1; ; failures++) {
      for (const each of [signal, retryUntil]) each?.throwIfAborted();
      try {
        return await this.#fetch(path, { method, headers, body: JSON.stringify(body), signal });
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof ApiError) || error.code === "maintenance") throw error;
        const passing = error.status === 0 || error.status > 501;
        if (passing) this.onTrouble?.();
        if (!passing || !repeatable || failures === ATTEMPTS) throw error;
        await pause(backOff(failures), retryUntil);
      }
    }
  }
  /** Take a guest's token. */
  async guest() {
    this.token = (await this.request("POST", "/v1/guests")).token;
  }
  /** Easiest first. @returns {Promise<Rival[]>} */
  async rivals() {
    return (await this.request("GET", "/v1/rivals")).rivals;
  }
  /** @param {string} rival Its id. @param {{ruleset?: string}} [options] @returns {Promise<View>} */
  start(rival, { ruleset } = {}) {
    return this.request("POST", "/v1/matches", { rival, ruleset });
  }
  /** A match that waits for whoever brings its view's `invite`.
   * @param {{ruleset?: string}} [options] @returns {Promise<View>} */
  invite({ ruleset } = {}) {
    return this.request("POST", "/v1/matches", { friend: true, ruleset });
  }
  /** A table of two or four, which waits while a friend's seat is free.
   * @param {string[]} others "friend" or a rival's id, for seats 1 and up. Seat 2 is the partner's.
   * @param {{ruleset?: string}} [options] @returns {Promise<View>} */
  host(others, { ruleset } = {}) {
    return this.request("POST", "/v1/matches", { others, ruleset });
  }
  /** A table with whoever else asks for the same game. Follow it at once, or pass it to
   * `untilDealt`: the wait lapses when its last socket closes.
   * @param {{ruleset?: string, seats?: number}} [options] @returns {Promise<View>} */
  anyone({ ruleset, seats } = {}) {
    return this.request("POST", "/v1/matches", { anyone: true, ruleset, seats });
  }
  /** Wait at a table until its match begins, or ends with no deal. Among strangers the search goes
   * on if somebody never comes or two tables merge, so the answer may be another match's view.
   * @param {View} view @returns {Promise<View>} */
  async untilDealt({ id }) {
    const view = await new Promise((resolve, onError) => {
      const stream = this.follow(id, {
        onUpdate(_, latest) {
          if (latest.status === "waiting") return;
          stream.stop();
          resolve(latest);
        },
        onError
      });
    });
    if (!view.strangers || !SEARCH_GOES_ON.includes(view.outcome?.cause ?? "")) return view;
    return this.untilDealt(await this.anyone({ ruleset: view.ruleset, seats: view.held.length }));
  }
  /** As the host of a `quito` table, give a free seat to a rival.
   * @param {View} view @param {string} rival @param {number} [seat] @returns {Promise<View>} */
  seatRival(view, rival, seat) {
    return this.request("POST", `/v1/matches/${view.id}/rivals`, { rival, seat });
  }
  /** @param {string} invite Its code, or its whole link.
   * @param {{ruleset?: string, seat?: number}} [options] A `quito` table must be asked for by name.
   * @returns {Promise<View>} */
  join(invite, options) {
    const code = invite.match(/\/invitacion\/([a-z0-9]+)/i)?.[1] ?? invite.trim();
    return this.request("POST", `/v1/invites/${encodeURIComponent(code)}`, options);
  }
  /** Cut the deck with random text, if `view` asks this seat to.
   * @param {View} view @returns {Promise<View>} */
  async cutIfAsked(view) {
    if (view.status !== "cutting" || !view.to_cut.includes(view.seat)) return view;
    const path = `/v1/matches/${view.id}`;
    return this.request("POST", `${path}/cut`, { text: randomText() }).catch((error) => {
      if (error.status !== 409) throw error;
      return this.request("GET", path);
    });
  }
  /** @param {View} view @returns {Promise<View>} */
  abandon(view) {
    return this.request("POST", `/v1/matches/${view.id}/abandon`);
  }
  /** Play from `view`. Its `seq` goes along, so the card can't be played twice.
   * @param {View} view @param {Play} play @returns {Promise<View>} */
  play(view, { card, take }) {
    return this.request("POST", `/v1/matches/${view.id}/plays`, { card, take, seq: view.seq });
  }
  /** Hear every event of a match once and in order, across lost connections.
   * @param {string} id @param {Listeners} listeners */
  follow(id, listeners) {
    const url = urlOf(this, `/v1/matches/${id}/stream`);
    return new Stream(url, () => ({ token: this.token, presence: true }), listeners);
  }
  /** Like `follow`, as somebody with no seat, who sees no card before it is played.
   * @param {string} id @param {Listeners<PublicView>} listeners */
  watch(id, listeners) {
    return new Stream(urlOf(this, `/v1/matches/${id}/watch`), () => ({}), listeners);
  }
  /** A page of the ratings among strangers, best first.
   * @param {{seats?: number, limit?: number, cursor?: string}} [options] @returns {Promise<Ratings>} */
  ratings(options = {}) {
    const given = Object.entries(options).filter(([, value]) => value != null);
    const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
    return this.request("GET", `/v1/ratings?${query}`);
  }
  /** Make a tournament, as its organiser. This and each call below give the whole tournament.
   * @param {TournamentTerms} terms @returns {Promise<Tournament>} */
  createTournament(terms) {
    return this.request("POST", "/v1/tournaments", terms);
  }
  /** @param {string} id @returns {Promise<Tournament>} */
  tournament(id) {
    return this.request("GET", `/v1/tournaments/${id}`);
  }
  /** @param {string} id @param {string} [partner] In pairs, each of the two names the other. */
  enter(id, partner) {
    return this.#change("POST", id, "entries", { partner });
  }
  /** @param {string} id */
  withdraw(id) {
    return this.#change("DELETE", id, "entries");
  }
  /** @param {string} id */
  startTournament(id) {
    return this.#change("POST", id, "start");
  }
  /** @param {string} id @param {number} entry Its number, from the standings. */
  removeEntry(id, entry) {
    return this.#change("DELETE", id, `entries/${entry}`);
  }
  /** Give an undecided match to one side. @param {string} id @param {string} match @param {number} winner */
  settleTable(id, match, winner) {
    return this.#change("POST", id, "settlements", { match, winner });
  }
  /** @param {string} id */
  cancelTournament(id) {
    return this.#change("POST", id, "cancel");
  }
  /** @param {string} method @param {string} tournament @param {string} part @param {unknown} [body]
   * @returns {Promise<Tournament>} */
  #change(method, tournament, part, body) {
    return this.request(method, `/v1/tournaments/${tournament}/${part}`, body, randomText());
  }
  /** @param {string} path @param {RequestInit} init */
  async #fetch(path, init) {
    let response, text;
    try {
      const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
      const signal = init.signal ? firstOf(init.signal, timeout) : timeout;
      response = await fetch(urlOf(this, path), { ...init, signal });
      text = await response.text();
    } catch {
      throw new ApiError({ code: "offline" });
    }
    const serverTime = Date.parse(response.headers.get("Date") ?? "");
    if (serverTime) this.#clockSkewMs = serverTime + 1e3 - Date.now();
    const isJson = text && response.headers.get("Content-Type")?.includes("json");
    const answer = isJson ? JSON.parse(text) : null;
    if (response.ok) return answer;
    throw new ApiError({ code: "unavailable", ...answer, status: response.status });
  }
};
var Stream = class {
  #url;
  #greeting;
  #listeners;
  #after = 0;
  #failures = 0;
  #stopped = false;
  #rivalAvailable = true;
  #socketHasView = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The next thing to do unprompted: ping, give the socket up, or connect again.
   * @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @param {URL} url @param {() => object} greeting What the first frame has besides `after`.
   * @param {Listeners<any>} listeners */
  constructor(url, greeting, listeners) {
    this.#url = url.href.replace(/^http/, "ws");
    this.#greeting = greeting;
    this.#listeners = listeners;
    this.#connect();
  }
  /** Check the link now: a phone that slept may hold a socket that only looks open. */
  wake() {
    if (this.#stopped) return;
    if (this.#socket === null) this.#connect();
    else if (this.#socket.readyState === this.#socket.OPEN) this.#ping();
  }
  stop() {
    this.#stopped = true;
    this.#hangUp();
  }
  #connect() {
    const socket = new Connection.WebSocket(this.#url);
    this.#socket = socket;
    this.#socketHasView = false;
    socket.onopen = () => socket.send(JSON.stringify({ ...this.#greeting(), after: this.#after }));
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = socket.onerror = () => this.#lose();
    this.#next(() => this.#lose(), PING_EVERY_MS + PONG_WITHIN_MS);
  }
  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#next(() => this.#ping(), PING_EVERY_MS);
    if ("error" in frame && frame.error.code === "resync") this.#after = 0;
    if ("error" in frame && FATAL_REFUSALS.includes(frame.error.code)) {
      this.stop();
      this.#listeners.onError?.(new ApiError(frame.error));
    }
    if ("error" in frame && frame.error.code === "unavailable" && this.#socketHasView)
      this.#reportRival(false);
    if ("presence" in frame) this.#listeners.onPresence?.(frame.presence);
    if (!("view" in frame)) return;
    const { events, view } = frame;
    if (this.#failures) this.#listeners.onLink?.(true);
    this.#failures = 0;
    this.#socketHasView = true;
    this.#reportRival(true);
    const fromStart = this.#after === 0;
    this.#after = view.seq;
    if (view.status === "finished" || view.status === "abandoned") this.stop();
    this.#listeners.onUpdate(events, view, fromStart);
  }
  /** The server repeats its notice, and the listener hears only of changes.
   * @param {boolean} available */
  #reportRival(available) {
    if (available === this.#rivalAvailable) return;
    this.#rivalAvailable = available;
    this.#listeners.onRival?.(available);
  }
  #ping() {
    this.#socket?.send(JSON.stringify({ ping: true }));
    this.#next(() => this.#lose(), PONG_WITHIN_MS);
  }
  #lose() {
    this.#hangUp();
    this.#next(() => this.#connect(), backOff(this.#failures));
    if (this.#failures++ === 0) this.#listeners.onLink?.(false);
  }
  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.onerror = () => {
    };
    this.#socket.close();
    this.#socket = null;
  }
  /** @param {() => void} action @param {number} delayMs */
  #next(action, delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
};
export {
  ApiError,
  Connection,
  randomText
};

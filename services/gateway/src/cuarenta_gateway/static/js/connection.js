// libs/cuarenta-js/src/paths.js
function segment(value) {
  const text = `${value && typeof value === "object" ? value.id : value}`;
  return encodeURIComponent(/^\.\.?$/.test(text) ? text.replaceAll(".", "%2E") : text);
}
function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}
function urlOf(origin, path) {
  return new URL(path.replace(/^\//, ""), `${origin}`.replace(/\/*$/, "/"));
}

// libs/cuarenta-js/src/errors.js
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

// libs/cuarenta-js/src/waiting.js
var LONGEST_PAUSE_MS = 4e3;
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

// libs/cuarenta-js/src/transport.js
var ATTEMPTS = 6;
var REQUEST_TIMEOUT_MS = 3e4;
var HARMLESS_TO_REPEAT = /^\/v1\/(replays|guests|sessions\/current|me\/challenges|puzzles\/.*)$/;
function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
var keyOf = (options) => options?.key ?? randomText();
var Transport = class {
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
   * @template {string} Method @template {string} Path
   * @param {Method} method @param {Path} path @param {ArgumentsOf<Method, Path>} rest
   * @returns {Promise<AnswerOf<Method, Path>>} */
  async request(method, path, ...rest) {
    const [body, key, { signal, retryUntil = signal } = {}] = rest;
    const keyed = key || method === "POST" && /^\/v1\/(matches|invites|tournaments)\b/.test(path);
    const repeatable = keyed || method === "GET" || HARMLESS_TO_REPEAT.test(path);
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
  /** @param {string} path @param {RequestInit} init */
  async #fetch(path, init) {
    let response, text;
    try {
      const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
      const signal = init.signal ? firstOf(init.signal, timeout) : timeout;
      response = await fetch(urlOf(this.origin, path), { ...init, signal });
      text = await response.text();
    } catch {
      throw new ApiError({ code: "offline" });
    }
    const serverTime = Date.parse(response.headers.get("Date") ?? "");
    if (serverTime) this.#clockSkewMs = serverTime + 1e3 - Date.now();
    const type = response.headers.get("Content-Type") ?? "";
    if (response.ok && /csv|svg/.test(type)) return text;
    const answer = text && type.includes("json") ? JSON.parse(text) : null;
    if (response.ok) return answer;
    throw new ApiError({ code: "unavailable", ...answer, status: response.status });
  }
};

// libs/cuarenta-js/src/routes.js
var Routes = class extends Transport {
  /** How long a turn may stand, and an invite wait.
   * @param {Patience} [options]
   * @returns {Promise<api.Limits>} */
  limits(options) {
    return this.request("GET", "/v1/limits", void 0, void 0, options);
  }
  /** Start a match with rivals or friends, in seat 0, or take any seat among strangers.
   * @param {api.NewMatch} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  startMatch(body, options) {
    return this.request("POST", "/v1/matches", body, keyOf(options), options);
  }
  /** As the host of a table that still waits, free the seat of a rival.
   * @param {Id} id
   * @param {number} seat
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  removeRival(id, seat, options) {
    return this.request("DELETE", `/v1/matches/${segment(id)}/rivals/${segment(seat)}`, void 0, keyOf(options), options);
  }
  /** Move to a free seat, at a friends' table that still waits.
   * @param {Id} id
   * @param {api.SeatChoice} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  changeSeat(id, body, options) {
    return this.request("POST", `/v1/matches/${segment(id)}/seat`, body, keyOf(options), options);
  }
  /** At a friends' table of four, have a rival play on for somebody whose connection is lost.
   * @param {Id} id
   * @param {api.SeatChoice} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  handOverSeat(id, body, options) {
    return this.request("POST", `/v1/matches/${segment(id)}/takeovers`, body, keyOf(options), options);
  }
  /** The caller's view. `wait=turn` holds it, 25 s at most, until they must act or it is over.
   * @param {Id} id
   * @param {{wait?: "turn" | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<api.View>} */
  view(id, query, options) {
    return this.request("GET", withQuery(`/v1/matches/${segment(id)}`, query), void 0, void 0, options);
  }
  /** Cut the deck with any text, which goes into the shuffle.
   * @param {Id} id
   * @param {api.Cut} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  cut(id, body, options) {
    return this.request("POST", `/v1/matches/${segment(id)}/cut`, body, keyOf(options), options);
  }
  /** Leave the match. With `only_if=waiting`, only while friends or strangers still wait.
   * @param {Id} id
   * @param {{only_if?: "waiting" | null}} [query]
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  abandon(id, query, options) {
    return this.request("POST", withQuery(`/v1/matches/${segment(id)}/abandon`, query), void 0, keyOf(options), options);
  }
  /** Make an account. Its recovery code is shown this once.
   * @param {api.NewAccount} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.AccountToken>} */
  signUp(body, options) {
    return this.request("POST", "/v1/accounts", body, keyOf(options), options).then((answer) => this.#takeToken(answer));
  }
  /** Turn a guest into an account that keeps its seats. The guest's token ends.
   * @param {api.NewAccount} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.AccountToken>} */
  becomeAccount(body, options) {
    return this.request("POST", "/v1/me/account", body, keyOf(options), options).then((answer) => this.#takeToken(answer));
  }
  /** Get a token for an account.
   * @param {api.Credentials} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.Token>} */
  signIn(body, options) {
    return this.request("POST", "/v1/sessions", body, options?.key, options).then((answer) => this.#takeToken(answer));
  }
  /** Set a new password with a recovery code. Every token ends.
   * @param {api.Recovery} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.AccountToken>} */
  recover(body, options) {
    return this.request("POST", "/v1/recoveries", body, keyOf(options), options).then((answer) => this.#takeToken(answer));
  }
  /** End this token and its sockets.
   * @param {CallOptions} [options]
   * @returns {Promise<null>} */
  signOut(options) {
    return this.request("DELETE", "/v1/sessions/current", void 0, options?.key, options).then(() => this.#dropToken());
  }
  /** Get a new recovery code, in place of the old one.
   * @param {api.Confirmation} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.RecoveryCode>} */
  replaceRecoveryCode(body, options) {
    return this.request("POST", "/v1/me/recovery-code", body, options?.key, options);
  }
  /** Say that a program plays on this account. The table marks it, and it can't be undone.
   * @param {api.Confirmation} body
   * @param {CallOptions} [options]
   * @returns {Promise<null>} */
  declareBot(body, options) {
    return this.request("POST", "/v1/me/bot", body, options?.key, options);
  }
  /** Set a new password. Every other token ends.
   * @param {api.PasswordChange} body
   * @param {CallOptions} [options]
   * @returns {Promise<null>} */
  changePassword(body, options) {
    return this.request("PUT", "/v1/me/password", body, keyOf(options), options);
  }
  /** Whom to ask about one's data, and how long tokens are kept.
   * @param {Patience} [options]
   * @returns {Promise<api.Privacy>} */
  privacy(options) {
    return this.request("GET", "/v1/privacy", void 0, void 0, options);
  }
  /** All that is kept about the account, with the record of each ended match.
   * @param {Patience} [options]
   * @returns {Promise<api.Export>} */
  exportAccount(options) {
    return this.request("GET", "/v1/me/export", void 0, void 0, options);
  }
  /** Delete the account. Its live matches are abandoned.
   * @param {api.Confirmation} body
   * @param {CallOptions} [options]
   * @returns {Promise<null>} */
  deleteAccount(body, options) {
    return this.request("DELETE", "/v1/me", body, keyOf(options), options).then(() => this.#dropToken());
  }
  /** Who the token belongs to.
   * @param {Patience} [options]
   * @returns {Promise<api.Profile>} */
  profile(options) {
    return this.request("GET", "/v1/me", void 0, void 0, options);
  }
  /** Get a token with no account. A guest's matches don't count for the season.
   * @param {CallOptions} [options]
   * @returns {Promise<api.Token>} */
  guest(options) {
    return this.request("POST", "/v1/guests", void 0, options?.key, options).then((answer) => this.#takeToken(answer));
  }
  /** What the operator tells all players, and whether a new match may begin.
   * @param {Patience} [options]
   * @returns {Promise<api.Notice>} */
  notice(options) {
    return this.request("GET", "/v1/notice", void 0, void 0, options);
  }
  /** The caller's matches, newest first.
   * @param {{status?: "live" | "ended" | null, limit?: number | null, cursor?: string | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<api.Matches>} */
  history(query, options) {
    return this.request("GET", withQuery("/v1/me/matches", query), void 0, void 0, options);
  }
  /** The caller's wins and losses against each rival met.
   * @param {Patience} [options]
   * @returns {Promise<api.RivalTallies>} */
  recordAgainstRivals(options) {
    return this.request("GET", "/v1/me/rivals", void 0, void 0, options);
  }
  /** An account's statistics.
   * @param {string} username
   * @param {Patience} [options]
   * @returns {Promise<api.PlayerStatistics>} */
  statistics(username, options) {
    return this.request("GET", `/v1/players/${segment(username)}`, void 0, void 0, options);
  }
  /** An account's latest results, and its latest rated matches and those of listed tournaments.
   * @param {string} username
   * @param {Patience} [options]
   * @returns {Promise<api.PublicMatches>} */
  publicMatches(username, options) {
    return this.request("GET", `/v1/players/${segment(username)}/matches`, void 0, void 0, options);
  }
  /** Who sits in each seat.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Players>} */
  players(id, options) {
    return this.request("GET", `/v1/matches/${segment(id)}/players`, void 0, void 0, options);
  }
  /** An ended match's decks and plays. That of a kept match needs no token.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Record>} */
  record(id, options) {
    return this.request("GET", `/v1/matches/${segment(id)}/record`, void 0, void 0, options);
  }
  /** The coach's review of the caller's plays in an ended match.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Review>} */
  review(id, options) {
    return this.request("GET", `/v1/matches/${segment(id)}/review`, void 0, void 0, options);
  }
  /** Play a record through the rules, step by step. Nothing is stored.
   * @param {api.PartialRecord} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.Replay>} */
  replayRecord(body, options) {
    return this.request("POST", "/v1/replays", body, options?.key, options);
  }
  /** Who invites, to what game, and which seats are free.
   * @param {string} code
   * @param {Patience} [options]
   * @returns {Promise<api.Invite>} */
  readInvite(code, options) {
    return this.request("GET", `/v1/invites/${segment(code)}`, void 0, void 0, options);
  }
  /** The invite's link, for a phone's camera.
   * @param {string} code
   * @param {{origin?: string | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<string>} */
  inviteAsQrCode(code, query, options) {
    return this.request("GET", withQuery(`/v1/invites/${segment(code)}/qr.svg`, query), void 0, void 0, options);
  }
  /** The challenges that wait for the caller, oldest first. It is cheap to ask often.
   * @param {Patience} [options]
   * @returns {Promise<api.Invites>} */
  ownInvites(options) {
    return this.request("GET", "/v1/me/invites", void 0, void 0, options);
  }
  /** As its invitee, turn a challenge down. Its host is told. Doing it again changes nothing.
   * @param {string} code
   * @param {CallOptions} [options]
   * @returns {Promise<null>} */
  declineInvite(code, options) {
    return this.request("POST", `/v1/invites/${segment(code)}/decline`, void 0, options?.key, options);
  }
  /** Whether the account takes challenges.
   * @param {Patience} [options]
   * @returns {Promise<api.ChallengeSetting>} */
  challengeSetting(options) {
    return this.request("GET", "/v1/me/challenges", void 0, void 0, options);
  }
  /** Say whether the account takes challenges. Turning them off declines those that wait.
   * @param {api.Switch} body
   * @param {CallOptions} [options]
   * @returns {Promise<null>} */
  switchChallenges(body, options) {
    return this.request("PUT", "/v1/me/challenges", body, options?.key, options);
  }
  /** Offer another match to the same players, or accept an offer.
   * @param {Id} id
   * @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  rematch(id, options) {
    return this.request("POST", `/v1/matches/${segment(id)}/rematch`, void 0, options?.key, options);
  }
  /** Whether a rematch has been offered or begun.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Rematch>} */
  readRematch(id, options) {
    return this.request("GET", `/v1/matches/${segment(id)}/rematch`, void 0, void 0, options);
  }
  /** The seasons, the current one first.
   * @param {Patience} [options]
   * @returns {Promise<api.Seasons>} */
  seasons(options) {
    return this.request("GET", "/v1/seasons", void 0, void 0, options);
  }
  /** A page of the table. `season` is an id, or `current`.
   * @param {string} [season]
   * @param {{limit?: number | null, cursor?: string | null, bots?: boolean | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<api.Standings>} */
  standings(season = "current", query, options) {
    return this.request("GET", withQuery(`/v1/seasons/${segment(season)}/standings`, query), void 0, void 0, options);
  }
  /** The caller's row, which is null until a match has counted.
   * @param {string} [season]
   * @param {Patience} [options]
   * @returns {Promise<api.OwnRow>} */
  ownRow(season = "current", options) {
    return this.request("GET", `/v1/seasons/${segment(season)}/me`, void 0, void 0, options);
  }
  /** The whole table, for a spreadsheet.
   * @param {string} [season]
   * @param {{bots?: boolean | null, strongest_beaten?: boolean | null, language?: "en" | "es" | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<string>} */
  standingsAsCsv(season = "current", query, options) {
    return this.request("GET", withQuery(`/v1/seasons/${segment(season)}/standings.csv`, query), void 0, void 0, options);
  }
  /** How many more of the caller's matches count for the season today.
   * @param {Patience} [options]
   * @returns {Promise<api.DailyLimit>} */
  dailyLimit(options) {
    return this.request("GET", "/v1/me/daily-limit", void 0, void 0, options);
  }
  /** What an ended match has earned in the season.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Result>} */
  result(id, options) {
    return this.request("GET", `/v1/matches/${segment(id)}/result`, void 0, void 0, options);
  }
  /** The events with a `seq` above `after`, and the view. They show no card that wasn't played.
   * @param {Id} id
   * @param {{after?: number | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<api.PublicFrame>} */
  watchMatch(id, query, options) {
    return this.request("GET", withQuery(`/v1/matches/${segment(id)}/public`, query), void 0, void 0, options);
  }
  /** Who sits in each seat.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Players>} */
  watchedPlayers(id, options) {
    return this.request("GET", `/v1/matches/${segment(id)}/public/players`, void 0, void 0, options);
  }
  /** Who waits for each game, up to 50 live tables to watch, and up to 30 listed tournaments.
   * @param {Patience} [options]
   * @returns {Promise<api.Lobby>} */
  lobby(options) {
    return this.request("GET", "/v1/lobby", void 0, void 0, options);
  }
  /** The same for everybody. It turns at midnight in the season's zone.
   * @param {Patience} [options]
   * @returns {Promise<api.Puzzle>} */
  todaysPuzzle(options) {
    return this.request("GET", "/v1/puzzles/today", void 0, void 0, options);
  }
  /** Judge a first play for today's puzzle or yesterday's. An account's first answer counts.
   * @param {Id} id
   * @param {api.CardPlay} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.PuzzleVerdict>} */
  answerPuzzle(id, body, options) {
    return this.request("POST", `/v1/puzzles/${segment(id)}/answers`, body, options?.key, options);
  }
  /** Play against the best defence. Nothing is stored. An account must have answered first.
   * @param {Id} id
   * @param {api.NewLine} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.PuzzleLine>} */
  playPuzzle(id, body, options) {
    return this.request("POST", `/v1/puzzles/${segment(id)}/lines`, body, options?.key, options);
  }
  /** An account's run of puzzles solved at the first try, and its answer to today's.
   * @param {Patience} [options]
   * @returns {Promise<api.Streak>} */
  streak(options) {
    return this.request("GET", "/v1/me/streak", void 0, void 0, options);
  }
  /** A page of the ratings among strangers, best first.
   * @param {{seats?: number | null, limit?: number | null, cursor?: string | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<api.Ratings>} */
  ratings(query, options) {
    return this.request("GET", withQuery("/v1/ratings", query), void 0, void 0, options);
  }
  /** An account's ratings, each with its latest 200 matches.
   * @param {string} username
   * @param {Patience} [options]
   * @returns {Promise<api.OwnRatings>} */
  ownRatings(username, options) {
    return this.request("GET", `/v1/players/${segment(username)}/ratings`, void 0, void 0, options);
  }
  /** Make a tournament, as its organiser. That doesn't enter the caller.
   * @param {api.NewTournament} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  createTournament(body, options) {
    return this.request("POST", "/v1/tournaments", body, keyOf(options), options);
  }
  /** Its entries, tables and standings.
   * @param {Id} id
   * @param {Patience} [options]
   * @returns {Promise<api.Tournament>} */
  tournament(id, options) {
    return this.request("GET", `/v1/tournaments/${segment(id)}`, void 0, void 0, options);
  }
  /** The tournament's link, for a phone's camera.
   * @param {Id} id
   * @param {{origin?: string | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<string>} */
  tournamentAsQrCode(id, query, options) {
    return this.request("GET", withQuery(`/v1/tournaments/${segment(id)}/qr.svg`, query), void 0, void 0, options);
  }
  /** Up to 50 that the caller organises or has entered: the unfinished first, then the newest.
   * @param {Patience} [options]
   * @returns {Promise<api.Tournaments>} */
  ownTournaments(options) {
    return this.request("GET", "/v1/me/tournaments", void 0, void 0, options);
  }
  /** Withdraw the caller's entry, or their proposal to a partner. A live match is lost.
   * @param {Id} id
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  withdraw(id, options) {
    return this.request("DELETE", `/v1/tournaments/${segment(id)}/entries`, void 0, keyOf(options), options);
  }
  /** As the organiser, take out the entry with this number. A live match is lost.
   * @param {Id} id
   * @param {number} entry
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  removeEntry(id, entry, options) {
    return this.request("DELETE", `/v1/tournaments/${segment(id)}/entries/${segment(entry)}`, void 0, keyOf(options), options);
  }
  /** As the organiser, let a removed entry enter again, or put one back in a running Swiss.
   * @param {Id} id
   * @param {number} entry
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  readmitEntry(id, entry, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/entries/${segment(entry)}/readmission`, void 0, keyOf(options), options);
  }
  /** As the organiser, offer one place in a pair to a newcomer, who confirms by entering.
   * @param {Id} id
   * @param {number} entry
   * @param {api.NewSubstitution} body
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  substitutePlayer(id, entry, body, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/entries/${segment(entry)}/substitutions`, body, keyOf(options), options);
  }
  /** As the organiser, make the draw. The first round then begins.
   * @param {Id} id
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  startTournament(id, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/start`, void 0, keyOf(options), options);
  }
  /** As the organiser, begin the round that waits.
   * @param {Id} id
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  beginRound(id, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/rounds`, void 0, keyOf(options), options);
  }
  /** As the organiser, stop the clocks of all tables, or of one.
   * @param {Id} id
   * @param {api.Tables} [body]
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  pauseTournament(id, body, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/pause`, body, keyOf(options), options);
  }
  /** As the organiser, start the clocks of all tables again, or of one.
   * @param {Id} id
   * @param {api.Tables} [body]
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  resumeTournament(id, body, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/resume`, body, keyOf(options), options);
  }
  /** As the organiser, end it with no winner. Its live matches are voided.
   * @param {Id} id
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  cancelTournament(id, options) {
    return this.request("POST", `/v1/tournaments/${segment(id)}/cancel`, void 0, keyOf(options), options);
  }
  /** A row for each match, bye and walkover, for a spreadsheet.
   * @param {Id} id
   * @param {{language?: "en" | "es" | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<string>} */
  tournamentResultsAsCsv(id, query, options) {
    return this.request("GET", withQuery(`/v1/tournaments/${segment(id)}/results.csv`, query), void 0, void 0, options);
  }
  /** A row for each entry, for a spreadsheet.
   * @param {Id} id
   * @param {{language?: "en" | "es" | null}} [query]
   * @param {Patience} [options]
   * @returns {Promise<string>} */
  tournamentStandingsAsCsv(id, query, options) {
    return this.request("GET", withQuery(`/v1/tournaments/${segment(id)}/standings.csv`, query), void 0, void 0, options);
  }
  /** 200 when a match can be played.
   * @param {Patience} [options]
   * @returns {Promise<api.Ready>} */
  ready(options) {
    return this.request("GET", "/readyz", void 0, void 0, options);
  }
  /** @template {api.Token} Answer @param {Answer} answer */
  #takeToken(answer) {
    this.token = answer.token;
    return answer;
  }
  #dropToken() {
    this.token = null;
    return null;
  }
};

// libs/cuarenta-js/src/stream.js
var PING_EVERY_MS = 1e4;
var PONG_WITHIN_MS = 5e3;
var FATAL_REFUSALS = ["unauthorized", "not_found", "invalid_request"];
var Stream = class {
  #Socket;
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
  /** @param {any} Socket The WebSocket class. @param {URL} url
   * @param {() => object} greeting What the first frame has besides `after`.
   * @param {Listeners<any>} listeners */
  constructor(Socket, url, greeting, listeners) {
    this.#Socket = Socket;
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
    const socket = new this.#Socket(this.#url);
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

// libs/cuarenta-js/src/connection.js
var SEARCH_GOES_ON = ["no_show", "expired"];
var POLL_EVERY_MS = 1e3;
var Connection = class _Connection extends Routes {
  /** The package sets another where there is none, as in Node.js 20. @type {any} */
  static WebSocket = globalThis.WebSocket;
  /** Easiest first. @param {Patience} [options]
   * @returns {Promise<api.Rival[]>} */
  async rivals(options) {
    return (await this.request("GET", "/v1/rivals", void 0, void 0, options)).rivals;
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
   * @param {Id} match @param {string} rival @param {number} [seat] @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  seatRival(match, rival, seat, options) {
    const path = (
      /** @type {const} */
      `/v1/matches/${segment(match)}/rivals`
    );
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
      if (error.status !== 409) throw error;
      return this.view(view);
    });
  }
  /** Play from `view`. Its `seq` goes along, so the card can't be played twice.
   * @param {api.View} view @param {Omit<api.NewPlay, "seq">} play @param {CallOptions} [options]
   * @returns {Promise<api.View>} */
  play(view, { card, take }, options) {
    const path = (
      /** @type {const} */
      `/v1/matches/${segment(view)}/plays`
    );
    return this.request("POST", path, { card, take, seq: view.seq }, keyOf(options), options);
  }
  /** The events with a `seq` above `after`, as this seat saw them.
   * @param {Id} match @param {{after?: number}} [query] @param {Patience} [options]
   * @returns {Promise<api.Event[]>} */
  async events(match, query, options) {
    const path = withQuery(`/v1/matches/${segment(match)}/events`, query);
    return (await this.request("GET", path, void 0, void 0, options)).events;
  }
  /** Hear every event of a match once and in order, across lost connections.
   * @param {Id} match @param {Listeners} listeners */
  follow(match, listeners) {
    const url = urlOf(this.origin, `/v1/matches/${segment(match)}/stream`);
    const greeting = () => ({ token: this.token, presence: true });
    return new Stream(_Connection.WebSocket, url, greeting, listeners);
  }
  /** Like `follow`, as somebody with no seat, who sees no card before it is played.
   * @param {Id} match @param {Listeners<api.PublicView>} listeners */
  watch(match, listeners) {
    const url = urlOf(this.origin, `/v1/matches/${segment(match)}/watch`);
    return new Stream(_Connection.WebSocket, url, () => ({}), listeners);
  }
  /** @param {Id} tournament @param {string} [partner] In pairs, each of the two names the other.
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>} */
  enter(tournament, partner, options) {
    const path = (
      /** @type {const} */
      `/v1/tournaments/${segment(tournament)}/entries`
    );
    return this.request("POST", path, { partner }, keyOf(options), options);
  }
  /** As the organiser, give a match to one side, or with null to nobody.
   * @param {Id} tournament @param {string} match @param {number | null} winner
   * @param {Pick<api.Settlement, "correct"> & CallOptions} [options] `correct` changes a result.
   * @returns {Promise<api.Tournament>} */
  settleTable(tournament, match, winner, options) {
    const path = (
      /** @type {const} */
      `/v1/tournaments/${segment(tournament)}/settlements`
    );
    const body = { match, winner, correct: options?.correct };
    return this.request("POST", path, body, keyOf(options), options);
  }
  /** Each of this player's matches in a tournament as it comes, until that is over.
   * @param {Id} tournament
   * @returns {AsyncGenerator<api.View>} */
  async *tournamentMatches(tournament) {
    const [{ username }, given] = [await this.profile(), /* @__PURE__ */ new Set()];
    for (; ; ) {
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
};
export {
  ApiError,
  Connection,
  randomText
};

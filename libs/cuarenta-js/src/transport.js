// Requests over HTTP: the token, idempotency keys, retries and the server's clock.

import { ApiError } from "./errors.js";
import { urlOf } from "./paths.js";
import { backOff, firstOf, pause } from "./waiting.js";

/** @import { AnswerOf, ArgumentsOf, CallOptions } from "../request.js" */

const ATTEMPTS = 6;
const REQUEST_TIMEOUT_MS = 30_000;
const HARMLESS_TO_REPEAT = /^\/v1\/(replays|guests|sessions\/current|me\/challenges|puzzles\/.*)$/;

/** 128 random bits as hex. Unlike `randomUUID`, this works on plain http too. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The idempotency key of a call. @param {CallOptions} [options] */
export const keyOf = (options) => options?.key ?? randomText();

export class Transport {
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
    return (Date.now() + this.#clockSkewMs) / 1000;
  }

  /** Call a route. Those that are safe to repeat are retried while the server is away.
   * @template {string} Method @template {string} Path
   * @param {Method} method @param {Path} path @param {ArgumentsOf<Method, Path>} rest
   * @returns {Promise<AnswerOf<Method, Path>>} */
  async request(method, path, ...rest) {
    const [body, key, { signal, retryUntil = signal } = {}] = rest;
    const keyed = key || (method === "POST" && /^\/v1\/(matches|invites|tournaments)\b/.test(path));
    const repeatable = keyed || method === "GET" || HARMLESS_TO_REPEAT.test(path);
    const headers = new Headers();
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    if (keyed) headers.set("Idempotency-Key", key ?? randomText());
    if (body !== undefined) headers.set("Content-Type", "application/json");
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
    // The header drops the fraction; erring late never promises a player time that isn't there.
    if (serverTime) this.#clockSkewMs = serverTime + 1000 - Date.now();
    const type = response.headers.get("Content-Type") ?? "";
    if (response.ok && /csv|svg/.test(type)) return text;
    const answer = text && type.includes("json") ? JSON.parse(text) : null;
    if (response.ok) return answer;
    // A proxy's own error page has no code.
    throw new ApiError({ code: "unavailable", ...answer, status: response.status });
  }
}

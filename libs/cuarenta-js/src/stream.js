// A match's events over a WebSocket that comes back by itself.

import { ApiError } from "./errors.js";
import { backOff } from "./waiting.js";

/** @import { Event as MatchEvent, ServerFrame, View } from "../types/api.js" */

const PING_EVERY_MS = 10_000;
const PONG_WITHIN_MS = 5_000;
const FATAL_REFUSALS = ["unauthorized", "not_found", "invalid_request"];

/**
 * @template [V=View]
 * @typedef {object} Listeners
 * @property {(events: MatchEvent[], view: V, fromStart: boolean) => void} onUpdate
 * @property {(online: boolean) => void} [onLink]
 * @property {(connected: boolean[]) => void} [onPresence]
 * @property {(available: boolean) => void} [onRival] A rival's move is overdue, or no longer is.
 * @property {(error: ApiError) => void} [onError] The stream has ended for good.
 */

export class Stream {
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
    /** @type {WebSocket} */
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
    // Before a socket's first view, this code is about the server, which then closes the socket.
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
    this.#socket.onerror = () => {}; // In Node.js, an error that nobody hears ends the process.
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {() => void} action @param {number} delayMs */
  #next(action, delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}

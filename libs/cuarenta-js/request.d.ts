// The types of `request`, which finds a call's route in the table by its method and path.

import type { RouteTable } from "./types/route-table.js";

/** Two ways to call a request off. It then throws the signal's reason. */
export type Patience = {
  /** Drops it at once. An attempt on its way may still take effect. */
  signal?: AbortSignal;
  /** Sends no more attempts, but hears out the one on its way. */
  retryUntil?: AbortSignal;
};

export type CallOptions = Patience & {
  /** An idempotency key, to make a later call a retry of this one. */
  key?: string;
};

type Route = keyof RouteTable;

type WithoutQuery<Call> = Call extends `${infer Start}?${string}` ? Start : Call;

/** Whether a call is of a route, segment by segment. A segment in braces takes any value. */
type Fits<Call, Pattern> = Pattern extends `${infer Wanted}/${infer PatternRest}`
  ? Call extends `${infer Given}/${infer CallRest}`
    ? Fits<Given, Wanted> extends true
      ? Fits<CallRest, PatternRest>
      : false
    : false
  : Call extends `${string}/${string}`
    ? false
    : Call extends (Pattern extends `{${string}}` ? string : Pattern)
      ? true
      : false;

/** `never` if there is none. A route with no braces comes first, as it does on the server. */
type Find<Call> = Call extends Route
  ? Call
  : { [Each in Route]: Fits<Call, Each> extends true ? Each : never }[Route];

type RouteOf<Method extends string, Path extends string> = Find<WithoutQuery<`${Method} ${Path}`>>;

/** A call that is spelt out in full and has no route is a slip, or is for a newer server, so its
 * answer must be checked. Nothing can be said of one that is put together at run time. */
// biome-ignore lint/suspicious/noExplicitAny: Programs written for earlier releases read such answers.
type Unlisted<Call extends string> = Record<never, 0> extends Record<Call, 0> ? any : unknown;

/** What a call answers with, as in `AnswerOf<"GET", "/v1/seasons/current/standings">`. */
export type AnswerOf<Method extends string, Path extends string> = [RouteOf<Method, Path>] extends [
  never,
]
  ? Unlisted<`${Method} ${Path}`>
  : RouteTable[RouteOf<Method, Path>]["answer"];

export type BodyOf<Method extends string, Path extends string> = [RouteOf<Method, Path>] extends [
  never,
]
  ? unknown
  : RouteTable[RouteOf<Method, Path>]["body"];

export type ArgumentsOf<Method extends string, Path extends string> =
  undefined extends BodyOf<Method, Path>
    ? [body?: BodyOf<Method, Path>, key?: string, patience?: Patience]
    : [body: BodyOf<Method, Path>, key?: string, patience?: Patience];

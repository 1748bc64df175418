// The client's own types. Those of the API are generated, and come with its package.

import type * as api from "cuarenta-client";
import type { Sitter } from "./players.js";

export type {
  Event as MatchEvent,
  Fact,
  MatchSummary as Summary,
  Outcome,
  OwnInvite,
  OwnRating,
  PartialRecord,
  Play,
  Player,
  PublicView,
  RatingRow,
  Record as MatchRecord,
  ReviewedChoice as Choice,
  ReviewedPlay as Verdict,
  Rival,
  Row,
  SeasonSpan as Season,
  Step,
  StepAwardEvent as Award,
  Tournament,
  TournamentPairing as Pairing,
  TournamentStanding as Standing,
  TournamentSummary,
  TournamentTable,
  View,
} from "cuarenta-client";

export type Card = string;
export type Status = api.View["status"];
export type AbandonReason = api.MatchAbandonedEvent["reason"];
export type PlayerKind = NonNullable<api.Player["kind"]>;
export type AwardKind = api.AwardEvent["kind"];
export type Tally = Omit<api.RivalTally, "id">;

/** What a view, a public view and a summary all say of a match that has ended for their reader. */
export type Ended = Pick<api.MatchSummary, "scores" | "abandoned" | "absent"> &
  Pick<api.View, "declined"> & { outcome: api.Outcome; seat: number | null };

/** A lesson or a replay adds the `hands` that it shows. */
export type CardsDealt = api.StepCardsDealtEvent & { hands?: (Card | null)[][] };
/** A rival takes the seat of somebody who left. It is made from `player_left`, or from a record. */
export type Takeover = {
  type: "takeover";
  seat: number;
  reason?: AbandonReason;
  leaver: Sitter;
  successor: Sitter;
};
/** An event of a live match, of a replay or of a lesson. */
export type GameEvent =
  | CardsDealt
  | Takeover
  | Exclude<api.Event | api.StepEvent, { type: "cards_dealt" }>;

/** What lies on the table at one instant. A null in a hand is a card seen from behind. */
export interface Position {
  hands: (Card | null)[][];
  table: Card[];
  last: Card | null;
  piles: number[];
  stock: number;
  scores: number[];
  turn: number | null;
  dealer: number | null;
  muerte_subita: boolean;
  /** By seat, the rivals that have taken over. */
  successors: Record<number, Sitter>;
  /** By seat, those who have left since the last play, one of whom may have laid the open card. */
  leavers: Record<number, Sitter>;
}

/** A ruleset, and how many sit at a table. */
export type Game = { ruleset: string; seats: number };
/** A table to ask for: `others` has "friend" or a rival's id for each seat after the host's. */
export type Setup = { ruleset: string; others: string[] };

/** How far a screen was scrolled, and how many rows its list had. */
export type Place = { scroll: number; rows: number };
/** What the router hands a screen. `signal` aborts when the player goes elsewhere. */
export type Visit = { param: string; query: URLSearchParams; signal: AbortSignal; place: Place };
export type Screen = { title: string; content: HTMLElement; layout?: "home" | "table" };

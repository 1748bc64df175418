// The package's types. `make specs` generates types/ from the OpenAPI file and the code's JSDoc.

export type { AnswerOf, BodyOf, CallOptions, Patience } from "./request.js";
export type * from "./types/api.js";
export type { NewTournament as TournamentTerms } from "./types/api.js";
export { Connection } from "./types/connection.js";
export { ApiError } from "./types/errors.js";
export type { Id } from "./types/paths.js";
export type { Listeners } from "./types/stream.js";
export { randomText } from "./types/transport.js";

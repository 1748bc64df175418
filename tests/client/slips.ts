// What `tsc --strict` must refuse, beside what it must accept. It fails on a mark with no error.

import type {
  AnswerOf,
  Connection,
  Listeners,
  Patience,
  TournamentTerms,
  View,
} from "cuarenta-client";

export async function methods(server: Connection, view: View) {
  const table = await server.standings("current", { limit: 10 });
  const points: number = table.rows[0].points;
  await server.standings(table.season, { cursor: table.next });
  // @ts-expect-error
  table.rowz;
  // @ts-expect-error
  await server.standings("current", { limt: 10 });
  // @ts-expect-error
  await server.history({ status: "over" });
  // @ts-expect-error
  await server.signIn({ username: "Ana" });
  // @ts-expect-error
  await server.createTournament({ name: "Copa", format: "league" });
  // @ts-expect-error
  await server.removeEntry("id", "1");
  // @ts-expect-error
  await server.settleTable("id", view.id);
  // @ts-expect-error
  (await server.start("panchito")).score;
  // @ts-expect-error A live match has no outcome.
  (await server.view(view)).outcome.cause;
  const sheet: string = await server.standingsAsCsv();
  return { points, sheet };
}

export async function requests(server: Connection, id: string, entry: number) {
  const table = await server.request("GET", "/v1/seasons/current/standings?limit=10");
  const points: number = table.rows[0].points;
  // @ts-expect-error
  table.rowz;
  // @ts-expect-error
  (await server.request("GET", `/v1/seasons/${id}/standings?limit=${entry}`)).rowz;
  const view: View = await server.request("GET", `/v1/matches/${id}`);
  // @ts-expect-error
  (await server.request("GET", `/v1/matches/${id}/players`)).hand;
  (await server.request("GET", `/v1/matches/${id}/rematch`)).offer;
  // @ts-expect-error The same path has another answer for a POST.
  (await server.request("POST", `/v1/matches/${id}/rematch`)).offer;
  (await server.request("DELETE", `/v1/tournaments/${id}/entries/${entry}`)).standings;
  // @ts-expect-error
  await server.request("POST", "/v1/sessions");
  // @ts-expect-error
  await server.request("POST", "/v1/matches", { rivall: "panchito" });
  // @ts-expect-error There is no such route.
  (await server.request("GET", "/v1/seasonz")).seasons;
  const same: AnswerOf<"GET", "/v1/seasons/2026-10/standings"> = table;
  return { points, view, same };
}

/** As programs for earlier releases call it. */
export async function released(server: Connection, view: View, listeners: Listeners, any: string) {
  const [patience, terms]: [Patience, TournamentTerms] = [{}, { name: "Copa", format: "swiss" }];
  server.follow(view.id, listeners).stop();
  await server.seatRival(view, "panchito", 1);
  await server.abandon(view);
  await server.enter((await server.createTournament(terms)).id, "Luis");
  await server.request("POST", `/v1/matches/${view.id}/abandon`, undefined, "a key", patience);
  await server.request("POST", `/v1/invites/${view.invite}`);
  (await server.request("POST", `/v1/tournaments/${view.id}/${any}`, {})).standings;
  return (await server.request(any, any, terms)).whatever;
}

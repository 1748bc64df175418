// Calls every route through the package's methods, and prints each request that succeeded.
// test_every_route.py runs it, and has the same tour in Python.

import { deepEqual, equal, match as matches, ok, rejects } from "node:assert/strict";
import { ApiError, Connection } from "cuarenta-client";

const [origin, password, plainFetch] = [process.argv[2], "cuarenta y ocho", fetch];
/** @type {typeof fetch} */
const noting = async (url, init) => {
  const response = await plainFetch(url, init);
  if (response.ok) console.log(init?.method, new URL(response.url).pathname);
  return response;
};
globalThis.fetch = noting;
const visitor = new Connection(origin);

/** @param {string} username */
async function account(username) {
  const player = new Connection(origin);
  await player.signUp({ username, password });
  return player;
}

/** Ask until the server agrees: seasons and rounds follow a moment after their matches.
 * @template T @param {() => Promise<T>} ask @param {(answer: T) => unknown} [holds] */
async function eventually(ask, holds = () => true) {
  for (const deadline = Date.now() + 200_000; ; ) {
    try {
      const answer = await ask();
      if (holds(answer)) return answer;
      ok(Date.now() < deadline, JSON.stringify(answer));
    } catch (error) {
      if (!(error instanceof ApiError) || Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

async function theServer() {
  ok((await visitor.ready()).ready);
  equal((await visitor.limits()).away_seconds, 0.1);
  equal((await visitor.notice()).new_matches, true);
  ok((await visitor.privacy()).token_seconds > 0);
  deepEqual(await visitor.ratings({ seats: 4, cursor: null }), { rows: [], next: null });
}

async function anAccountsLife() {
  const [player, username] = [new Connection(origin), "Ñata d'Oro js"];
  await player.guest();
  await player.becomeAccount({ username, password });
  const { recovery_code: code } = await player.replaceRecoveryCode({ password });
  await player.signOut();
  equal(player.token, null);
  await player.recover({ username, code, password: "otra clave larga" });
  await player.changePassword({ password: "otra clave larga", new_password: password });
  await player.signIn({ username, password });
  await player.declareBot({ password });
  equal((await player.profile()).bot, true);
  equal((await visitor.statistics(username)).username, username);
  await rejects(visitor.statistics(`${username}?`), { code: "not_found" });
  ok((await visitor.ownRatings(username)).ratings.every(({ played }) => played === 0));
  deepEqual((await player.exportAccount()).matches, []);
  await player.deleteAccount({ password });
  equal(player.token, null);
}

async function aMatchOfTheSeason() {
  const ana = await account("Ana js");
  const [easiest] = await ana.rivals();
  let view = await ana.cutIfAsked(await ana.start(easiest.id, { cut: true }));
  while (!view.outcome)
    view = await (view.legal.length
      ? ana.play(view, view.legal[0])
      : ana.view(view, { wait: "turn" }));
  const last = await ana.events(view, { after: view.seq - 1 });
  equal(last[0].type, "match_finished");
  deepEqual((await visitor.watchMatch(view.id)).view.scores, view.scores);
  deepEqual(await visitor.watchedPlayers(view), await ana.players(view));
  deepEqual((await visitor.replayRecord(await ana.record(view))).scores, view.scores);
  ok((await eventually(() => ana.review(view))).plays.length > 0);

  const { points } = await eventually(() => ana.result(view));
  equal((await ana.ownRow()).row?.points, points);
  const [season] = (await visitor.seasons()).seasons;
  const table = await visitor.standings(season.id, { bots: false });
  ok(table.rows.some(({ username }) => username === "Ana js"));
  matches(await visitor.standingsAsCsv("current", { language: "en" }), /^rank,.*Ana js/is);
  equal((await ana.dailyLimit()).limit, null);
  equal((await ana.history({ status: "ended" })).matches[0].id, view.id);
  deepEqual((await visitor.publicMatches("Ana js")).matches, []);
  equal((await ana.recordAgainstRivals()).rivals[0].id, easiest.id);
}

async function friends() {
  const [luis, rosa] = [await account("Luis js"), await account("Rosa js")];
  await luis.invite({ invitee: "Rosa js" });
  const [{ code, host }] = (await rosa.ownInvites()).invites;
  equal(host, "Luis js");
  await rosa.declineInvite(code);
  await rosa.switchChallenges({ enabled: false });
  equal((await rosa.challengeSetting()).enabled, false);

  const table = await luis.host(["panchito", "friend", "friend"], { ruleset: "quito", cut: true });
  const invite = table.invite ?? "";
  equal((await visitor.readInvite(invite)).seats, 4);
  matches(await visitor.inviteAsQrCode(invite, { origin }), /<svg/);
  await luis.removeRival(table, 1);
  equal((await luis.changeSeat(table, { seat: 1 })).seat, 1);
  await luis.seatRival(table, "panchito", 0);
  await luis.seatRival(table, "panchito");
  equal((await rosa.join(invite, { ruleset: "quito" })).seat, 3);
  await eventually(() => luis.handOverSeat(table, { seat: 3 }));
  await rejects(luis.abandon(table, { only_if: "waiting" }), { code: "match_begun" });
  await luis.abandon(table);

  const duel = await rosa.join((await luis.invite()).invite ?? "");
  equal((await rosa.abandon(duel)).outcome?.result, "abandoned");
  await luis.rematch(duel);
  equal((await rosa.readRematch(duel)).offer, "theirs");
}

async function tournaments() {
  const names = ["Uno js", "Dos js", "Tres js", "Cuatro js", "Cinco js"];
  const [organiser, ...players] = await Promise.all(["Jefa js", ...names].map(account));
  const terms = /** @type {const} */ ({ format: "swiss", rounds: 3, manual: true, listed: true });
  const { id } = await organiser.createTournament({ name: "Copa js", ...terms });
  for (const player of players) await player.enter(id);
  await eventually(
    () => visitor.lobby(),
    (lobby) => lobby.tournaments.some((listed) => listed.id === id),
  );
  matches(await visitor.tournamentAsQrCode(id), /<svg/);
  await organiser.removeEntry(id, 1);
  await players[3].withdraw(id);
  await organiser.startTournament(id);
  const { tables } = await eventually(
    () => visitor.tournament(id),
    (found) => found.tables.length,
  );
  const theirs = players[names.indexOf(tables[0].players[0] ?? "")].tournamentMatches(id);
  const { id: match } = (await theirs.next()).value;
  equal((await organiser.pauseTournament(id, { match })).tables[0].paused, true);
  equal((await organiser.resumeTournament(id)).tables[0].paused, false);
  await organiser.settleTable(id, match, null);
  await eventually(
    () => visitor.tournament(id),
    ({ waiting }) => waiting,
  );
  equal((await organiser.settleTable(id, match, 1, { correct: true })).tables[0].winner, 1);
  await organiser.readmitEntry(id, 1);
  await organiser.beginRound(id);
  equal((await organiser.cancelTournament(id)).status, "cancelled");
  for await (const later of theirs) equal(later.tournament, id);
  matches(await visitor.tournamentResultsAsCsv(id), /Dos js/);
  matches(await visitor.tournamentStandingsAsCsv(id, { language: "es" }), /Dos js/);

  const inPairs = { ruleset: "quito", seats: 4 };
  const pairs = await organiser.createTournament({ name: "Dúos", format: "knockout", ...inPairs });
  await players[0].enter(pairs, names[1]);
  await players[1].enter(pairs, names[0]);
  const change = { out: names[0], in: names[2] };
  const { substitutions } = await organiser.substitutePlayer(pairs, 1, change);
  deepEqual(substitutions, [{ entry: 1, ...change }]);
  equal((await organiser.ownTournaments()).tournaments.length, 2);
}

async function thePuzzle() {
  const [solver, puzzle] = [await account("Pepa js"), await visitor.todaysPuzzle()];
  const { correct, best } = await solver.answerPuzzle(puzzle, puzzle.view.legal[0]);
  equal((await solver.streak()).longest, Number(correct));
  ok((await solver.playPuzzle(puzzle, { plays: [best] })).steps.length > 0);
}

for (const part of [theServer, thePuzzle, anAccountsLife, aMatchOfTheSeason, friends, tournaments])
  await part();

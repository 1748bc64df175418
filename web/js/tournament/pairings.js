// Looking things up in a tournament, as the server tells it.

import { server } from "../session.js";

/** @import { Pairing, Standing, Tournament } from "../types.js" */

/** A pairing's matches, in order. @param {Tournament} tournament @param {Pairing} pairing */
export const gamesOf = ({ tables }, { round, table }) =>
  tables.filter((each) => each.round === round && each.table === table);

/** @param {Tournament} tournament */
export const liveTables = ({ status, tables }) =>
  status === "running" ? tables.filter(({ decided_by }) => decided_by === null) : [];

/** An entry's row in the standings. @param {Tournament} tournament @param {number | null} entry */
export const rowOf = ({ standings }, entry) => standings.find((row) => row.entry === entry);

/** Whether an entry will play no more. @param {Tournament} tournament @param {Standing} row */
export const isOut = ({ format }, { withdrawn, losses }) =>
  withdrawn || (format === "knockout" && losses > 0);

/** @param {Tournament} tournament */
export const canBeCorrected = ({ tables, correctable_until }) =>
  tables.some(({ correctable }) => correctable) &&
  (correctable_until === null || server.now() < correctable_until);

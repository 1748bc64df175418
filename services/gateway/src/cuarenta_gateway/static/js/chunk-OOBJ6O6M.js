import {
  server
} from "./chunk-745DHH25.js";

// web/js/tournament/pairings.js
var gamesOf = ({ tables }, { round, table }) => tables.filter((each) => each.round === round && each.table === table);
var liveTables = ({ status, tables }) => status === "running" ? tables.filter(({ decided_by }) => decided_by === null) : [];
var rowOf = ({ standings }, entry) => standings.find((row) => row.entry === entry);
var isOut = ({ format }, { withdrawn, losses }) => withdrawn || format === "knockout" && losses > 0;
var canBeCorrected = ({ tables, correctable_until }) => tables.some(({ correctable }) => correctable) && (correctable_until === null || server.now() < correctable_until);

export {
  gamesOf,
  liveTables,
  rowOf,
  isOut,
  canBeCorrected
};

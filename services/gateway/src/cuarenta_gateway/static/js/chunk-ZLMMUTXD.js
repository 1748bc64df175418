import {
  optional
} from "./chunk-FQQ7K3CC.js";
import {
  inPairs
} from "./chunk-OURGPZED.js";
import {
  api,
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  preference,
  t
} from "./chunk-U5YY6NGM.js";

// web/js/players.js
var NOBODY = { username: null, rival: null, kind: null };
var LEAST_PARTNER_LEVEL = 7;
var knownRivals;
async function roster() {
  knownRivals ??= (await api("GET", "/v1/rivals")).rivals;
  return knownRivals ?? [];
}
function threeRivals(level, rivals) {
  const first = Math.min(level, rivals.length - 2);
  const levels = [first, Math.max(first + 2, LEAST_PARTNER_LEVEL), first + 1];
  return levels.map((each) => rivals[each - 1].id);
}
function sitter(player, rivals, isReader = false) {
  const found = rivals.find(({ id }) => id === player.rival);
  if (found) {
    const greeting = found.line[preference("language")];
    return { name: found.name, picture: `rivals/${found.id}`, greeting, isRival: true };
  }
  if (player.kind === "account" && !player.username)
    return { name: t("deleted"), picture: "friend", deleted: true };
  return {
    name: player.username ?? t(isReader ? "you" : "guest"),
    picture: isReader ? "player" : "friend",
    isReader
  };
}
var asPlayer = (rival) => ({ username: null, kind: "rival", rival });
function sittersOf(players, rivals, own) {
  const sitters = players.map(
    (player, seat) => withOwnFace(sitter(player ?? NOBODY, rivals, seat === own), seat)
  );
  if (!inPairs(players))
    return sitters[0].name === sitters[1].name ? sitters.map(numbered) : sitters;
  return sitters.map((who, seat) => {
    const { rival, username: username2 } = players[seat] ?? NOBODY;
    const name = who.isRival ? who.name.replace(/ \S+$/, "") : who.name;
    const isAmbiguous = rival ? players.some((other, at) => at < seat && other?.rival === rival) : !username2 && seat !== own;
    return isAmbiguous ? numbered({ ...who, name }, seat) : { ...who, name };
  });
}
var withOwnFace = (who, seat) => who.picture === "friend" && seat ? { ...who, picture: `friend-${seat + 1}` } : who;
var numbered = (who, seat) => ({ ...who, name: `${who.name} ${seat + 1}` });
var firstAtSeat = (player) => player.took_over_from ? { ...player.took_over_from, rival: null } : player;
function opponentIn({ opponent, opponent_kind = null, rival }, rivals) {
  return sitter({ username: opponent, kind: opponent_kind, rival }, rivals);
}
async function tallies() {
  if (!username()) return /* @__PURE__ */ new Map();
  const { answer, failed } = await optional("/v1/me/rivals");
  const met = answer?.rivals ?? [];
  return failed ? null : new Map(met.map((tally) => [tally.id, tally]));
}
function tallyText(tally) {
  return t("rivals.record", tally) + (tally.abandoned ? ` · ${t("rivals.abandoned", tally)}` : "");
}
function portrait({ picture }) {
  const src = `/static/art/${picture}.svg`;
  return h("img", { class: "portrait", src, alt: "", width: 120, height: 120 });
}

export {
  NOBODY,
  roster,
  threeRivals,
  asPlayer,
  sittersOf,
  numbered,
  firstAtSeat,
  opponentIn,
  tallies,
  tallyText,
  portrait
};

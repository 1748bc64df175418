import {
  isOut,
  liveTables,
  rowOf
} from "./chunk-OOBJ6O6M.js";
import {
  canKeepScreenOn
} from "./chunk-XJA7BLG5.js";
import {
  agrees,
  button,
  link,
  signInLink
} from "./chunk-KP67M3JX.js";
import {
  username
} from "./chunk-745DHH25.js";
import {
  h
} from "./chunk-ZA4XNTCA.js";
import {
  explain,
  listOf,
  t
} from "./chunk-U5YY6NGM.js";
import {
  ApiError,
  pathOf
} from "./chunk-WNJYZBOR.js";

// web/js/tournament/names.js
var LAST_ROUNDS = (
  /** @type {const} */
  ["final", "semifinal", "quarters", "sixteen"]
);
var titleOf = ({ name }) => name ?? t("tournament.unnamed");
var together = (players) => listOf(players.map((name) => name ?? t("deleted")));
var roundCalled = ({ format }, n) => t(`round.called.${format}`, { n });
function roundName({ format, rounds }, round) {
  if (format === "swiss") return t("round.swiss", { n: round, of: rounds });
  const name = LAST_ROUNDS[(rounds ?? 0) - round];
  return name ? t(`round.${name}`) : t("round.knockout", { n: round });
}

// web/js/tournament/form.js
function textForm(label, action, send, choices = []) {
  const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const fault = h("p", { class: "fault", role: "alert" });
  const submit = h("button", "button primary", action);
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    fault.textContent = "";
    try {
      await send(input.value.trim());
    } catch (error) {
      fault.textContent = explain(error);
      input.focus();
    }
    submit.ariaBusy = null;
  }
  const field = h("label", "field", h("span", {}, label), input);
  return h("form", { class: "stack", method: "post", onsubmit }, field, fault, choices, submit);
}

// web/js/tournament/entering.js
function ownPart(tournament) {
  const { status, seats, standings, proposals, takes_entries } = tournament;
  const me = username();
  const offer = tournament.substitutions.find((each) => me && each.in === me);
  const lapsed = tournament.lapsed_proposals.find(({ player }) => me && player === me);
  const row = me ? standings.find(({ players }) => players.includes(me)) : void 0;
  const table = row && liveTables(tournament).find(({ players }) => players.includes(me));
  return {
    status,
    inPairs: seats > 2,
    entry: row?.players,
    takesEntries: takes_entries,
    isOut: !!row && isOut(tournament, row),
    wasRemoved: tournament.removed.some(({ players }) => !!me && players.includes(me)),
    offer: offer && {
      out: together([offer.out]),
      name: together(
        rowOf(tournament, offer.entry)?.players.filter((each) => each !== offer.out) ?? []
      )
    },
    lapsed: lapsed && t(`lapsed.${lapsed.reason}`, { name: together([lapsed.partner]) }),
    match: table?.match,
    awaited: proposals.find(({ player }) => me && player === me)?.partner,
    askedBy: proposals.flatMap(({ player, partner }) => me && partner === me && player || [])
  };
}
function enteringPanel(own, change) {
  const { status, entry, match } = own;
  if (status === "finished" || status === "cancelled") return [];
  if (own.wasRemoved) return [h("p", {}, t("enter.removed"))];
  if (own.offer)
    return [
      h("p", {}, t("substitute.offer", own.offer)),
      button(t("enter.accept", own.offer), () => change("POST", "entries"), "primary big"),
      button(t("substitute.decline"), () => change("DELETE", "entries"))
    ];
  if (!entry) return outsiderPanel(own, change);
  if (own.isOut) return [h("p", {}, t("enter.out"))];
  const withdraw = async () => {
    const cost = status === "open" ? "withdraw.open" : "withdraw.running";
    const text = `${t(cost)} ${own.inPairs ? t("withdraw.pair") : ""}`;
    if (await agrees(t("withdraw.title"), text, t("withdraw.confirm")))
      await change("DELETE", "entries");
  };
  return [
    h(
      "p",
      "entered",
      t(status === "open" ? "enter.done" : "enter.playing", { name: together(entry) })
    ),
    match ? link(`/mesa/${match}`, t("enter.to_table"), "primary big") : h("p", "hint", t("enter.wait")),
    !canKeepScreenOn() && h("p", "hint", t("enter.unlock")),
    button(t("withdraw.title"), withdraw)
  ];
}
function outsiderPanel(own, change) {
  const lapsed = own.lapsed && h("p", "fault", own.lapsed);
  if (!own.takesEntries) return [lapsed];
  return [
    lapsed,
    own.status === "running" && h("p", "late", t("enter.late")),
    ...username() ? waysIn(own, change) : accountNeeded(t("enter.account"))
  ];
}
function waysIn({ inPairs, awaited, askedBy }, change) {
  if (!inPairs) return [button(t("enter.alone"), () => change("POST", "entries"), "primary big")];
  const enterWith = async (partner) => {
    if (!partner) throw new ApiError({ code: "invalid_request", field: "partner" });
    await change("POST", "entries", { partner });
  };
  const offers = askedBy.map(
    (name) => button(t("enter.accept", { name }), () => enterWith(name), "primary")
  );
  if (awaited === void 0)
    return [
      ...offers,
      textForm(t("enter.partner"), t("enter.pair"), enterWith),
      h("p", "hint", t("enter.both"))
    ];
  return [
    ...offers,
    h("p", {}, t("enter.awaiting", { name: together([awaited]) })),
    button(t("enter.take_back"), () => change("DELETE", "entries"))
  ];
}
function accountNeeded(text) {
  const signUp = link(`/registro?luego=${encodeURIComponent(pathOf())}`, t("account.sign_up"));
  return [h("p", {}, text), h("div", "actions", signInLink(), signUp)];
}

export {
  textForm,
  titleOf,
  together,
  roundCalled,
  roundName,
  ownPart,
  enteringPanel,
  accountNeeded
};

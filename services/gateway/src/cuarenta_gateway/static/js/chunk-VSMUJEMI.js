import {
  takeSeat
} from "./chunk-YCRKEJNZ.js";
import {
  setAlert
} from "./chunk-4QJKNHC3.js";
import {
  button
} from "./chunk-KP67M3JX.js";
import {
  api,
  isSignedOut,
  refused
} from "./chunk-745DHH25.js";
import {
  every,
  h
} from "./chunk-ZA4XNTCA.js";
import {
  t
} from "./chunk-U5YY6NGM.js";

// web/js/match/rematch.js
var ASK_EVERY_MS = 2500;
var takeRematch = (id) => takeSeat((patience) => api("POST", `/v1/matches/${id}/rematch`, void 0, void 0, patience));
async function stateOf(id) {
  try {
    const { offer, status, begun, left_out } = await api("GET", `/v1/matches/${id}/rematch`);
    if (left_out) return status ? "left_out" : "closed";
    if (status === "cutting" || status === "playing") return "live";
    return offer ?? (begun ? "closed" : "none");
  } catch (error) {
    return isSignedOut(error) || refused(error, "not_found", "no_rematch") ? "closed" : null;
  }
}
function followRematch(id, signal, onChange) {
  let known = "none";
  let asking = false;
  async function ask() {
    if (asking || known === "closed" || document.hidden) return;
    asking = true;
    const state = await stateOf(id);
    asking = false;
    if (!state || state === known || signal.aborted) return;
    known = state;
    onChange(state);
  }
  every(ASK_EVERY_MS, signal, ask);
  ask();
}
var friendsAmong = (sitters) => sitters.filter(({ isReader, isRival }) => !isReader && !isRival);
var offerText = (friends) => friends.length === 1 ? t("rematch.offered", friends[0]) : t("rematch.offered.table");
function rematchButton(id, sitters, signal) {
  const friends = friendsAmong(sitters);
  if (friends.some(({ deleted }) => deleted)) return [];
  const news = h("p", { class: "offered", role: "status" });
  const take = button(t("rematch.none"), () => takeRematch(id), "primary big");
  if (!friends.length) return [take];
  followRematch(id, signal, (state) => {
    news.textContent = state === "theirs" ? offerText(friends) : "";
    if (state === "left_out") news.textContent = t("rematch.left_out");
    take.hidden = state === "closed" || state === "left_out";
    if (state !== "closed" && state !== "left_out") take.textContent = t(`rematch.${state}`);
  });
  return [news, take];
}
function alertToRematch(id, sitters, signal) {
  const friends = friendsAmong(sitters);
  if (!friends.length || friends.some(({ deleted }) => deleted)) return;
  const text = offerText(friends);
  const control = button(t("rematch.theirs"), () => takeRematch(id));
  followRematch(
    id,
    signal,
    (state) => setAlert("rematch", state === "theirs" ? { text, flag: text, control } : null)
  );
  signal.addEventListener("abort", () => setAlert("rematch", null));
}

export {
  takeRematch,
  stateOf,
  followRematch,
  friendsAmong,
  offerText,
  rematchButton,
  alertToRematch
};

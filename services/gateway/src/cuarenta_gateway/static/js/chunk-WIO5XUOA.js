import {
  api
} from "./chunk-745DHH25.js";

// web/js/match/points.js
var FIRST_PAUSE_MS = 500;
var LONGEST_PAUSE_MS = 15e3;
var results = /* @__PURE__ */ new Map();
async function resultOf({ id, season_points }, limit, signal) {
  if (await limit === null) return { points: season_points ?? 0, counted: true };
  const result = results.get(id) ?? await askUntil(() => api("GET", `/v1/matches/${id}/result`), signal);
  if (result) results.set(id, result);
  return result;
}
async function askUntil(ask, signal) {
  for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause *= 1.5) {
    const answer = await ask().catch(() => null);
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, LONGEST_PAUSE_MS)));
  }
  return null;
}

export {
  resultOf,
  askUntil
};

// The texts of a profile's latest matches, which are fetched with them.

import { addTexts } from "../i18n.js";

export const es = {
  "profile.results": "Últimos resultados",
  "profile.results.none": "Aún no ha terminado ninguna partida.",
  "profile.results.others": "entre personas o en parejas",
  "profile.recent": "Partidas públicas",
  "profile.recent.none": "Aún no tiene partidas públicas.",
  "profile.recent.note":
    "Son públicas las que dan puntaje y las de torneos públicos. Las demás solo se ven con su enlace. Si se corrige un resultado de torneo, aquí queda el original.",
  "profile.result.won": "Ganó",
  "profile.result.lost": "Perdió",
  "profile.result.abandoned": "Abandonó",
  "profile.result.none": "No cuenta",
};

/** @type {typeof es} */
export const en = {
  "profile.results": "Latest results",
  "profile.results.none": "No finished matches yet.",
  "profile.results.others": "among people or in pairs",
  "profile.recent": "Public matches",
  "profile.recent.none": "No public matches yet.",
  "profile.recent.note":
    "Rated matches and those of listed tournaments are public. Any other is seen only by its link. If a tournament's result is corrected, the original stays here.",
  "profile.result.won": "Won",
  "profile.result.lost": "Lost",
  "profile.result.abandoned": "Abandoned",
  "profile.result.none": "Doesn't count",
};

addTexts({ es, en });

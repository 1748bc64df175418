// The texts of a profile's latest matches, which are fetched with them.

import { addTexts } from "../i18n.js";

export const es = {
  "profile.recent": "Últimas partidas",
  "profile.recent.none": "Aún no tiene partidas públicas.",
  "profile.recent.note": "Solo salen las que dan puntaje y las de torneos públicos.",
  "profile.result.won": "Ganó",
  "profile.result.lost": "Perdió",
  "profile.result.abandoned": "Abandonó",
  "profile.result.none": "No cuenta",
};

/** @type {typeof es} */
export const en = {
  "profile.recent": "Latest matches",
  "profile.recent.none": "No public matches yet.",
  "profile.recent.note": "Only rated matches and those of listed tournaments are shown.",
  "profile.result.won": "Won",
  "profile.result.lost": "Lost",
  "profile.result.abandoned": "Abandoned",
  "profile.result.none": "Doesn't count",
};

addTexts({ es, en });

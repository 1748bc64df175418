// The texts of playing strangers and of watching, which are fetched with those screens.

import { addTexts } from "../i18n.js";

export const es = {
  "game.pairs": "Dos contra dos, con reglas tradicionales.",
  "game.single": "Uno contra uno, con reglas tradicionales.",
  "game.season": "Uno contra uno, con las reglas de la temporada.",
  "anyone.lead":
    "Te sentamos con quien espere el mismo juego. Mueve tu puntaje, pero no suma en la tabla de la temporada.",
  "anyone.search": "Buscar mesa",
  "anyone.search.again": "Buscar otra vez",
  "anyone.guest_note":
    "Puedes jugar como invitado, pero el puntaje se mueve solo cuando todos tienen cuenta.",
  "anyone.stay": "Quédate en esta pantalla: apenas se llene la mesa, se reparte.",
  "anyone.cancel": "Dejar de buscar",
  "anyone.lapsed": "La búsqueda se interrumpió, o alguien se fue antes de repartir.",
  "anyone.no_show": "Alguien no llegó a la mesa, así que no se repartió. No cuenta para nadie.",
  "anyone.no_show.searching": "Alguien no llegó a la mesa. Seguimos buscando.",
  "anyone.dealt_elsewhere": "Ya empezó tu otra partida, así que dejaste este puesto.",
  "anyone.found": "Justo se llenó tu mesa.",
  "anyone.alone": "Aún no hay mesa",
  "anyone.offer":
    "Sigue esperando, o juega con {name}: no es una persona, sino la computadora, y no mueve tu puntaje.",
  "anyone.offer.pairs":
    "Sigue esperando, o juega con tres rivales de la computadora. No mueven tu puntaje.",
  "anyone.accept": "Jugar contra la computadora",
  "anyone.accept.pairs": "Jugar con la computadora",
  "arrival.title": "Ya estás en tu mesa",
  "arrival.awaited": "Esperando a {names}. Apenas estén todos, se reparte.",
  "arrival.time": "Quedan {time} para llegar. El lado que no llega pierde.",
  "watch.title": "En vivo",
  "watch.waiting": "La mesa todavía se está llenando. La verás aquí apenas se reparta.",
  "watch.sign_in": "¿Juegas aquí? Entra",
  "watch.to_replay": "Enseguida viene la repetición.",
  "watch.not_kept": "Una partida de invitados no se guarda, así que no hay repetición.",
};

/** @type {typeof es} */
export const en = {
  "game.pairs": "Two against two, by the traditional rules.",
  "game.single": "One against one, by the traditional rules.",
  "game.season": "One against one, by the season's rules.",
  "anyone.lead":
    "We seat you with whoever is waiting for the same game. It moves your rating, but doesn't count for the season.",
  "anyone.search": "Find a table",
  "anyone.search.again": "Search again",
  "anyone.guest_note":
    "You can play as a guest, but ratings move only when everybody has an account.",
  "anyone.stay": "Stay on this screen: the cards are dealt as soon as the table is full.",
  "anyone.cancel": "Stop searching",
  "anyone.lapsed": "The search was interrupted, or somebody left before the deal.",
  "anyone.no_show": "Somebody didn't turn up, so no cards were dealt. It counts for nobody.",
  "anyone.no_show.searching": "Somebody didn't turn up. The search goes on.",
  "anyone.dealt_elsewhere": "Your other match has begun, so you gave up this seat.",
  "anyone.found": "Your table has just filled.",
  "anyone.alone": "No table yet",
  "anyone.offer":
    "Keep waiting, or play {name}: not a person but the computer, which doesn't move your rating.",
  "anyone.offer.pairs":
    "Keep waiting, or play with three computer rivals. They don't move your rating.",
  "anyone.accept": "Play the computer",
  "anyone.accept.pairs": "Play with the computer",
  "arrival.title": "You are at your table",
  "arrival.awaited": "Waiting for {names}. The cards are dealt as soon as all are here.",
  "arrival.time": "{time} left to turn up. A side that doesn't, loses.",
  "watch.title": "Live",
  "watch.waiting":
    "The table is still filling. You will see it here as soon as the cards are dealt.",
  "watch.sign_in": "Playing here? Sign in",
  "watch.to_replay": "The replay is coming up.",
  "watch.not_kept": "A match among guests is not kept, so there is no replay.",
};

addTexts({ es, en });

// Cuarenta in a terminal, on the JavaScript package: node terminal.mjs [URL or INVITE LINK] [LEVEL]

import { createInterface } from "node:readline";
import { ApiError, Connection } from "cuarenta-client";

/** @import { Event, Play, View } from "cuarenta-client" */

const SUITS = new Map(Object.entries({ C: "♣", D: "♦", H: "♥", S: "♠" }));
const AWARDS = {
  caida: "Caída",
  caida_de_ronda: "Caída de ronda",
  limpia: "Limpia",
  ronda: "Ronda",
  mesa: "Mesa",
  carton: "Cartón",
  dos_por_dar: "Dos por dar",
};

const [address = "http://127.0.0.1:8040", level = "1"] = process.argv.slice(2);
const [site, invite] = address.split("/invitacion/");
const server = new Connection(site);
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @param {string[]} some */
const cards = (some) => some.map((card) => card[0] + SUITS.get(card[1])).join(" ") || "nada";
/** @param {Play} play */
const worded = ({ card, take }) => cards([card]) + (take.length ? `, con ${cards(take)}` : "");
/** @param {View} view */
const score = ({ scores, seat }) => `tú ${scores[seat % 2]}, rival ${scores[1 - (seat % 2)]}`;
/** Partners sit opposite, and share a score. @param {number} seat @param {number} me */
const nameOf = (seat, me) => (seat % 2 === me % 2 ? "Tu pareja" : "El rival");

/** Any other type of event, such as one that a newer server sends, is passed over.
 * @param {Event} event @param {number} me */
function tell(event, me) {
  if (event.type === "card_played") {
    console.log(
      `${event.seat === me ? "Juegas" : `${nameOf(event.seat, me)} juega`} ${worded(event)}`,
    );
  } else if (event.type === "award" && event.granted) {
    const whose = event.seat === me ? "ti" : nameOf(event.seat, me).toLowerCase();
    console.log(`¡${AWARDS[event.kind]}! ${event.points} para ${whose}`);
  } else if (event.type === "player_left" && event.rival && event.seat !== me) {
    console.log(`${nameOf(event.seat, me)} se fue: ${event.rival} juega en su puesto.`);
  }
}

/** @param {View} view */
async function takeTurn(view) {
  console.log(`\nPuntos: ${score(view)}\nMesa: ${cards(view.table)}`);
  for (const [index, play] of view.legal.entries()) console.log(`  ${index + 1}. ${worded(play)}`);
  for (;;) {
    console.log(`Tu jugada (1 a ${view.legal.length}, o Ctrl-D para irte):`);
    const { value, done } = await answers.next();
    if (done) return server.abandon(view);
    const play = view.legal[Number(value) - 1];
    if (play) return server.play(view, play);
  }
}

/** @param {View} view */
function end(view) {
  const played = view.winner === view.seat % 2 ? "Ganaste" : "Perdiste";
  const cutShort = view.abandoned === null ? "Partida detenida" : "Partida abandonada";
  console.log(`\n${view.status === "finished" ? played : cutShort}: ${score(view)}`);
  process.exit();
}

/** @param {Error} error */
function fail(error) {
  const isAway = error instanceof ApiError && error.code === "offline";
  console.error(isAway ? `No hay conexión con ${site}` : error.message);
  process.exit(1);
}

async function sitDown() {
  await server.guest();
  if (invite)
    return server.join(address).catch((error) => {
      if (error.code !== "other_ruleset") throw error;
      return server.join(address, { ruleset: "quito" });
    });
  const rival = (await server.rivals()).find((each) => each.level === Number(level));
  if (!rival) throw new Error(`No hay un rival de nivel ${level}.`);
  console.log(`Contra ${rival.name}, de ${rival.town}`);
  return server.start(rival.id);
}

sitDown().then(({ id }) => {
  let lastSeq = 0;
  server.follow(id, {
    onUpdate(events, view) {
      const isOver = view.status === "finished" || view.status === "abandoned";
      if (view.seq === lastSeq && !isOver) return; // Connected again, and nothing has happened.
      lastSeq = view.seq;
      for (const event of events) tell(event, view.seat);
      if (isOver) end(view);
      else (view.legal.length ? takeTurn(view) : server.cutIfAsked(view)).catch(fail);
    },
    onLink: (online) => console.log(online ? "Volvió la conexión." : "Reconectando…"),
    onRival: (available) =>
      available || console.log("El rival no está disponible por ahora. Tu partida está a salvo."),
    onError: fail,
  });
}, fail);

// node players.js PORT MATCHES WARM_SECONDS SECONDS
// Prints "measuring" after the warm-up, and at the end each move's span in seconds, as JSON.
const { io } = require("socket.io-client");
const { game } = require("./game");

const [port, matches, warm, seconds] = process.argv.slice(2).map(Number);
const url = `http://127.0.0.1:${port}`;
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time * 1000));
let spans = [];

async function post(path, body) {
  const answer = await fetch(`${url}/games/${game.name}/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
  return answer.json();
}

// The wire protocol alone: the full client would take CPU from the server under test.
function sit(matchID, playerID, credentials) {
  const socket = io(`${url}/${game.name}`, { transports: ["websocket"], forceNew: true });
  let sentAt = null;
  return new Promise((leave) => {
    function see({ G, ctx, _stateID }) {
      if (sentAt) spans.push((performance.now() - sentAt) / 1000);
      sentAt = null;
      if (ctx.gameover) return leave(socket.close());
      if (ctx.currentPlayer !== playerID) return;
      const payload = { type: "play", args: [G.hand[0]], playerID, credentials };
      sentAt = performance.now();
      socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, matchID, playerID);
    }
    socket.on("connect", () => socket.emit("sync", matchID, playerID, credentials, 2));
    socket.on("sync", (_, { state }) => see(state));
    socket.on("update", (_, state) => see(state));
  });
}

async function table(delay) {
  await sleep(delay);
  for (;;) {
    const { matchID } = await post("create", { numPlayers: 2 });
    const seats = [];
    for (const playerID of ["0", "1"]) {
      const joined = await post(`${matchID}/join`, { playerID, playerName: playerID });
      seats.push([playerID, joined.playerCredentials]);
    }
    // The leader sits last, so that no update can pass a seat that is still syncing.
    const dealer = sit(matchID, ...seats[1]);
    await sleep(0.05);
    await Promise.all([dealer, sit(matchID, ...seats[0])]);
  }
}

async function main() {
  for (let n = 0; n < matches; n++) table((n / matches) * (warm / 2));
  await sleep(warm);
  spans = [];
  console.log("measuring");
  await sleep(seconds);
  process.stdout.write(`${JSON.stringify(spans)}\n`, () => process.exit(0));
}

main();

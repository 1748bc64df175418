// node server.js PORT, with the database's address in DATABASE_URL.
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const { game } = require("./game");

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const server = Server({ games: [game], db, origins: false });

// `run` would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]), () => console.log("ready"));

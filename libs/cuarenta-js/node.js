// The package's entry in Node.js, which has had a WebSocket of its own only since version 22.

import { WebSocket } from "ws";
import { Connection } from "./connection.js";

Connection.WebSocket ??= WebSocket;

export * from "./connection.js";

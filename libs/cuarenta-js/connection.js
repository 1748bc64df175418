// The package's entry. A server has it as one module that imports nothing: /static/js/connection.js.

export { Connection } from "./src/connection.js";
export { ApiError } from "./src/errors.js";
export { randomText } from "./src/transport.js";

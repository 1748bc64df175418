// Builds the web client into the gateway's package, where it is committed.

import { cpSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "services/gateway/src/cuarenta_gateway/static";
const AS_THEY_ARE = ["art", "css", "fonts", "docs.html", "docs.js", "index.html"];
const AT_THE_ROOT = ["manifest.webmanifest", "service-worker.js"];
const IMPORTED_BY_TESTS = [
  ...["outage", "widgets", "match/watch", "review/coach", "deal/checks", "deal/sha256"],
  ...["deal/witness", "table/calls", "table/cards", "table/position", "table/steps"],
  ...readdirSync("web/js/text").map((file) => `text/${file.replace(".js", "")}`),
];

rmSync(STATIC, { recursive: true, force: true });
for (const name of [...AS_THEY_ARE, ...AT_THE_ROOT]) {
  cpSync(`web/${name}`, `${STATIC}/${name}`, { recursive: true });
}
const common = { bundle: true, format: "esm", charset: "utf8", outdir: `${STATIC}/js` };
await build({ ...common, entryPoints: ["libs/cuarenta-js/connection.js"] });
await build({
  ...common,
  entryPoints: ["main", "match/tick-worker", ...IMPORTED_BY_TESTS].map((js) => `web/js/${js}.js`),
  splitting: true,
});

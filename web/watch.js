// Builds the web client now, and again after each save. Node's own --watch loses sight of a file
// on Linux once an editor has saved it by replacing it.

import { spawnSync } from "node:child_process";
import { watch } from "chokidar";

/** Changes that come this close together are one save. */
const SETTLE_MS = 50;
let timer;

function build() {
  const { status } = spawnSync(process.execPath, ["web/build.js"], { stdio: "inherit" });
  console.log(status === 0 ? "Built: reload the page." : "Not built: waiting for the next save.");
}

watch(["web", "libs/cuarenta-js"]).on("all", () => {
  clearTimeout(timer);
  timer = setTimeout(build, SETTLE_MS);
});

// Builds the web client into the gateway's package, where it is committed. With --check it fails
// if that folder is out of date, and writes nothing. docs/web.md describes the result.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const STATIC = "services/gateway/src/cuarenta_gateway/static";
const COPIED_FOLDERS = ["art", "fonts"];
const COPIED = ["docs.html", "docs.js", "manifest.webmanifest", "service-worker.js"];
/** In the order of the cascade. Any other sheet in web/css follows them. */
const FIRST_SHEETS = ["base", "frame", "cards", "board", "match", "home", "pairs", "screens"];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** The output folder is only a name, to which the paths in source maps are relative. */
const COMMON = {
  absWorkingDir: process.cwd(),
  outdir: "assets",
  write: false,
  bundle: true,
  format: "esm",
  charset: "utf8",
  target: ["es2023", "safari16.4", "firefox121"],
};

/** Paths from `folder`, without the hidden files that editors and systems leave. */
function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();
}

/** A plugin that provides a module which is no file. */
const generated = (name, loader, lines) => ({
  name,
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^${name}$`);
    onResolve({ filter }, ({ path }) => ({ path, namespace: "generated" }));
    onLoad({ filter }, () => ({ contents: lines.join("\n"), loader, resolveDir: "." }));
  },
});

function styles() {
  const all = new Set([...FIRST_SHEETS.map((name) => `${name}.css`), ...filesIn("web/css")]);
  const imports = [...all].map((sheet) => `@import "./web/css/${sheet}";`);
  return generated("styles", "css", imports);
}

/** Left to itself, esbuild makes a file of each `import()` and of each module that some of them
 * share: some 80 in all. These plugins gather them in one, which js/screens-file.js fetches. */
async function screens() {
  const { metafile } = await build({ ...COMMON, entryPoints: ["web/js/main.js"], metafile: true });
  const lazyImportsOf = (file) =>
    metafile.inputs[file]?.imports.filter(({ kind }) => kind === "dynamic-import") ?? [];
  const all = Object.keys(metafile.inputs).flatMap(lazyImportsOf);
  const modules = [...new Set(all.map(({ path }) => path))].sort();

  function redirect({ path }) {
    const imports = lazyImportsOf(relative(".", path).replaceAll("\\", "/"));
    const contents = readFileSync(path, "utf8").replace(
      /\bimport\(\s*"(.*?)"\s*\)/g,
      (call, name) => {
        const target = imports.find(({ original }) => original === name);
        return target ? `fromScreensFile("${target.path}")` : call;
      },
    );
    return { contents };
  }

  return [
    { name: "redirect", setup: ({ onLoad }) => onLoad({ filter: /\.js$/ }, redirect) },
    generated("screens", "js", [
      ...modules.map((path, n) => `import * as module${n} from "./${path}";`),
      `export default { ${modules.map((path, n) => `"${path}": module${n}`)} };`,
    ]),
  ];
}

/** The files that have their hash in their name, by path. */
async function assets() {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ["web/js/main.js", "screens", "styles"],
    plugins: [...(await screens()), styles()],
    inject: ["web/js/screens-file.js"],
    loader: { ".svg": "dataurl", ".woff2": "file" },
    entryNames: "[name]-[hash]",
    chunkNames: "shared-[hash]",
    splitting: true,
    minify: true,
    sourcemap: true,
  });
  return outputFiles.map(({ path, contents }) => [
    relative(".", path).replaceAll("\\", "/"),
    contents,
  ]);
}

/** A script that imports nothing. */
async function standalone(entry, options) {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [entry], ...options });
  return outputFiles[0].text;
}

/** index.html, with the guard's code, and `main-HASH.js` and the like changed to real names. */
async function page(names) {
  const guard = await standalone("web/js/guard.js", { minify: true, format: "iife" });
  function hashed(placeholder) {
    const [start, end] = placeholder.split("HASH");
    const found = names.filter((name) => name.startsWith(start) && name.endsWith(end));
    if (found.length !== 1) throw new Error(`${found.length} built files match ${placeholder}`);
    return found[0];
  }
  // The gateway fills the page in as a Python template, where a dollar sign is written twice.
  const script = `<script>${guard.trim().split("$").join("$$")}</script>`;
  return readFileSync("web/index.html", "utf8")
    .replace(/assets\/\w+-HASH\.\w+/g, hashed)
    .replace("<!-- js/guard.js -->", () => script);
}

/** Every file's content, by its path under /static. */
async function everything() {
  const inFolders = COPIED_FOLDERS.flatMap((to) => filesIn(`web/${to}`).map((at) => `${to}/${at}`));
  const hashed = await assets();
  return new Map([
    ...[...COPIED, ...inFolders].map((name) => [name, readFileSync(`web/${name}`)]),
    ["js/connection.js", await standalone("libs/cuarenta-js/connection.js")],
    ["js/match/tick-worker.js", await standalone("web/js/match/tick-worker.js")],
    ["js/unbundled.js", await standalone("web/js/unbundled.js")],
    ...hashed,
    // Last, as a running gateway takes a newly written page as the sign of a new build.
    ["index.html", await page(hashed.map(([name]) => name))],
  ]);
}

const files = await everything();
const present = existsSync(STATIC) ? filesIn(STATIC) : [];
const spare = present.filter((name) => !files.has(name));

if (process.argv.includes("--check")) {
  const isStale = (name) =>
    !present.includes(name) ||
    !readFileSync(join(STATIC, name)).equals(Buffer.from(files.get(name)));
  const stale = [...[...files.keys()].filter(isStale), ...spare];
  if (stale.length) {
    console.error(`${STATIC} is out of date: run make web. These differ: ${stale.join(", ")}`);
    process.exitCode = 1;
  }
} else {
  for (const [name, content] of files) {
    mkdirSync(dirname(join(STATIC, name)), { recursive: true });
    writeFileSync(join(STATIC, name), content);
  }
  for (const name of spare) rmSync(join(STATIC, name));
}

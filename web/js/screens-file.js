// The build gathers every module that is imported with `import()` in one file, and changes each
// such import to a call of `fromScreensFile`.

/** @type {Promise<{default: Record<string, unknown>}> | undefined} */
let loading;
let failures = 0;

/** The server answers, but has no such file: it has been upgraded since this page was opened. */
export class Outdated extends Error {}

/** @param {string} path A module's, from the root of the repository. */
export async function fromScreensFile(path) {
  return (await loadScreensFile()).default[path];
}

export function loadScreensFile() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load() {
  const { href } = /** @type {HTMLLinkElement} */ (document.getElementById("screens-file"));
  try {
    return await importAfresh(href);
  } catch (error) {
    // A failed import doesn't say why, and a request for the same file does.
    const { ok, status } = await fetch(href);
    if (status === 404) throw new Outdated();
    if (!ok) throw error;
    return importAfresh(href);
  }
}

/** A browser remembers an address that failed, but takes one with another fragment for new.
 * @param {string} href */
function importAfresh(href) {
  return import(failures ? `${href}#${failures}` : href).catch((error) => {
    failures++;
    throw error;
  });
}

// Finding an invite in what a player has pasted. An installed app has no address bar to take it.

/** Sixteen hex digits, which a chat or a hand may have broken up. */
const CODE = String.raw`(?<![\p{L}\d])[\da-f](?:[\s\p{P}]{0,3}[\da-f]){15}(?![\p{L}\d])`;
const LINK = new RegExp(String.raw`/(?:invitacion|v1/invites)/\s*(${CODE})`, "gu");
/** A link's host and path prefix, at the end of the text that comes before its `/invitacion/`. */
const SITE = /(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?(?:\/[\w.~-]+)*$/;
const LONGEST_SITE = 300;
export const LONGEST_PASTE = 5000;

/** @param {string} address */
const bare = (address) => address.toLowerCase().replace(/^(https?:\/\/)?(www\.)?/, "");

/** @param {string} pasted @param {string[]} ownSites The addresses that this server goes by.
 * @returns {{code: string, isElsewhere: boolean} | null} */
export function inviteIn(pasted, ownSites) {
  const text = pasted
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    // Some chats wrap a link in one of their own.
    .replaceAll("%3a", ":")
    .replaceAll("%2f", "/");
  const links = [...text.matchAll(LINK)].map(({ 1: code, index }) => {
    const site = text.slice(0, index).slice(-LONGEST_SITE).match(SITE)?.[0];
    return { code, isElsewhere: !!site && !ownSites.map(bare).includes(bare(site)) };
  });
  // Digits in any other link are no code.
  const code = text.replace(/https?:\/\/\S*/g, " ").match(new RegExp(CODE, "u"))?.[0];
  const found =
    links.find(({ isElsewhere }) => !isElsewhere) ??
    links[0] ??
    (code && { code, isElsewhere: false });
  return found ? { ...found, code: found.code.replace(/[^\da-f]/g, "") } : null;
}

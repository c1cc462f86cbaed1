// The secret by which the host knows this page. The page makes it up when it joins.
//
// It is kept twice. Storage belongs to one scheme and port. A cookie is shared by all of a host's
// ports and by https, but some browsers drop those of a bare address. The host reads no cookie.

import { keep, recall } from "../store.js";

/** Tokens of a few nights are kept, since a host may resume an earlier one. */
const KEPT = 4;
const COOKIE_SECONDS = 7 * 24 * 60 * 60;

/** The token that requests carry. */
export let token = "";

/**
 * The tokens that may have a seat here, the likeliest first.
 * @param {string | null} handed One that came in the address.
 * @returns {string[]}
 */
export function knownTokens(handed = null) {
  const inCookie = /(?:^|; )pokar=([\w.]*)/.exec(document.cookie)?.[1]?.split(".") ?? [];
  const all = [handed ?? "", ...inCookie, ...recall("tokens", /** @type {string[]} */ ([]))];
  return [...new Set(all)].filter((known) => /^[0-9a-f]{32}$/.test(known));
}

/** @returns {string} */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} chosen @returns {void} */
export function useToken(chosen) {
  token = chosen;
  const kept = knownTokens(chosen).slice(0, KEPT);
  keep("tokens", kept);
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store
  document.cookie = `pokar=${kept.join(".")}; path=/; max-age=${COOKIE_SECONDS}; samesite=strict`;
}

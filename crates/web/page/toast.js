// A line that shows for a few seconds, and that a screen reader says at once.

import { byId, show } from "./dom.js";

const element = byId("toast");
let timer = 0;

/** @param {string} words @returns {void} */
export function toast(words) {
  // Nothing outside an open dialog can be drawn over it.
  ([...document.querySelectorAll("dialog")].at(-1) ?? document.body).append(element);
  show(element, words);
  clearTimeout(timer);
  timer = setTimeout(() => show(element, null), 2500 + 40 * words.length);
}

/** @param {unknown} error @returns {string} */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

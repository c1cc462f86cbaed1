// What the page knows, and who draws it.

/** @import { Screen } from "./types.js" */

export const state = {
  /** The host's latest word, while this page is at the table. @type {Screen | null} */
  screen: null,
  /** Why the screen may be out of date. @type {string | null} */
  trouble: null,
  /** A command of this page has not been answered. */
  isSending: false,
};

/** @type {((screen: Screen, before: Screen | null) => void)[]} */
const watchers = [];
/** @type {Screen | null} */
let drawn = null;

/**
 * Has `watcher` called after each change, with the screen and the one that it last saw.
 * @param {(screen: Screen, before: Screen | null) => void} watcher
 * @returns {void}
 */
export function watch(watcher) {
  watchers.push(watcher);
}

/** Says that something to be drawn has changed, here or in any module. @returns {void} */
export function changed() {
  const [screen, before] = [state.screen, drawn];
  drawn = screen;
  if (screen) for (const watcher of watchers) watcher(screen, before);
}

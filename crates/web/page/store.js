// What the page remembers through a reload. A browser may refuse to keep it, and the page still plays.

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`pokar.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value @returns {void} */
export function keep(name, value) {
  try {
    localStorage.setItem(`pokar.${name}`, JSON.stringify(value));
  } catch {
    // It then lasts as long as the tab.
  }
}

/** The player's own switches. */
export const options = {
  sounds: true,
  buzz: true,
  chips: true,
  gestures: true,
  knocks: true,
  pushes: true,
  riffles: true,
  ...recall("options", {}),
};

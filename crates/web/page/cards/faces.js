// Drawing cards. A card is two letters, as in "Td", and an empty string is one that lies face down.

/** @import { Cards, Part } from "../types.js" */
import { h } from "../dom.js";

/** @type {Record<string, string>} */
export const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
/** Each suit's name and sign. The selector after a sign keeps a phone from drawing it as an emoji. */
export const SUITS = new Map([
  ["c", { name: "clubs", sign: "♣\ufe0e" }],
  ["d", { name: "diamonds", sign: "♦\ufe0e" }],
  ["h", { name: "hearts", sign: "♥\ufe0e" }],
  ["s", { name: "spades", sign: "♠\ufe0e" }],
]);

/** @param {Cards} cards @returns {string[]} */
export function split(cards) {
  return cards.match(/../g) ?? [];
}

/** A rank as it is printed. @param {string} rank @returns {string} */
export function printed(rank) {
  return rank === "T" ? "10" : rank;
}

/** @param {string} card @returns {string} */
export function spoken([rank = "", suit = ""]) {
  return rank ? `${RANKS[rank] ?? rank} of ${SUITS.get(suit)?.name}` : "a card face down";
}

/** A card, or a rank that waits for its suit. @param {string} card @param {boolean} isIdle @returns {Part} */
export function cardFace([rank = "", suit = ""], isIdle = false) {
  const look = rank ? `suit-${suit}${isIdle ? " idle" : ""}` : "down";
  return h("span.card", { class: look, "aria-hidden": "true" }, h("b", {}, printed(rank)), SUITS.get(suit)?.sign);
}

/**
 * @param {string[]} faces
 * @param {boolean} isDown Only their backs show.
 * @param {string[]} idle Those that play no part in the hand, which are dimmed.
 * @returns {Part}
 */
export function cardFaces(faces, isDown = false, idle = []) {
  const cards = isDown ? faces.map(() => "") : faces;
  const drawn = cards.map((card) => cardFace(card, idle.includes(card)));
  return h("span.cards", { role: "img", "aria-label": cards.map(spoken).join(", ") }, drawn);
}

// The cards of this page's players. They stay on the phone until their player shows them.

/** @import { Screen, Table } from "../types.js" */
import { keep, recall } from "../store.js";

/** The cards of one hand, by player. */
let noted = recall("holes", { deal: "", cards: /** @type {Record<number, string[]>} */ ({}) });

/** @param {Screen} screen @returns {Record<number, string[]>} */
function current({ cards }) {
  return noted.deal === JSON.stringify(cards.deal) ? noted.cards : {};
}

/** @param {Screen} screen @param {number | null} player @returns {string[]} */
export function holeOf(screen, player) {
  return player === null ? [] : (current(screen)[player] ?? []);
}

/** The cards of every player but one. @param {Screen} screen @param {number | null} player @returns {string[]} */
export function otherHoles(screen, player) {
  return Object.entries(current(screen)).flatMap(([id, cards]) => (Number(id) === player ? [] : cards));
}

/** @param {Screen} screen @param {number} player @param {string[]} cards @returns {void} */
export function noteHole(screen, player, cards) {
  noted = { deal: JSON.stringify(screen.cards.deal), cards: { ...current(screen), [player]: cards } };
  keep("holes", noted);
}

/** The table, with a player's cards face down if the phone is theirs alone. @param {Screen} screen @returns {Table} */
export function withOwnCards(screen) {
  const seats = screen.table.seats.map((seat, index) => {
    const isOpen = !screen.cards.isShared && seat.cards.length === 0 && seat.status !== "Folded";
    const own = isOpen ? holeOf(screen, screen.players[index]?.id ?? null) : [];
    const cards = own.map(([rank = "", suit = ""]) => ({ rank, suit }));
    return own.length > 0 ? { ...seat, cards, face_down: true } : seat;
  });
  return { ...screen.table, seats };
}

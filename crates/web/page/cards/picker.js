// Entering cards with two taps each: a rank, then a suit. The same letters work on a keyboard.

/** @import { Content } from "../types.js" */
import { button } from "../button.js";
import { h } from "../dom.js";
import { changed } from "../state.js";
import { cardFace, printed, RANKS, SUITS, spoken } from "./faces.js";

/**
 * @typedef {object} Picking
 * @property {string[]} cards Those picked so far.
 * @property {number} count How many there are in all.
 * @property {string[]} taken Those that are elsewhere.
 * @property {boolean} isSecret Others can see the screen, so the cards lie face down.
 * @property {(cards: string[]) => void} set
 */

export class Picker {
  /** The first tap of a card. */
  rank = "";

  /** @param {Picking} picking @returns {Content} */
  draw({ cards, count, taken, isSecret, set }) {
    const isFree = (/** @type {string} */ card) => cards.length < count && ![...taken, ...cards].includes(card);
    const pick = (/** @type {string} */ rank, /** @type {string[]} */ next) => () => {
      this.rank = rank;
      if (next !== cards) set(next);
      changed();
    };
    const slots = Array.from({ length: Math.max(count, cards.length) }, (_, index) => {
      const card = cards[index];
      if (!card) {
        const isNext = index === cards.length;
        return h("span.slot", { class: isNext && "next" }, isNext && !isSecret && this.rank && cardFace(this.rank));
      }
      const label = isSecret ? `Take back card ${index + 1}` : `Take back the ${spoken(card)}`;
      const rest = cards.filter((other) => other !== card);
      const props = { type: "button", onclick: pick("", rest) };
      return h("button.slot", props, h("span.unseen", {}, label), cardFace(isSecret ? "" : card));
    });
    const ranks = [..."AKQJT98765432"].map((rank) =>
      button({
        label: printed(rank),
        spoken: RANKS[rank] ?? rank,
        keys: [rank],
        picked: this.rank === rank,
        isOff: ![...SUITS.keys()].some((suit) => isFree(rank + suit)),
        act: pick(rank, cards),
      }),
    );
    const erase = button({
      label: "Take back",
      icon: "erase",
      isBare: true,
      keys: ["backspace"],
      isOff: !this.rank && cards.length === 0,
      act: pick("", this.rank ? cards : cards.slice(0, -1)),
    });
    const suits = [...SUITS].map(([suit, { name, sign }]) =>
      button({
        label: sign,
        spoken: name,
        look: `suit suit-${suit}`,
        keys: [suit],
        isOff: !this.rank || !isFree(this.rank + suit),
        act: pick("", [...cards, this.rank + suit]),
      }),
    );
    return [h("div.slots", {}, slots), h("div.picker", {}, h("div.ranks", {}, ranks, erase), h("div.row", {}, suits))];
  }
}

// A keypad for whole chips. It leaves the table in sight, which a phone's keyboard would not.

/** @import { Part } from "../types.js" */
import { button } from "../button.js";
import { h } from "../dom.js";
import { changed } from "../state.js";

/** More than any table holds, and fewer than a number can keep exactly. */
const MOST_DIGITS = 13;

/** @param {number} amount @returns {string} */
export function written(amount) {
  return amount.toLocaleString("en-US");
}

export class Keypad {
  /** The digits so far. Until the first key there are none, and the suggestion stands. @type {string | null} */
  typed = null;

  /** @param {number} suggestion */
  constructor(suggestion) {
    this.suggestion = suggestion;
  }

  /** @returns {number} */
  value() {
    return this.typed === null ? this.suggestion : Number(this.typed);
  }

  /** @returns {Part} */
  display() {
    return h("output", { class: this.typed === null && "suggested" }, written(this.value()));
  }

  /** @returns {Part} */
  keys() {
    const edit = (/** @type {(typed: string) => string} */ change) => () => {
      const typed = change(this.typed ?? "");
      this.typed = typed.replace(/^0+/, "").slice(0, MOST_DIGITS);
      changed();
    };
    const digits = [..."123456789", "00", "0"].map((label) =>
      button({ label, keys: label === "00" ? [] : [label], act: edit((typed) => typed + label) }),
    );
    const act = edit((typed) => typed.slice(0, -1));
    return h(
      "div.keypad",
      {},
      digits,
      button({ label: "Delete", icon: "erase", isBare: true, keys: ["backspace"], act }),
    );
  }
}

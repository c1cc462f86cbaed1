// A keypad for amounts. It leaves the table in sight, which a phone's keyboard would not.

/** @import { AmountAsk, Part, Unit, Until } from "../types.js" */
import { button, yes } from "../button.js";
import { h } from "../dom.js";
import { changed } from "../state.js";
import { openSheet } from "./sheet.js";

/** More than any table holds, and fewer than a number can keep exactly. */
const MOST_KEYS = 13;
/** The stops of a slider. */
const STOPS = 200;

/** An amount as the host writes it in `unit`. @param {number} amount @param {Unit} unit @returns {string} */
export function written(amount, { before, after, places, rate: [worth, count], is_trimmed }) {
  const digits = { minimumFractionDigits: is_trimmed ? 0 : places, maximumFractionDigits: places };
  return before + (Math.round((amount * worth) / count) / 10 ** places).toLocaleString("en-US", digits) + after;
}

class Keypad {
  /** The keys so far. Until the first there are none, and the suggestion stands. @type {string | null} */
  typed = null;

  /** @param {number} suggestion @param {Unit} unit */
  constructor(suggestion, unit) {
    this.suggestion = suggestion;
    this.unit = unit;
  }

  /** @returns {number} It is NaN if the keys make no amount. */
  value() {
    if (this.typed === null) return this.suggestion;
    const { places, rate } = this.unit;
    const [, whole, part = "", letter = ""] = /^(\d*)(?:\.(\d*))?([km])?$/.exec(this.typed) ?? [];
    const power = places + 3 * ["", "k", "m"].indexOf(letter) - part.length;
    if (whole === undefined || power < 0) return Number.NaN;
    return Math.round((Number(whole + part) * 10 ** power * rate[1]) / rate[0]);
  }

  /** @param {string} key A digit, a point, a letter for thousands or millions, or "" to take one back. @returns {void} */
  press(key) {
    const typed = key ? (this.typed ?? "") + key : (this.typed ?? "").slice(0, -1);
    this.typed = typed.replace(/^0+(?=\d)/, "").slice(0, MOST_KEYS);
    changed();
  }

  /** @returns {Part} */
  display() {
    const { typed, unit } = this;
    const grouped = typed?.replace(/^\d*/, (whole) => Number(whole).toLocaleString("en-US"));
    const figure = typed === null ? written(this.suggestion, unit) : unit.before + grouped + unit.after;
    return h("output", { class: typed === null && "suggested" }, figure);
  }

  /** Each stretch of it multiplies the amount alike. @param {[number, number]} range @param {number} step @returns {Part} */
  slider([least, most], step) {
    const span = Math.log(most / least);
    const stop = Math.round((STOPS * Math.log(Math.max(this.value() || least, least) / least)) / span);
    const oninput = (/** @type {Event} */ event) => {
      const along = /** @type {HTMLInputElement} */ (event.target).valueAsNumber / STOPS;
      const amount = Math.round((least * Math.exp(along * span)) / step) * step;
      this.suggestion = along === 0 ? least : along === 1 ? most : Math.min(Math.max(amount, least), most);
      this.typed = null;
      changed();
    };
    const spoken = { "aria-label": "Size", "aria-valuetext": written(this.value() || 0, this.unit) };
    // A slider that has been moved ignores its attribute, so typing makes a new one.
    return h("input", { key: this.typed, type: "range", max: String(STOPS), value: String(stop), oninput, ...spoken });
  }

  /** @returns {Part} */
  keys() {
    const labels = [..."123456789", this.unit.places > 0 ? "." : "00", "0"];
    const digits = labels.map((label) => button({ label, act: () => this.press(label) }));
    const erase = button({
      label: "Delete",
      icon: "erase",
      isBare: true,
      keys: ["backspace"],
      act: () => this.press(""),
    });
    return h("div.keypad", {}, digits, erase);
  }
}

/**
 * Opens the keypad.
 * @param {Pick<AmountAsk, "query" | "suggestion" | "unit" | "range" | "step">} ask
 * @param {(amount: number) => void} give
 * @param {Until} until
 * @returns {void}
 */
export function askAmount({ query, suggestion, unit, range, step }, give, until = null) {
  const keypad = new Keypad(suggestion, unit);
  const [least, most] = range ?? [0, Number.MAX_SAFE_INTEGER];
  const type = (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) => {
    // Where there are decimals a comma can stand before them, and elsewhere it parts thousands.
    const typed = key === "," && unit.places > 0 ? "." : key.toLowerCase();
    if (!ctrlKey && !metaKey && /^[\d.km]$/.test(typed)) keypad.press(typed);
  };
  // The key that opened the keypad is at the window already, so this listener does not hear it.
  addEventListener("keydown", type);
  const onClose = () => removeEventListener("keydown", type);
  openSheet(
    (_, close) => {
      const amount = keypad.value();
      const isValid = amount >= least && amount <= most;
      const agree = () => {
        close();
        give(amount);
      };
      const limits =
        range && h(isValid ? "p.hint" : "p.problem", {}, `From ${written(least, unit)} to ${written(most, unit)}`);
      const hint = Number.isNaN(amount)
        ? h("p.problem", {}, "That is not an amount here")
        : query.body && h("p.hint", {}, query.body);
      const figure = h(
        "div.figure",
        {},
        keypad.display(),
        hint,
        limits,
        range && step ? keypad.slider(range, step) : null,
      );
      const label = Number.isNaN(amount) ? query.verb : `${query.verb} ${written(amount, unit)}`;
      return { title: query.title, look: "amount", body: [figure, keypad.keys(), yes(label, agree, !isValid)] };
    },
    { until, onClose },
  );
}

// Sheets with something to type: a name alone, or a name with a place and a buy-in.

/** @import { Content, FormAsk, Part, Query } from "../types.js" */
import { button, row, yes } from "../button.js";
import { h } from "../dom.js";
import { send } from "../net/send.js";
import { changed } from "../state.js";
import { askAmount, written } from "./keypad.js";
import { openSheet } from "./sheet.js";

/** A line of text that is being typed. */
class Field {
  /** @param {string} label @param {string} text */
  constructor(label, text) {
    this.label = label;
    this.text = text;
    this.typed = text;
  }

  /** @param {() => unknown} give It is called for the Enter key. @returns {Part} */
  input(give) {
    return h("input", {
      type: "text",
      value: this.text,
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "words",
      placeholder: this.label,
      "aria-label": this.label,
      oninput: (event) => {
        this.typed = /** @type {HTMLInputElement} */ (event.target).value.trim();
        changed();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && this.typed && give()),
    });
  }

  /** @returns {void} */
  focus() {
    [...document.querySelectorAll("input")].at(-1)?.select();
  }
}

/**
 * Asks for a line of text. One that is refused stays, to be corrected.
 * @param {Query} query
 * @param {string} text
 * @param {(typed: string) => Promise<boolean>} offer It says whether the text was taken.
 * @param {() => void} done
 * @returns {void}
 */
export function askText(query, text, offer, done = () => {}) {
  const field = new Field(query.title, text);
  openSheet((_, close) => {
    const give = async () => {
      if (!(await offer(field.typed))) return;
      close();
      done();
    };
    const body = [field.input(give), query.body && h("p.hint", {}, query.body)];
    return { title: query.title, look: "typing", body, foot: yes(query.verb, give, !field.typed) };
  });
  field.focus();
}

/** @param {FormAsk} ask @param {() => void} done @returns {void} */
export function askForm({ query, name, heading, options, picked: first, amounts: asked, unit }, done) {
  const [field, amounts] = [name ? new Field(name, "") : null, asked.map((one) => one.suggestion)];
  let picked = first;
  const choose = (/** @type {number} */ index) => () => {
    picked = index;
    changed();
  };
  /** @param {FormAsk["amounts"][number]} one @param {number} index @returns {Content} */
  const amountRow = ({ label, usual }, index) => {
    const suggestion = amounts[index] ?? 0;
    const set = (/** @type {number} */ amount) => {
      amounts[index] = amount;
      changed();
    };
    const short = (/** @type {number} */ amount) => written(amount, unit).replace(/\.0+$/, "");
    const type = () =>
      askAmount({ query: { title: label, body: "", verb: "Set to" }, suggestion, unit, range: null, step: null }, set);
    const isOther = !usual.includes(suggestion);
    const buttons = usual.map((amount) =>
      button({ label: short(amount), picked: amount === suggestion, act: () => set(amount) }),
    );
    return [
      h("p.hint", {}, label),
      row(buttons, button({ label: isOther ? short(suggestion) : "Other", picked: isOther, act: type })),
    ];
  };
  openSheet((_, close) => {
    const give = async () => {
      if (!(await send(options[picked]?.[1], field?.typed, amounts))) return;
      close();
      done();
    };
    const choices = options.map(
      ([label], index) => label && button({ label, picked: index === picked, act: choose(index) }),
    );
    const body = [
      query.body && h("p", {}, query.body),
      field?.input(give),
      choices[0] && [h("p.hint", {}, heading), h("div.tabs", {}, choices)],
      asked.map(amountRow),
    ];
    return { title: query.title, look: field ? "typing" : "", body, foot: yes(query.verb, give, field?.typed === "") };
  });
  field?.focus();
}

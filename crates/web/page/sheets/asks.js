// The host's buttons, and the questions that they put before a command is sent.

/** @import { AmountAsk, Ask, Button, Key, Part, Query, Until, WinnersAsk } from "../types.js" */
import { button } from "../button.js";
import { h } from "../dom.js";
import { send } from "../net/send.js";
import { changed } from "../state.js";
import { toast } from "../toast.js";
import { Keypad, written } from "./keypad.js";
import { openSheet } from "./sheet.js";

/** The page's own sheets that the host's buttons can open, by name. @type {Map<string, () => void>} */
export const ownSheets = new Map();

/**
 * Draws one of the host's buttons.
 * @param {Button} one
 * @param {Partial<Key>} changes
 * @returns {Part}
 */
export function offer(one, changes = {}) {
  const { label, detail, spoken, keys } = one;
  const look = one.ask.kind === "refused" ? "idle" : one.tone;
  const picked = one.picked || undefined;
  return button({ label, detail, spoken, keys, look, picked, isGuarded: true, act: () => take(one), ...changes });
}

/**
 * Does what a button is for.
 * @param {Pick<Button, "ask" | "until">} one
 * @param {() => void} done It is called when the command is sent.
 * @returns {void}
 */
export function take({ ask, until }, done = () => {}) {
  switch (ask.kind) {
    case "send":
      send(ask.command);
      done();
      break;
    case "refused":
      toast(ask.why);
      break;
    case "confirm":
      confirm(ask.query, () => take({ ask: { kind: "send", command: ask.command }, until }, done), until);
      break;
    case "amount":
      askAmount(ask, until, done);
      break;
    case "name":
      askName(ask, done);
      break;
    case "choice":
      askChoice(ask, until, done);
      break;
    case "winners":
      askWinners(ask, until, done);
      break;
    case "open":
      ownSheets.get(ask.sheet)?.();
      break;
  }
}

/** The button that says yes. @param {string} label @param {() => unknown} act @param {boolean} isOff @returns {Part} */
function yes(label, act, isOff = false) {
  return button({ label, act, isOff, look: "primary", keys: ["enter"], isGuarded: true });
}

/** @param {Query} query @param {() => void} act @param {Until} until @returns {void} */
export function confirm({ title, body, verb }, act, until = null) {
  openSheet(
    (_, close) => {
      const agree = () => {
        close();
        act();
      };
      return {
        title,
        body: body && h("p", {}, body),
        foot: [button({ label: "Cancel", act: close }), yes(verb, agree)],
      };
    },
    { until },
  );
}

/** @param {AmountAsk} ask @param {Until} until @param {() => void} done @returns {void} */
function askAmount({ query, suggestion, range, command, top }, until, done) {
  const keypad = new Keypad(suggestion);
  const [least, most] = range ?? [0, Number.POSITIVE_INFINITY];
  openSheet(
    (_, close) => {
      const amount = keypad.value();
      const isValid = amount >= least && amount <= most;
      const give = () => {
        close();
        if (top && amount === most) return take({ ask: top, until }, done);
        send(command, amount);
        done();
      };
      const limits = range && h(isValid ? "p.hint" : "p.problem", {}, `From ${written(least)} to ${written(most)}`);
      const figure = h("div.figure", {}, keypad.display(), query.body && h("p.hint", {}, query.body), limits);
      const body = [figure, keypad.keys(), yes(`${query.verb} ${written(amount)}`, give, !isValid)];
      return { title: query.title, look: "amount", body };
    },
    { until },
  );
}

/** @param {Extract<Ask, { kind: "name" }>} ask @param {() => void} done @returns {void} */
function askName({ query, text, command }, done) {
  let typed = text;
  openSheet((_, close) => {
    const give = async () => {
      // A name that is refused stays, to be corrected.
      if (!(await send(command, typed.trim()))) return;
      close();
      done();
    };
    const input = h("input", {
      type: "text",
      value: text,
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "words",
      "aria-label": query.title,
      oninput: (event) => {
        typed = /** @type {HTMLInputElement} */ (event.target).value;
        changed();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && typed.trim() && give()),
    });
    return { title: query.title, look: "typing", body: input, foot: yes(query.verb, give, !typed.trim()) };
  });
  [...document.querySelectorAll("input")].at(-1)?.select();
}

/** @param {Extract<Ask, { kind: "choice" }>} ask @param {Until} until @param {() => void} done @returns {void} */
function askChoice({ title, lines, buttons }, until, done) {
  openSheet(
    (_, close) => {
      const chosen = () => {
        close();
        done();
      };
      const choices = buttons.map((one) => offer(one, { act: () => take(one, chosen) }));
      return { title, body: [lines.map((line) => h("p", {}, line)), h("div.choices", {}, choices)] };
    },
    { until },
  );
}

/** @param {WinnersAsk} ask @param {Until} until @param {() => void} done @returns {void} */
function askWinners({ title, amount, players, picked, command }, until, done) {
  const winners = new Set(picked);
  openSheet(
    (_, close) => {
      const toggles = players.map(([id, label]) => {
        const act = () => {
          if (!winners.delete(id)) winners.add(id);
          changed();
        };
        return button({ label, picked: winners.has(id), act });
      });
      const chosen = players.filter(([id]) => winners.has(id));
      const give = () => {
        close();
        send(
          command,
          chosen.map(([id]) => id),
        );
        done();
      };
      const label = chosen.length === 1 ? `${chosen[0]?.[1]} wins ${amount}` : `Split ${amount}`;
      return {
        title,
        body: [h("p.hint", {}, "Pick more than one to split it."), h("div.choices", {}, toggles)],
        foot: yes(chosen.length > 0 ? label : "Pick a player", give, chosen.length === 0),
      };
    },
    { until },
  );
}

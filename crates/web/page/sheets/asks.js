// The host's buttons, and the questions that they put before a command is sent.

/** @import { Ask, Button, Key, Part, Query, Until, WinnersAsk } from "../types.js" */
import { button, yes } from "../button.js";
import { h } from "../dom.js";
import { send } from "../net/send.js";
import { changed } from "../state.js";
import { toast } from "../toast.js";
import { askForm, askText } from "./form.js";
import { askAmount } from "./keypad.js";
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
      askAmount(
        ask,
        (amount) => {
          if (ask.top && amount === ask.range?.[1]) return take({ ask: ask.top, until }, done);
          send(ask.command, amount);
          done();
        },
        until,
      );
      break;
    case "name":
      askText(ask.query, ask.text, (typed) => send(ask.command, typed), done);
      break;
    case "form":
      askForm(ask, done);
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

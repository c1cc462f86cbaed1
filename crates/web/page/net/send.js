// Sends a command until the host has answered it, through reloads too. The host knows a repeat by
// its nonce, and a command that has been overtaken by its mark.

/** @import { Command, Mark } from "../types.js" */
/** @import { Fault } from "./post.js" */
import { changed, state } from "../state.js";
import { keep, recall } from "../store.js";
import { toast } from "../toast.js";
import { hear, link } from "./link.js";
import { post } from "./post.js";
import { token } from "./token.js";

/** After this many milliseconds, its player no longer expects a command to happen. */
const LIFE = 5 * 60 * 1000;

/** @typedef {{ command: Command, seen: Mark, nonce: number, token: string, at: number }} Unanswered */

let unanswered = recall("unanswered", /** @type {Unanswered | null} */ (null));
let isInFlight = false;
/** @type {(isTaken: boolean) => void} */
let settle = () => {};
state.isSending = unanswered !== null;

/**
 * @param {Command} template
 * @param {unknown} [value] What goes in its blank.
 * @param {number[]} amounts What goes in its numbered blanks.
 * @returns {Promise<boolean>} Whether the host took it.
 */
export function send(template, value, amounts = []) {
  if (unanswered || !state.screen) return Promise.resolve(false);
  /** @type {Map<unknown, unknown>} */
  const blanks = new Map(amounts.map((amount, index) => [`?${index}`, amount]));
  blanks.set("?", value);
  const fill = (/** @type {string} */ _, /** @type {unknown} */ part) => blanks.get(part) ?? part;
  const command = JSON.parse(JSON.stringify(template), fill);
  const nonce = crypto.getRandomValues(new Uint32Array(1))[0] || 1;
  set({ command, seen: state.screen.mark, nonce, token, at: Date.now() });
  const outcome = new Promise((resolve) => {
    settle = resolve;
  });
  deliver();
  changed();
  return outcome;
}

/** @param {Unanswered | null} next @returns {void} */
function set(next) {
  [unanswered, state.isSending] = [next, next !== null];
  keep("unanswered", next);
}

/** @param {string | null} refusal @returns {void} */
function finish(refusal) {
  set(null);
  changed();
  settle(refusal === null);
  if (refusal) toast(refusal);
}

/** @returns {Promise<void>} */
async function deliver() {
  if (!unanswered || isInFlight) return;
  const { command, seen, nonce, at } = unanswered;
  if (unanswered.token !== token || Date.now() - at > LIFE) return finish("");
  isInFlight = true;
  try {
    const { refusal, shown } = await post("act", { command, seen, nonce }, { patience: 1500 });
    hear(shown);
    finish(refusal);
  } catch (error) {
    const fault = /** @type {Fault} */ (error);
    if (!fault.isPassing) finish(fault.message);
  } finally {
    isInFlight = false;
  }
}

link.addEventListener("heard", deliver);

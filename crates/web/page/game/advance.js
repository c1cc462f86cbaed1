// A move chosen before its turn. No other device learns of it until it is made.

/** @import { Content, Controls } from "../types.js" */
import { button } from "../button.js";
import { send } from "../net/send.js";
import { changed, state, watch } from "../state.js";
import { toast } from "../toast.js";

/** @type {string | null} */
let chosen = null;

/** A second tap withdraws the choice. @param {Controls} controls @returns {Content} */
export function advances(controls) {
  return controls.advances.map(({ id, label, due }) => {
    const act = () => {
      chosen = chosen === id ? null : id;
      changed();
    };
    return !due && button({ label, picked: chosen === id, isGuarded: true, act });
  });
}

watch((screen, before) => {
  if (chosen === null) return;
  const advance = screen.controls?.advances.find(({ id }) => id === chosen);
  if (advance && (!advance.due || state.isSending)) return;
  chosen = null;
  if (advance) queueMicrotask(() => send(advance.due));
  else if (screen.round === before?.round) toast("Your move in advance is withdrawn, since the betting has changed");
});

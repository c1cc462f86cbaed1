// What reaches a player who is not looking: a buzz, a chime, the tab's title and the screen's colour.

import { chime, play } from "../stage/sound.js";
import { watch } from "../state.js";
import { options } from "../store.js";
import { toast } from "../toast.js";

const THEME = { turn: "#f2bf4f", other: "#0e1417" };

/** @param {string | null} headline That of this page's turn, while it is one. @returns {void} */
export function showTurn(headline) {
  document.title = headline ? `▶ ${headline} · PokAR` : "PokAR";
  document.body.classList.toggle("turn", headline !== null);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", headline ? THEME.turn : THEME.other);
}

watch((screen, before) => {
  if (screen === before) return;
  if (screen.turn || screen.turn !== before?.turn) showTurn(screen.turn && screen.headline);
  if (!before) return;
  if (screen.turn && screen.turn !== before.turn) {
    if (options.buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([140, 70, 140]);
    chime();
    // A sheet covers the headline, and hides it from a screen reader too.
    if (document.querySelector("dialog")) toast(screen.headline);
  }
  if (screen.sound && screen.moment !== before.moment) play(screen.sound);
  if (screen.level && before.level && screen.level !== before.level) {
    toast(screen.level);
    play("Bell");
  }
});

/** Keeps the screen on, which a browser allows over https alone. @returns {void} */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);

// A seat at a PokAR table, in a browser. The host sends all that there is to show and to offer, so
// no script here knows a rule of poker. docs/reference/page.md describes the whole.

import "./button.js";

import "./game/display.js";
import "./game/header.js";
import "./game/panel.js";
import "./game/seats.js";
import "./sheets/menu.js";
import { byId } from "./dom.js";
import { enter } from "./door.js";
import { showTurn } from "./game/alerts.js";
import { begin, link } from "./net/link.js";
import { knownTokens } from "./net/token.js";
import { closeSheets } from "./sheets/sheet.js";
import { setAr } from "./stage/ar.js";
import { loadStage } from "./stage/stage.js";

// The address ends in the app's own invite, or in a seat that is moving to https. Neither should
// stay in the history.
const handed = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);

/** @param {string[]} tokens @param {string} [notice] @returns {Promise<void>} */
async function sit(tokens, notice) {
  byId("game").hidden = true;
  const sent = await enter(tokens, notice);
  byId("game").hidden = false;
  begin(sent);
}

link.addEventListener("unseated", () => {
  closeSheets();
  setAr(false);
  showTurn(null);
  sit([], "This device is no longer at the table. Scan the code that the host shows now.");
});

const seated = sit(knownTokens(handed.get("seat")));
// Starting the GPU holds the page up, so it waits until the buttons are drawn or a player is slow to join.
const lull = new Promise((begun) => {
  setTimeout(begun, 2500);
  seated.then(() => requestAnimationFrame(() => setTimeout(begun)));
});
Promise.all([seated, loadStage(lull)]).then(() => handed.has("ar") && setAr(true));

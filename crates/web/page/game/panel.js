// What the table waits for, and this page's moves: as buttons, and as gestures on the table.

/** @import { Button, Content, Controls, Gesture, Screen } from "../types.js" */
import { button, isTapArmed } from "../button.js";
import { oddsStrip } from "../cards/odds.js";
import { openCards } from "../cards/sheet.js";
import { byId, h, show } from "../dom.js";
import { offer, take } from "../sheets/asks.js";
import { openPlayer } from "../sheets/players.js";
import { stage } from "../stage/stage.js";
import { changed, state, watch } from "../state.js";
import { options } from "../store.js";
import { toast } from "../toast.js";
import { advances } from "./advance.js";

/** The place in its row of the size that was picked for this turn. @type {number | null} */
let size = null;

/** The main row, with the raise at the size picked. @param {Controls} controls @returns {Button[]} */
function moves({ main, minor }) {
  const ask = size === null ? null : minor[size]?.ask;
  return ask?.kind === "size" ? [...main.slice(0, -1), ask.raise] : main;
}

/** The move that pushing one's chips in makes. @param {Controls} controls @returns {Button | undefined} */
export function pushed(controls) {
  const [, call, raise] = moves(controls);
  return controls.acting?.[1] && size === null ? call : raise;
}

/** @param {Controls} controls @returns {Content} */
function rows(controls) {
  const minor = controls.minor.map((one, index) => {
    if (controls.acting && one.ask.kind === "amount") return offer(one, { icon: "keypad", isBare: true });
    if (one.ask.kind !== "size") return offer(one);
    const act = () => {
      size = size === index ? null : index;
      changed();
    };
    return offer(one, { picked: index === size, act });
  });
  return [
    h("div.row.minor", {}, minor, controls.note && h("p.hint", {}, controls.note)),
    h(
      "div.row.main",
      {},
      moves(controls).map((one, index) => [offer(one), index === 0 && controls.around && offer(controls.around)]),
      advances(controls),
    ),
  ];
}

/** @param {Screen} screen @returns {Content} */
function status(screen) {
  const words = [
    h("p.last", {}, screen.last),
    h("p.headline", { class: screen.stress.toLowerCase() }, screen.headline),
    h("p.prompt", {}, screen.prompt),
  ];
  const hasCards = screen.controls && screen.cards.holders.length > 0;
  return h(
    "div.status",
    {},
    h("div", { role: "status", "aria-live": "polite", "aria-atomic": "true" }, words),
    hasCards && button({ label: "Cards", icon: "cards", look: "tile", keys: ["e"], act: openCards }),
  );
}

/** @param {Screen} screen @param {Gesture} gesture @returns {void} */
function obey({ players, controls }, gesture) {
  if (typeof gesture === "object" && "TappedSeat" in gesture) {
    const player = players[gesture.TappedSeat];
    if (player) openPlayer(player);
    return;
  }
  if (!controls || !options.gestures || !isTapArmed()) return;
  if (gesture === "DoubleTappedTable") {
    if (controls.knock) take(controls.knock);
    return;
  }
  if (!controls.acting) return;
  const [[player], [fold]] = [controls.acting, moves(controls)];
  if (gesture !== "SwipedDown" && players[gesture.PushedChips]?.id !== player) {
    toast("Push the chips of the player whose turn it is");
    return;
  }
  const meant = gesture === "SwipedDown" ? fold : pushed(controls);
  if (meant) take(meant);
}

stage.onGesture = (gesture) => state.screen && obey(state.screen, gesture);

watch((screen, before) => {
  if (screen.moment !== before?.moment) size = null;
  byId("game").classList.toggle("display", !screen.controls);
  show(byId("panel"), [status(screen), screen.controls && [oddsStrip(screen), rows(screen.controls)]]);
});

// The table's menu, and the player's own options.

import { button } from "../button.js";
import { h } from "../dom.js";
import { changed } from "../state.js";
import { keep, options } from "../store.js";
import { ownSheets } from "./asks.js";
import { openListing } from "./listing.js";
import { openPlayers } from "./players.js";
import { openSeason } from "./season.js";
import { openSheet } from "./sheet.js";
import { tastesOptions } from "./tastes.js";

const openResults = () => openListing("Settle up", "Results");
ownSheets.set("players", openPlayers).set("results", openResults);

/** @returns {void} */
export function openMenu() {
  openSheet((screen, close) => {
    const tile = (/** @type {string} */ icon, /** @type {string} */ label, /** @type {() => unknown} */ open) => {
      const act = () => {
        close();
        open();
      };
      return button({ label, icon, look: "tile", act });
    };
    const tiles = [
      tile("players", "Players", openPlayers),
      tile("money", "Settle up", openResults),
      tile("history", "History", () => openListing("History", { Hands: null })),
      tile("statistics", "Statistics", () => openListing("Statistics", "Statistics")),
      tile("season", "Season", openSeason),
      screen.level && tile("clock", "Blind clock", () => openListing("Blind clock", "Clock", true)),
      tile("stakes", "Stakes", () => openListing("Stakes", "Stakes")),
      tile("help", "Help", () => openListing("Help", "Help")),
      tile("options", "Options", openOptions),
      document.fullscreenEnabled && tile("full", "Full screen", toggleFullScreen),
    ];
    return { title: "Menu", body: h("div.tiles", {}, tiles) };
  });
}

/** @returns {Promise<void>} */
function toggleFullScreen() {
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

/** @returns {void} */
function openOptions() {
  const toggle = (
    /** @type {keyof typeof options} */ name,
    /** @type {string} */ title,
    /** @type {string} */ note,
  ) => {
    const onchange = () => {
      options[name] = !options[name];
      keep("options", options);
      changed();
    };
    const words = h("span.words", {}, h("span", {}, title), " ", h("small", {}, note));
    const input = h("input", { type: "checkbox", role: "switch", checked: options[name], onchange });
    return h("li", {}, h("label.line", {}, words, input));
  };
  openSheet((screen) => ({
    title: "Options",
    body: [
      tastesOptions(screen),
      h(
        "ul.lines",
        {},
        toggle("sounds", "Sounds", "The chips, and a chime at your turn"),
        "vibrate" in navigator && toggle("buzz", "Buzz", "At your turn"),
        toggle("chips", "3D chips", "Without them the table is a list, which saves battery"),
        toggle("gestures", "Gestures", "Tap, swipe and push on the table to play"),
      ),
    ],
  }));
}

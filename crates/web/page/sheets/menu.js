// The table's menu, and the player's own options.

/** @import { Content, Screen } from "../types.js" */
import { button } from "../button.js";
import { h } from "../dom.js";
import { ar } from "../stage/ar.js";
import { nearestSeat, stage } from "../stage/stage.js";
import { changed } from "../state.js";
import { keep, options } from "../store.js";
import { ownSheets, take } from "./asks.js";
import { line, openListing } from "./listing.js";
import { openPicture } from "./picture.js";
import { openPlayers } from "./players.js";
import { openSeason } from "./season.js";
import { closeSheets, openSheet } from "./sheet.js";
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
    const { bombPot } = screen;
    const tiles = [
      tile("players", "Players", openPlayers),
      tile("money", "Settle up", openResults),
      tile("history", "History", () => openListing("History", { Hands: null })),
      tile("statistics", "Statistics", () => openListing("Statistics", "Statistics")),
      tile("season", "Season", openSeason),
      screen.level && tile("clock", "Blind clock", () => openListing("Blind clock", "Clock", true)),
      tile("stakes", "Stakes", () => openListing("Stakes", "Stakes")),
      bombPot && tile("bomb", bombPot.label, () => take(bombPot)),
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

/** A tap moves on to the next player. @param {Screen} screen @returns {Content} */
function nearestLine(screen) {
  const [index, { seats }] = [nearestSeat(screen), screen.table];
  const [title, note] = ["Nearest the camera", "Each stack should stand before its player"];
  return line({ title, note, value: seats[index]?.name ?? "", tint: "" }, () => {
    stage.nearest = screen.players[(index + 1) % seats.length]?.id ?? null;
    changed();
  });
}

/** @returns {Content} */
function pictureLine() {
  return line({ title: "Use a picture", note: "The chips stand on it, with no mat", value: "", tint: "" }, () => {
    closeSheets();
    openPicture();
  });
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
        ar.isOn && [
          pictureLine(),
          nearestLine(screen),
          toggle("knocks", "Knock to check", "Two knocks on the real table"),
          toggle("pushes", "Push chips by hand", "A hand takes them along, to call or bet"),
          toggle("riffles", "Riffle by hand", "A hand that plays with its stack"),
        ],
      ),
    ],
  }));
}

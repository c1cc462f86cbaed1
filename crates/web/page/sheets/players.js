// Everyone at the table, and what this page can do for its own players.

/** @import { Player } from "../types.js" */
import { h } from "../dom.js";
import { offer, take } from "./asks.js";
import { line } from "./listing.js";
import { openSheet } from "./sheet.js";

/** @returns {void} */
export function openPlayers() {
  openSheet(({ players, newcomer }) => {
    const lines = players.map(({ id, name, state, stack }) =>
      line({ title: name, note: state, value: stack, tint: "" }, () => openSeat(id)),
    );
    const foot = newcomer && offer(newcomer, { label: "Add a player on this device" });
    return { title: "Players", body: h("ul.lines", {}, lines), foot };
  });
}

/** What a tap on a seat does. @param {Player} player @returns {void} */
export function openPlayer({ id, award }) {
  if (award) take(award);
  else openSeat(id);
}

/** @param {number} id @returns {void} */
function openSeat(id) {
  openSheet(({ players }, close) => {
    const player = players.find((one) => one.id === id);
    if (!player) return null;
    const buttons = player.buttons.map((one) => offer(one, { act: () => take(one, close) }));
    const about = h("p", {}, h("b", {}, player.stack), player.state && ` · ${player.state}`);
    return { title: player.name, body: [about, h("div.choices", {}, buttons)] };
  });
}

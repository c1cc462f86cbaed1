// The table as text. It is what a screen reader reads, and what is seen where there are no 3D chips.

/** @import { Content, Face, Player, Screen } from "../types.js" */
import { cardFaces } from "../cards/faces.js";
import { withOwnCards } from "../cards/holes.js";
import { byId, h, show } from "../dom.js";
import { openPlayer } from "../sheets/players.js";
import { stage } from "../stage/stage.js";
import { watch } from "../state.js";

/** @param {(Face | null)[]} faces @returns {string[]} */
function named(faces) {
  return faces.map((face) => (face ? face.rank + face.suit : ""));
}

/** @param {Screen} screen @returns {Content} */
function seats(screen) {
  const table = withOwnCards(screen);
  return table.seats.map((seat, index) => {
    const player = /** @type {Player} */ (screen.players[index]);
    const isIdle = seat.status === "Folded" || seat.status === "Out";
    const look = [seat.to_act && "acting", isIdle && "idle", seat.highlighted && "marked"].filter(Boolean).join(" ");
    const remarks = [player.bet, seat.note, player.state].filter(Boolean).join(" · ");
    const words = [
      h("span.who", {}, h("bdi", {}, player.name), " ", h("b", {}, player.stack), " "),
      h("small", {}, remarks),
      seat.cards.length > 0 && cardFaces(named(seat.cards), seat.face_down, named(seat.idle_cards ?? [])),
    ];
    // Over the 3D table the seat itself is tapped, and the menu has the same for a keyboard.
    const tap = { type: "button", onclick: () => openPlayer(player) };
    const body = stage.isLit ? words : h("button", tap, h("span.unseen", {}, "Seat of "), words);
    return h("li", { class: look, "aria-current": seat.to_act && "true" }, body);
  });
}

watch((screen) => {
  const flat = byId("flat");
  flat.classList.toggle("unseen", stage.isLit);
  flat.classList.toggle("waiting", stage.isLoading);
  show(flat, [
    h(
      "div.middle",
      {},
      h("p", {}, screen.pots.join(" · ")),
      [screen.table.board, screen.table.second_board ?? []].map((board) => board.length > 0 && cardFaces(named(board))),
    ),
    h("ul", { "aria-label": "Seats" }, seats(screen)),
  ]);
});

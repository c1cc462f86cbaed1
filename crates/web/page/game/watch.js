// What the camera sees at the table: the cards that it enters, and the hands that play.

/** @import { Button, Content, Entered, Looked } from "../types.js" */
import { button } from "../button.js";
import { split } from "../cards/faces.js";
import { correctCards } from "../cards/sheet.js";
import { send } from "../net/send.js";
import { take } from "../sheets/asks.js";
import { openPicture } from "../sheets/picture.js";
import { ar } from "../stage/ar.js";
import { picture } from "../stage/picture.js";
import { stage } from "../stage/stage.js";
import { changed, state } from "../state.js";
import { pushed } from "./panel.js";

/** @type {Pick<Looked, "countdown" | "entered">} */
let shown = { countdown: null, entered: null };

/** The moves that hands can make, while nothing covers the table. @returns {{ knock?: Button | null, push?: Button }} */
function moves() {
  const controls = state.screen?.controls;
  if (!controls?.acting || document.querySelector("dialog")) return {};
  return { knock: controls.knock, push: pushed(controls) };
}

/** @param {Entered} entered @returns {Promise<void>} */
async function mend({ player, cards }) {
  if (await send("Undo")) correctCards(player, split(cards));
}

/** What the camera has to say, if anything. @returns {Content} */
export function cameraNotice() {
  const [{ countdown, entered }, { push }] = [shown, moves()];
  if (countdown !== null && push) {
    const detail = `${push.label} ${push.detail}, in ${countdown} s`;
    return button({ label: "Call it off", detail, look: "primary", keys: ["escape"], act: ar.callOff });
  }
  if (ar.isOn && !stage.isAnchored) {
    const words = picture.isKnown
      ? { label: "Point the camera at your picture", detail: "Or at the mat. Tap to use another" }
      : { label: "Point the camera at the mat", detail: "No mat? Tap to use a picture" };
    return button({ ...words, act: openPicture });
  }
  if (!entered) return null;
  return button({ label: entered.words, detail: "Tap if wrong", act: () => mend(entered) });
}

ar.takesPushes = () => moves().push !== undefined;

ar.onLook = (looked) => {
  const deed = looked?.deed;
  if (typeof deed === "string") {
    const move = deed === "Knock" ? moves().knock : moves().push;
    if (move) take(move);
  } else if (deed) send(deed.Enter);
  const next = { countdown: looked?.countdown ?? null, entered: looked?.entered ?? null };
  if (JSON.stringify(next) === JSON.stringify(shown)) return;
  shown = next;
  queueMicrotask(changed);
};

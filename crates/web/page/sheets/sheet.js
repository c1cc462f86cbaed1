// A dialog over the table. It is drawn again at each change, for as long as it has something to show.

/** @import { Content, Screen, Until } from "../types.js" */
import { button, pause } from "../button.js";
import { byId, h, show } from "../dom.js";
import { changed, state, watch } from "../state.js";

/**
 * @typedef {object} Drawing
 * @property {string} title
 * @property {Content} body
 * @property {Content} [foot] What stays in sight under the body.
 * @property {string} [look] The dialog's classes.
 */

/** @typedef {(screen: Screen, close: () => void) => Drawing | null} Draw It gives `null` to close. */

/** The oldest first. @type {Map<HTMLDialogElement, { draw: Draw, close: () => void }>} */
const sheets = new Map();
const toast = byId("toast");

/**
 * @param {Draw} draw
 * @param {{ until?: Until, onClose?: () => void }} settings It closes when the screen's field `until` changes.
 * @returns {void}
 */
export function openSheet(draw, { until = null, onClose } = {}) {
  const [dialog, first] = [document.createElement("dialog"), state.screen];
  const close = () => {
    if (!sheets.delete(dialog)) return;
    document.body.append(toast);
    dialog.close();
    dialog.remove();
    onClose?.();
    pause();
    queueMicrotask(changed);
  };
  /** @type {Draw} */
  const drawFresh = (screen) => (until && screen[until] !== first?.[until] ? null : draw(screen, close));
  sheets.set(dialog, { draw: drawFresh, close });
  dialog.onclose = close;
  // A tap on the backdrop reaches the dialog itself. The click that follows the tap that opened it has no such press.
  dialog.onpointerdown = (event) => (dialog.onclick = event.target === dialog ? close : null);
  const inside = Object.assign(document.createElement("div"), { tabIndex: -1, autofocus: true });
  dialog.append(inside);
  document.body.append(dialog);
  pause();
  changed();
  if (sheets.has(dialog)) dialog.showModal();
}

/** @returns {void} */
export function closeSheets() {
  for (const { close } of sheets.values()) close();
}

watch((screen) => {
  for (const [dialog, { draw, close }] of sheets) {
    const drawing = draw(screen, close);
    if (!drawing) {
      close();
      continue;
    }
    dialog.className = drawing.look ?? "";
    dialog.setAttribute("aria-label", drawing.title);
    show(/** @type {Element} */ (dialog.firstChild), [
      h(
        "div.title",
        {},
        h("h2", {}, drawing.title),
        button({ label: "Close", icon: "close", isBare: true, act: close }),
      ),
      h("div.body", { tabindex: drawing.look?.includes("reading") && "0" }, drawing.body),
      drawing.foot && h("div.foot.row", {}, drawing.foot),
    ]);
  }
});

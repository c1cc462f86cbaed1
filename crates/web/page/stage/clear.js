// Keeps the seats and chips out from under the notices, and a toast that is too long for the header.

import { byId } from "../dom.js";

const [stage, notices, toast] = [byId("stage"), byId("notices"), byId("toast")];

/** How much of the stage is covered at its top, and at its bottom. @type {[number, number]} */
let covered = [0, 0];

/** @returns {[number, number]} */
export function coveredByNotices() {
  return covered;
}

/** @param {() => void} redraw It is called when what is covered may have changed. @returns {void} */
export function onNotices(redraw) {
  const observer = new ResizeObserver(() => {
    const [room, plate] = [stage.getBoundingClientRect(), toast.getBoundingClientRect()];
    const isOver = plate.height > 0 && plate.left < room.right;
    covered = [isOver ? Math.max(0, plate.bottom - room.top) : 0, notices.offsetHeight];
    stage.style.setProperty("--covered", `${covered[0]}px 0 ${covered[1]}px`);
    redraw();
  });
  for (const element of [stage, notices, toast]) observer.observe(element);
}

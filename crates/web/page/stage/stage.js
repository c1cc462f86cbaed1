// The 3D table. The WebAssembly module sets it out with the window's own code, and this draws a frame
// whenever something has moved. Where either cannot be had, game/seats.js shows a list instead.

/** @import { Gesture, Looked, Program, Screen, Table } from "../types.js" */
import { withOwnCards } from "../cards/holes.js";
import { byId } from "../dom.js";
import { changed, watch } from "../state.js";
import { options } from "../store.js";
import { Module } from "../wasm.js";
import { coveredByNotices, onNotices } from "./clear.js";
import { followFingers } from "./fingers.js";
import { Painter } from "./gl.js";
import { showLabels, sizes } from "./labels.js";
import { play, useSynthesiser } from "./sound.js";

/** Finer pixels than two to a point cost battery, and cannot be seen on a chip. */
const FINEST = 2;

const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Module | null} */
let module = null;
/** @type {Painter | null} */
let painter = null;
/** @type {Table | null} */
let table = null;
let tableJson = "";
let frame = 0;
let size = { width: 0, height: 0 };

export const stage = {
  isLoading: true,
  /** The chips are drawn. @returns {boolean} */
  get isLit() {
    return painter !== null && options.chips;
  },
  /** They stand on the mat. */
  isAnchored: false,
  /** Where they then stand, for the camera. @type {unknown} */
  seating: null,
  /** The player who was said to sit nearest the camera. @type {number | null} */
  nearest: null,
  /** Where each chip stands on the mat, by which tests judge what is drawn. @returns {unknown} */
  chips: () => module?.call("chips")[0],
  /** @type {(gesture: Gesture) => unknown} */
  onGesture: () => {},
};

/** @param {Promise<unknown>} lull The time to start the GPU. @returns {Promise<void>} */
export async function loadStage(lull) {
  try {
    const shaders = fetch("/page/built/shaders.json").then((reply) => reply.json());
    const [loaded, programs] = await Promise.all([Module.load("table"), shaders, lull]);
    module = loaded;
    useSynthesiser(loaded);
    // A phone takes the GPU back from a page that it has put away.
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      painter = null;
      changed();
    });
    canvas.addEventListener("webglcontextrestored", () => light(loaded, programs));
    await light(loaded, programs);
  } catch (error) {
    console.warn("The table is shown as a list:", error);
  }
  stage.isLoading = false;
  changed();
}

/** @param {Module} loaded @param {Program[]} programs @returns {Promise<void>} */
async function light(loaded, programs) {
  const made = new Painter(canvas, programs);
  const [[glyphs, levels], bytes] = loaded.call("set_glyphs", null, letters(loaded));
  made.setGlyphs(glyphs, levels, bytes);
  await made.compiled();
  [painter, table] = [made, null];
  changed();
}

/** The letters of chips and cards, in a column of square cells. @param {Module} loaded @returns {Uint8ClampedArray} */
function letters(loaded) {
  const [[alphabet, cell, fontSize]] = loaded.call("alphabet");
  const sheet = Object.assign(document.createElement("canvas"), { width: cell, height: cell * alphabet.length });
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));
  pen.font = `bold ${fontSize}px ${getComputedStyle(canvas).fontFamily}`;
  pen.textAlign = "center";
  const baseline = (cell + pen.measureText("0").actualBoundingBoxAscent) / 2;
  for (const [index, letter] of [...alphabet].entries())
    pen.fillText(letter, cell / 2, index * cell + baseline, 0.8 * cell);
  return pen.getImageData(0, 0, sheet.width, sheet.height).data;
}

/**
 * Puts a camera's frame under the chips, or takes it away.
 * @param {Looked | null} seen
 * @param {Uint8Array} bytes The frame's planes, and then the mask of the arms.
 * @returns {void}
 */
export function showSeen(seen, bytes = new Uint8Array()) {
  if (!module) return;
  const [across, down] = seen?.arms ?? [0, 0];
  const arms = bytes.subarray(bytes.length - across * down);
  module.call("set_seen", [seen, [seen?.lying ?? [], seen?.handling ?? null]], arms);
  if (seen) painter?.setPicture(seen.size, bytes);
  if (seen?.arms) painter?.setArms(seen.arms, arms);
  // The camera calls just before the browser paints, so waiting would show its frame one late.
  draw();
}

/** The index of the seat that faces the viewer. @param {Screen} screen @returns {number} */
export function nearestSeat({ players, table: { seats, nearest } }) {
  const chosen = players.findIndex(({ id }) => id === stage.nearest);
  return chosen in seats ? chosen : nearest;
}

/** @returns {void} */
function askForFrame() {
  frame ||= requestAnimationFrame(draw);
}

/** @returns {void} */
function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  if (!module || !painter || !table || !stage.isLit || size.width < 1 || size.height < 1) return;
  const pixelsPerPoint = Math.min(devicePixelRatio, FINEST);
  const [width, height] = [Math.round(size.width * pixelsPerPoint), Math.round(size.height * pixelsPerPoint)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [drawn, bytes] = module.call("draw", {
    now: performance.now() / 1000,
    size: [width / pixelsPerPoint, height / pixelsPerPoint],
    pixelsPerPoint,
    covered: coveredByNotices(),
    labels: sizes,
    isStill: stillness.matches,
  });
  painter.paint(drawn.runs, bytes);
  if (showLabels(drawn, table) || drawn.isMoving) askForFrame();
  drawn.sounds.forEach(play);
  stage.seating = drawn.seating;
  if (drawn.isAnchored === stage.isAnchored) return;
  stage.isAnchored = drawn.isAnchored;
  queueMicrotask(changed);
}

new ResizeObserver(([entry]) => {
  size = entry?.contentRect ?? size;
  draw();
}).observe(canvas);

onNotices(draw);

followFingers(canvas, (event) => {
  const gesture = module?.call("point", event)[0];
  askForFrame();
  if (gesture) stage.onGesture(gesture);
});

watch((screen) => {
  byId("stage").classList.toggle("lit", stage.isLit);
  const next = stage.isLit ? { ...withOwnCards(screen), nearest: nearestSeat(screen) } : null;
  const json = JSON.stringify(next);
  if (table && json === tableJson) return;
  [table, tableJson] = [next, json];
  if (!table) return;
  module?.call("set_table", table);
  askForFrame();
});

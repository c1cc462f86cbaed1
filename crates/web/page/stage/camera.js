// The phone's back camera. It is on for as long as anyone watches it.

/** @import { Shot } from "../types.js" */
import { byId } from "../dom.js";

/**
 * @typedef {object} Watcher
 * @property {(shot: Shot, seconds: number) => unknown} see The shot's bytes are used again for the next.
 * @property {(problem: string) => void} fail The camera is off for good.
 */

const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
/** @type {Record<string, string>} */
const PROBLEMS = {
  NotAllowedError: "The camera is not allowed. Allow it in the browser's settings for this page.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera.",
};

/** A browser gives the camera only to a page on https. */
export const hasCamera = Boolean(navigator.mediaDevices);
export const video = /** @type {HTMLVideoElement} */ (byId("video"));

/** @type {Set<Watcher>} */
const watchers = new Set();
const canvas = document.createElement("canvas");
/** Counts the times that the camera has been stopped, so that an earlier start knows to give up. */
let stops = 0;
let planes = new Uint8Array();

/** @param {Watcher} watcher @returns {() => void} What ends the watching. */
export function watchCamera(watcher) {
  if (watchers.add(watcher).size === 1) run();
  return () => watchers.delete(watcher) && watchers.size === 0 && stop();
}

/** @returns {void} */
function stop() {
  stops += 1;
  release(video.srcObject);
  video.srcObject = null;
}

/** @param {unknown} stream @returns {void} */
function release(stream) {
  if (stream instanceof MediaStream) for (const track of stream.getTracks()) track.stop();
}

/** @returns {Promise<void>} */
async function run() {
  const started = stops;
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    if (started !== stops) return release(stream);
    for (const track of stream.getTracks()) track.onended = () => document.hidden || fail("The camera has stopped.");
    video.srcObject = stream;
    await video.play();
    while (started === stops) {
      const now = await new Promise((next) => video.requestVideoFrameCallback(next));
      const shot = started === stops && (await grab());
      if (shot && started === stops) for (const watcher of watchers) watcher.see(shot, now / 1000);
    }
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (started === stops) fail(PROBLEMS[name] ?? `The camera failed: ${message}`);
  }
}

/** @param {string} problem @returns {void} */
function fail(problem) {
  const told = [...watchers];
  watchers.clear();
  stop();
  for (const watcher of told) watcher.fail(problem);
}

/**
 * The video's frame. Its planes come some forty times sooner than a canvas's pixels, but they can
 * only be used where the browser says which way up they are.
 * @returns {Promise<Shot>}
 */
async function grab() {
  if ("VideoFrame" in window && "rotation" in VideoFrame.prototype) {
    const frame = /** @type {VideoFrame & { rotation: number, flip: boolean }} */ (new VideoFrame(video));
    try {
      if ((frame.format === "I420" || frame.format === "NV12") && !frame.flip) return await planesOf(frame);
    } finally {
      frame.close();
    }
  }
  return shotOf(video, video.videoWidth, video.videoHeight);
}

/** @param {VideoFrame & { rotation: number }} frame @returns {Promise<Shot>} */
async function planesOf(frame) {
  if (planes.length !== frame.allocationSize()) planes = new Uint8Array(frame.allocationSize());
  const [y, u, v] = /** @type {[PlaneLayout, PlaneLayout, PlaneLayout?]} */ (await frame.copyTo(planes));
  const step = v ? 1 : 2;
  const yuv = {
    planes: [
      [y.offset, y.stride, 1],
      [u.offset, u.stride, step],
      [v?.offset ?? u.offset + 1, (v ?? u).stride, step],
    ],
    degrees: frame.rotation,
    is709: frame.colorSpace.matrix === "bt709",
    isFullRange: frame.colorSpace.fullRange === true,
  };
  const { width = 0, height = 0 } = frame.visibleRect ?? {};
  return { picture: { width, height, yuv }, bytes: planes };
}

/** @param {CanvasImageSource} source @param {number} width @param {number} height @returns {Shot} */
export function shotOf(source, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, 0, 0, width, height);
  return { picture: { width, height }, bytes: pen.getImageData(0, 0, width, height).data };
}

// A locked phone ends the camera's stream, or freezes it.
document.addEventListener("visibilitychange", () => {
  if (watchers.size === 0) return;
  stop();
  if (!document.hidden) run();
});

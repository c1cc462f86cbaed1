// The picture that serves as the anchor. It is kept in this browser, and is sent nowhere.

/** @import { Point } from "../types.js" */
/** @import { Module } from "../wasm.js" */
import { changed } from "../state.js";
import { keep, recall } from "../store.js";
import { toast, wordsOf } from "../toast.js";

/** A picture that is being bettered is kept again after so many seconds. */
const KEEP_EVERY = 3;

export const picture = { isKnown: false };
let tended = 0;

/** @param {Uint8Array} bytes @returns {void} */
function store(bytes) {
  keep("picture", btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  picture.isKnown = bytes.length > 0;
}

/** @param {Module} sight @returns {void} */
export function recallPicture(sight) {
  try {
    const bytes = Uint8Array.from(atob(recall("picture", "")), (letter) => letter.charCodeAt(0));
    sight.call("recall", null, bytes);
    picture.isKnown = bytes.length > 0;
  } catch (error) {
    toast(wordsOf(error));
  }
  changed();
}

/** It throws the reason if the picture will not do. @param {Module} sight @param {Point[]} corners @returns {void} */
export function learnPicture(sight, corners) {
  store(sight.call("learn", corners)[1]);
}

/** @param {Module} sight @returns {void} */
export function forgetPicture(sight) {
  store(sight.call("recall")[1]);
  toast("The picture is forgotten");
  changed();
}

/** @param {Module} sight @param {number} seconds @returns {void} */
export function keepImproved(sight, seconds) {
  if (Math.abs(seconds - tended) < KEEP_EVERY) return;
  tended = seconds;
  const [, bytes] = sight.call("improved");
  if (bytes.length > 0) store(bytes);
}

// Standing the chips on the mat, and the move to https that the camera needs.

import { token } from "../net/token.js";
import { confirm } from "../sheets/asks.js";
import { changed, watch } from "../state.js";
import { toast } from "../toast.js";
import { hasCamera, watchCamera } from "./camera.js";
import { showShot, stage } from "./stage.js";

export const ar = { isOn: false };
let stopCamera = () => {};

/** @param {boolean} isOn @returns {void} */
export function setAr(isOn) {
  if (isOn && !hasCamera) {
    askForHttps(true);
    return;
  }
  ar.isOn = isOn;
  stopCamera();
  showShot(null, 0);
  const fail = (/** @type {string} */ problem) => {
    setAr(false);
    toast(problem);
  };
  if (isOn) stopCamera = watchCamera({ see: showShot, fail });
  queueMicrotask(changed);
}

/** @param {boolean} isForAr Whether to switch AR on after the move. @returns {void} */
export function askForHttps(isForAr) {
  const query = {
    title: "Use the camera?",
    body:
      "A browser gives its camera only to a secure page. It will warn that this one is not private, because the " +
      "host vouches for itself. Choose “Advanced” or “Show Details”, and go on to the page. You keep your seat, " +
      "and no picture leaves this phone.",
    verb: "Continue",
  };
  const there = `https://${location.hostname}:${location.port || 80}${location.pathname}`;
  confirm(query, () => location.assign(`${there}#seat=${token}${isForAr ? "&ar" : ""}`));
}

watch(() => ar.isOn && !stage.isLit && setAr(false));

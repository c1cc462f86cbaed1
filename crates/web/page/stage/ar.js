// Standing the chips on the mat, and the move to https that the camera needs.

/** @import { Looked, Shot } from "../types.js" */
import { token } from "../net/token.js";
import { confirm } from "../sheets/asks.js";
import { changed, state, watch } from "../state.js";
import { options } from "../store.js";
import { toast } from "../toast.js";
import { Module } from "../wasm.js";
import { hasCamera, watchCamera } from "./camera.js";
import { keepImproved, recallPicture } from "./picture.js";
import { showSeen, stage } from "./stage.js";

export const ar = {
  isOn: false,
  /** A picture is being chosen, so the table is not looked at. */
  isFraming: false,
  /** The module that looks in the frames, once it has come. @returns {Module | null} */
  sight: () => sight,
  /** Whether a push of the chips would be a move. */
  takesPushes: () => false,
  /** It is given what each frame showed, and nothing when the camera goes off. @type {(looked: Looked | null) => void} */
  onLook: () => {},
  /** Drops the chips that a hand has pushed. */
  callOff: () => sight?.call("call_off"),
};
let stopCamera = () => {};
/** The module that looks in the frames. It is fetched when AR is first switched on. @type {Module | null} */
let sight = null;
let isFetching = false;

/** @param {boolean} isOn @returns {void} */
export function setAr(isOn) {
  if (isOn && !hasCamera) {
    askForHttps(true);
    return;
  }
  ar.isOn = isOn;
  stopCamera();
  sight?.call("forget");
  ar.callOff();
  ar.onLook(null);
  showSeen(null);
  if (isOn) {
    stopCamera = watchCamera({ see, fail });
    fetchSight();
  }
  queueMicrotask(changed);
}

/** @returns {Promise<void>} */
async function fetchSight() {
  if (sight || isFetching) return;
  isFetching = true;
  sight = await Module.load("sight").catch(() => null);
  isFetching = false;
  if (sight) recallPicture(sight);
  else if (ar.isOn) fail("The camera's tracker could not be fetched from the host. Try again.");
}

/** @param {Shot} shot @param {number} seconds @returns {void} */
function see({ picture, bytes }, seconds) {
  if (!sight || !state.screen || ar.isFraming) return;
  const aids = { knocks: options.knocks, pushes: options.pushes && ar.takesPushes(), riffles: options.riffles };
  const shot = { picture, seconds, brief: state.screen.brief, seating: stage.seating, aids, isBusy: state.isSending };
  const [looked, planes] = sight.call("see", shot, bytes);
  showSeen(looked, planes);
  ar.onLook(looked);
  keepImproved(sight, seconds);
}

/** @param {string} problem @returns {void} */
function fail(problem) {
  setAr(false);
  toast(problem);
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

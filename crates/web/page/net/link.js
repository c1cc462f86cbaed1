// Keeps the screen in step with the host: by a stream of events, and by polling whenever that is silent.
//
// A phone that locks or loses its Wi-Fi kills a stream with no error, so only silence is trusted.

/** @import { Sent } from "../types.js" */
/** @import { Fault } from "./post.js" */
import { changed, state } from "../state.js";
import { keep } from "../store.js";
import { HOST_MOVED, NOT_SEATED, post } from "./post.js";
import { token } from "./token.js";

/** The host says something each second, so after this long a stream is given up. All times here are in milliseconds. */
const DOUBT = 1300;
/** After this long the player is told. */
const SILENCE = 2200;
/** The time between tries while the host is silent. They overlap, but never fill a browser's six connections. */
const RETRY = 450;
/** How often the host is told that this page is still here, and a stream that failed is tried again. */
const GREETING = 4000;

/** It fires "heard" whenever the host answers, and "unseated" when the host no longer knows this page. */
export const link = new EventTarget();

/** @type {Sent | null} */
let latest = null;
/** @type {EventSource | null} */
let stream = null;
let isStreaming = false;
let isPolling = false;
/** Another tab of this browser is in front, and has the connections. */
let isResting = false;
const last = { heard: 0, asked: 0, opened: Number.NEGATIVE_INFINITY };

/** Starts with the screen that a join or a poll gave. @param {Sent} sent @returns {void} */
export function begin(sent) {
  latest = null;
  hear(sent);
  wake();
}

/** Takes a screen, or word that there is no new one. @param {Sent | null} sent @returns {void} */
export function hear(sent) {
  last.heard = performance.now();
  const isNews = sent && (sent.run !== latest?.run || sent.serial > latest.serial);
  // The host has been upgraded, and has another page.
  if (isNews && latest && sent.screen.build !== latest.screen.build) location.reload();
  const differs = (isNews && sent.version !== latest?.version) || state.trouble !== null;
  if (isNews) latest = sent;
  if (differs) {
    [state.screen, state.trouble] = [latest?.screen ?? null, null];
    changed();
  }
  link.dispatchEvent(new Event("heard"));
}

/** @param {Fault} fault @returns {void} */
function fail(fault) {
  if (!state.screen) return;
  if (fault.status === NOT_SEATED) {
    state.screen = null;
    closeStream();
    changed();
    link.dispatchEvent(new Event("unseated"));
  } else if (fault.status === HOST_MOVED || performance.now() - last.heard > SILENCE) {
    const trouble = fault.status === HOST_MOVED ? fault.message : "Looking for the host…";
    if (trouble === state.trouble) return;
    state.trouble = trouble;
    changed();
  }
}

/** @returns {void} */
function openStream() {
  last.opened = performance.now();
  stream = new EventSource(`/api/stream?token=${token}`);
  stream.onerror = closeStream;
  stream.onmessage = (event) => {
    isStreaming = true;
    hear(JSON.parse(event.data));
    // A stream proves nothing to the host, which can write to a dead one for minutes.
    if (last.heard - last.asked < GREETING) return;
    last.asked = last.heard;
    post("here", null).catch(fail);
  };
}

/** @returns {void} */
function closeStream() {
  stream?.close();
  [stream, isStreaming] = [null, false];
}

/** Waits for the next screen, for as long as the host answers and no stream does. @returns {Promise<void>} */
async function poll() {
  isPolling = true;
  while (state.screen && !isStreaming && !isResting && (await ask(latest?.version))) tend();
  isPolling = false;
}

/** @param {string | undefined} after @returns {Promise<boolean>} Whether the host answered. */
async function ask(after) {
  last.asked = performance.now();
  try {
    const { shown } = await post("poll", { after }, { patience: SILENCE });
    if (state.screen) hear(shown);
    return true;
  } catch (fault) {
    fail(/** @type {Fault} */ (fault));
    return false;
  }
}

/** Does whatever is due. @returns {void} */
function tend() {
  if (!state.screen || isResting) return;
  const now = performance.now();
  if (now - last.heard > DOUBT) {
    closeStream();
    if (now - last.asked > RETRY) ask(undefined);
    return;
  }
  if (!stream && now - last.opened > GREETING) openStream();
  if (!isStreaming && !isPolling && now - last.opened > RETRY / 2) poll();
}

/** Distrusts the stream, as after a lock. @returns {void} */
function wake() {
  if (!state.screen || (isResting && document.hidden)) return;
  if (!document.hidden) keep("front", Math.random());
  isResting = false;
  closeStream();
  openStream();
  ask(undefined);
}

setInterval(tend, RETRY / 4);
addEventListener("online", wake);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("storage", (event) => {
  if (event.key !== "pokar.front" || !document.hidden) return;
  isResting = true;
  closeStream();
});

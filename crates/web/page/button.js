// Buttons, their keys, and the pause that keeps a tap meant for one from landing on the next.

/** @import { Content, Key, Part } from "./types.js" */
import { h, icon } from "./dom.js";
import { changed, state, watch } from "./state.js";

/** A reaction takes about 250 ms, so a tap sooner than this was aimed at what stood there before. */
const PAUSE = 350;

let pausedUntil = 0;
let isPaused = false;
let pauseTimer = 0;
let pressedAt = 0;

/** Begins the pause, as when the buttons change their meaning or a sheet opens or closes. @returns {void} */
export function pause() {
  [isPaused, pausedUntil] = [true, performance.now() + PAUSE];
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    [isPaused, pausedUntil] = [false, Math.min(pausedUntil, performance.now())];
    changed();
  }, PAUSE);
}

/** Whether a command may be sent. @returns {boolean} */
export function isArmed() {
  return !isPaused && !state.isSending;
}

/** The same for the finger that is lifting, which must also have come down after the pause. @returns {boolean} */
export function isTapArmed() {
  return isArmed() && pressedAt >= pausedUntil;
}

/** @param {Key} key @returns {Part} */
export function button({ label, act, detail, spoken, icon: symbol, isBare, look, keys, picked, isOff, isGuarded }) {
  const isWaiting = isGuarded && !isArmed();
  const props = {
    // A button that comes to mean something else is a new one, so that no finger or focus is left on it.
    key: label,
    type: "button",
    class: [look, isBare && "bare", isWaiting && !isOff && "waiting"].filter(Boolean).join(" "),
    disabled: isOff || isWaiting,
    "aria-label": spoken ?? (isBare && label),
    "aria-pressed": picked === undefined ? null : String(picked),
    "aria-keyshortcuts": keys?.map(shortcut).join(" ") || null,
    // A click that no pointer made, as from a keyboard, counts none.
    onclick: (/** @type {MouseEvent} */ event) => (!isGuarded || event.detail === 0 || isTapArmed()) && act(),
  };
  // An amount stands out from its label, and other words give way to it.
  const second = detail && [" ", h(/\d/.test(detail) ? "b" : "small", { class: letters(detail.length) }, detail)];
  // Above a second line, the label cannot wrap.
  const longest = detail ? label.length : Math.max(...label.split(" ").map((word) => word.length));
  return h("button", props, symbol && icon(symbol), !isBare && h("span", { class: letters(longest) }, label), second);
}

/** The class by which a style fits its type to so many letters. @param {number} count @returns {string} */
export function letters(count) {
  return `letters-${Math.min(count, 9)}`;
}

/** The button that says yes. @param {string} label @param {() => unknown} act @param {boolean} isOff @returns {Part} */
export function yes(label, act, isOff = false) {
  return button({ label, act, isOff, look: "primary", keys: ["enter"], isGuarded: true });
}

/**
 * A button that counts for as long as a finger or a key holds it down.
 * @param {string} label
 * @param {(isHeld: boolean) => void} hold
 * @param {boolean} isBare
 * @returns {Part}
 */
export function holdButton(label, hold, isBare = false) {
  const set = (/** @type {boolean} */ isHeld) => () => {
    hold(isHeld);
    changed();
  };
  const part = button({ label, icon: "eye", isBare, look: "calm tile held", act: () => {} });
  Object.assign(part.props, {
    onpointerdown: set(true),
    onpointerup: set(false),
    onpointerleave: set(false),
    onpointercancel: set(false),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === " " && set(true)(),
    onkeyup: set(false),
    // It also loses the focus when it is taken out of the document, in the middle of a change.
    onblur: () => queueMicrotask(set(false)),
    oncontextmenu: () => false,
  });
  return part;
}

/** Buttons side by side. @param {Content[]} buttons @returns {Part} */
export function row(...buttons) {
  return h("div.row", {}, buttons);
}

/** A key's name in `aria-keyshortcuts`. @param {string} key @returns {string} */
function shortcut(key) {
  return key === " " ? "Space" : key.charAt(0).toUpperCase() + key.slice(1).toLowerCase();
}

addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), { capture: true });

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const pressesFocus = ["Enter", " "].includes(event.key) && target.matches("button:focus-visible");
  if (event.ctrlKey || event.metaKey || event.altKey || pressesFocus || target.matches("input")) return;
  if (event.repeat && event.key !== "Backspace") return;
  const scope = [...document.querySelectorAll("dialog")].at(-1) ?? document;
  const key = scope.querySelector(`button[aria-keyshortcuts~="${CSS.escape(shortcut(event.key))}"]`);
  if (!(key instanceof HTMLElement)) return;
  event.preventDefault();
  key.click();
});

watch((screen, before) => screen.moment !== before?.moment && pause());

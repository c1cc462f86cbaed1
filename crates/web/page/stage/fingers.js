// Passes fingers on the table to the module, which knows the gestures. Two fingers pinch.

/** @import { Point } from "../types.js" */

/**
 * @param {HTMLElement} surface
 * @param {(event: unknown) => void} point It takes a `Pointer` of crates/page/src/table.rs.
 * @returns {void}
 */
export function followFingers(surface, point) {
  /** Those that are down. @type {Map<number, Point>} */
  const fingers = new Map();
  const place = (/** @type {PointerEvent} */ event) => {
    const { left, top } = surface.getBoundingClientRect();
    return /** @type {Point} */ ([event.clientX - left, event.clientY - top]);
  };
  const spread = () => {
    const [a, b] = fingers.values();
    return a && b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 0;
  };
  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, place(event));
    point(fingers.size === 1 ? { Press: [place(event), event.timeStamp / 1000] } : "Cancel");
  };
  surface.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = spread();
    fingers.set(event.pointerId, place(event));
    point(before > 0 ? { Zoom: spread() / before } : { Drag: place(event) });
  };
  surface.onpointerup = (event) => {
    if (fingers.delete(event.pointerId)) point({ Release: [place(event), event.timeStamp / 1000] });
  };
  surface.onpointercancel = (event) => {
    if (fingers.delete(event.pointerId)) point("Cancel");
  };
  // Or else a tap ends in a click on whatever it has opened, and a swipe in a fling that swallows the next tap.
  surface.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
  surface.addEventListener("wheel", (event) => point({ Zoom: Math.exp(-event.deltaY / 500) }), { passive: true });
  surface.oncontextmenu = () => false;
}

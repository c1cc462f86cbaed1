// Choosing something on the table for the chips to stand on, in place of the mat.

/** @import { Content, Framed, Point, Shot } from "../types.js" */
/** @import { Drawing } from "./sheet.js" */
import { button } from "../button.js";
import { h } from "../dom.js";
import { ar } from "../stage/ar.js";
import { video, watchCamera } from "../stage/camera.js";
import { forgetPicture, learnPicture, picture } from "../stage/picture.js";
import { changed } from "../state.js";
import { wordsOf } from "../toast.js";
import { openSheet } from "./sheet.js";

/** A finger takes hold of a corner within so many of the page's pixels. */
const GRIP = 44;

/** @returns {void} */
export function openPicture() {
  const framing = new Framing();
  const stop = watchCamera({ see: (shot) => framing.see(shot), fail: () => {} });
  ar.isFraming = true;
  const onClose = () => {
    ar.isFraming = false;
    stop();
  };
  openSheet((_, close) => (ar.isOn ? framing.draw(close) : null), { onClose });
}

class Framing {
  /** @type {Framed | null} */
  framed = null;
  /** The player has taken hold of a corner, and the frame stands still. */
  isMoved = false;
  /** The corner under a finger, and the way from the finger to it. @type {{ index: number, way: Point } | null} */
  grip = null;
  flaw = "";

  /** @param {Shot} shot @returns {void} */
  see(shot) {
    const [sight, canvas] = [ar.sight(), document.querySelector(".framing canvas")];
    if (!sight || this.isMoved || !(canvas instanceof HTMLCanvasElement)) return;
    [this.framed] = sight.call("outline", shot.picture, shot.bytes);
    const [width, height] = this.framed.size;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.drawImage(video, 0, 0, width, height);
    changed();
  }

  /** @param {Event} event @returns {void} */
  drag(event) {
    const { framed } = this;
    const svg = /** @type {SVGSVGElement} */ (event.currentTarget);
    const toPage = svg.getScreenCTM();
    if (!framed || !toPage || !(event instanceof PointerEvent)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPage.inverse());
    if (event.type === "pointerdown") {
      const gaps = framed.corners.map(([across, down]) => Math.hypot(across - x, down - y) * toPage.a);
      const index = gaps.indexOf(Math.min(...gaps, GRIP));
      const corner = framed.corners[index];
      this.grip = corner ? { index, way: [corner[0] - x, corner[1] - y] } : null;
      svg.setPointerCapture(event.pointerId);
    }
    if (!this.grip) return;
    const [{ index, way }, [width, height]] = [this.grip, framed.size];
    const within = (/** @type {number} */ at, /** @type {number} */ side) => Math.max(0, Math.min(at, side - 1));
    framed.corners[index] = [within(x + way[0], width), within(y + way[1], height)];
    [this.isMoved, this.flaw] = [true, ""];
    changed();
  }

  /** @param {() => void} close @returns {void} */
  learn(close) {
    const sight = ar.sight();
    if (!sight || !this.framed) return;
    try {
      learnPicture(sight, this.framed.corners);
      close();
    } catch (error) {
      this.flaw = wordsOf(error);
      changed();
    }
  }

  /** @returns {Content} */
  viewfinder() {
    const { size = [1, 1], corners = [], isFound = false } = this.framed ?? {};
    const drag = (/** @type {Event} */ event) => this.drag(event);
    const props = {
      viewBox: `-0.5 -0.5 ${size.join(" ")}`,
      class: isFound && "found",
      onpointerdown: drag,
      onpointermove: drag,
      onlostpointercapture: () => (this.grip = null),
    };
    const handles = corners.map((corner) => h("polyline", { points: `${corner} ${corner}` }));
    const overlay = h("svg", props, h("polygon", { points: corners.join(" ") }), handles);
    return h("div.viewfinder.framing", { "aria-hidden": "true" }, h("canvas"), overlay);
  }

  /** @param {() => void} close @returns {Drawing} */
  draw(close) {
    const [{ framed, flaw, isMoved }, sight] = [this, ar.sight()];
    const words = flaw || (framed?.advice[isMoved ? 1 : 0] ?? "Starting the camera…");
    const again = () => {
      [this.isMoved, this.flaw] = [false, ""];
      changed();
    };
    const foot = [
      isMoved && button({ label: "Start again", act: again }),
      !isMoved && picture.isKnown && sight && button({ label: "Forget the old one", act: () => forgetPicture(sight) }),
      button({ label: "Stand the chips here", look: "primary", isOff: !framed, act: () => this.learn(close) }),
    ];
    const verdict = h("div.verdict", {}, h(flaw ? "p.problem" : "p", { role: "status" }, words));
    return { title: "Use a picture", look: "tall scan", body: [verdict, this.viewfinder()], foot };
  }
}

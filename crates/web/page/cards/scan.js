// Reading cards with the camera, or over plain http from one photo. No picture leaves the phone.

/** @import { Content, Entry, Reading, Scan, Screen, Shot } from "../types.js" */
/** @import { Drawing } from "../sheets/sheet.js" */
import { button, holdButton } from "../button.js";
import { h } from "../dom.js";
import { openSheet } from "../sheets/sheet.js";
import { askForHttps } from "../stage/ar.js";
import { hasCamera, shotOf, video, watchCamera } from "../stage/camera.js";
import { changed } from "../state.js";
import { wordsOf } from "../toast.js";
import { Background } from "./background.js";
import { cardFaces, split } from "./faces.js";
import { otherHoles } from "./holes.js";

/** A photo is shrunk to this many pixels on its longer side. */
const PHOTO_SIDE = 1600;

const background = new Background("reader");
let scans = 0;

/**
 * @param {Screen} screen
 * @param {Entry} entry
 * @param {(cards: string[], isAccepted: boolean) => void} done Cards that are not accepted are to be corrected.
 * @returns {void}
 */
export function openScan(screen, entry, done) {
  if (!entry.scan) return;
  const scanner = new Scanner(entry.scan, otherHoles(screen, entry.player), done);
  scanner.isSecret = entry.player !== null && !screen.cards.isShowdown;
  const deal = JSON.stringify(screen.cards.deal);
  background.start();
  openSheet((now, close) => (JSON.stringify(now.cards.deal) === deal ? scanner.draw(close) : null), {
    onClose: () => scanner.stop(),
  });
  if (hasCamera) scanner.film();
  else scanner.choosePhoto();
}

class Scanner {
  /** Tells this scan's frames from those of the last. */
  number = ++scans;
  /** @type {Reading | null} */
  reading = null;
  problem = "";
  isReading = false;
  isFilming = false;
  /** They are hole cards that are not being shown, and appear only while a button is held. */
  isSecret = false;
  isPeeking = false;
  stopCamera = () => {};

  /** @param {Scan} scan @param {string[]} hidden @param {(cards: string[], isAccepted: boolean) => void} done */
  constructor(scan, hidden, done) {
    this.scan = scan;
    this.hidden = hidden;
    this.done = done;
  }

  /** @returns {void} */
  film() {
    [this.number, this.reading, this.isFilming] = [++scans, null, true];
    this.stopCamera();
    this.stopCamera = watchCamera({
      see: (shot) => this.isReading || this.reading?.isAgreed || this.read(() => shot, false),
      fail: (problem) => {
        [this.problem, this.isFilming] = [problem, false];
        changed();
      },
    });
    changed();
  }

  /** @returns {void} */
  stop() {
    this.isFilming = false;
    this.stopCamera();
  }

  /** @returns {void} */
  choosePhoto() {
    document.getElementById("photo")?.click();
  }

  /** @param {HTMLInputElement} input @returns {void} */
  readPhoto(input) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    this.stop();
    [this.number, this.reading] = [++scans, null];
    this.read(async () => {
      const photo = await createImageBitmap(file).catch(() => {
        throw new Error("That file is not a picture that this browser can open");
      });
      const scale = Math.min(1, PHOTO_SIDE / Math.max(photo.width, photo.height));
      const shot = shotOf(photo, Math.ceil(photo.width * scale), Math.ceil(photo.height * scale));
      photo.close();
      return shot;
    }, true);
    changed();
  }

  /** @param {() => Shot | Promise<Shot>} take @param {boolean} isStill @returns {Promise<void>} */
  async read(take, isStill) {
    const { number, scan } = this;
    [this.isReading, this.problem] = [true, ""];
    try {
      const { picture, bytes } = await take();
      const look = { scan: number, missing: scan.missing, expected: scan.expected, hidden: this.hidden.join("") };
      const reading = await background.call("read_cards", { ...look, picture, isStill }, bytes);
      if (number === this.number) this.reading = reading;
    } catch (error) {
      this.problem = wordsOf(error);
      this.stop();
    }
    this.isReading = false;
    changed();
  }

  /** The camera's picture, with the corners that were found. @returns {Content} */
  viewfinder() {
    const { videoWidth: width, videoHeight: height } = video;
    const outlines = this.reading?.outlines.map(([corners, isRead]) =>
      h("polygon", {
        class: isRead && "read",
        points: corners.map(([x, y]) => `${x * width},${y * height}`).join(" "),
      }),
    );
    queueMicrotask(() => {
      const mirror = document.querySelector("dialog video");
      if (!(mirror instanceof HTMLVideoElement) || mirror.srcObject === video.srcObject) return;
      Object.assign(mirror, { muted: true, srcObject: video.srcObject });
    });
    const overlay = h("svg", { viewBox: `0 0 ${width || 1} ${height || 1}` }, outlines);
    return h("div.viewfinder", { "aria-hidden": "true" }, h("video", { autoplay: true, playsinline: true }), overlay);
  }

  /** @param {() => void} close @returns {Drawing} */
  draw(close) {
    const { scan, reading, isFilming } = this;
    const cards = split(scan.known + (reading?.cards ?? ""));
    const finish = (/** @type {boolean} */ isAccepted) => () => {
      close();
      this.done(cards, isAccepted);
    };
    const waiting = this.isReading || isFilming ? "Reading…" : "Take a photo in which a corner of each card shows.";
    const onchange = (/** @type {Event} */ event) => this.readPhoto(/** @type {HTMLInputElement} */ (event.target));
    const verdict = h(
      "div.verdict",
      {},
      h("input", { id: "photo", type: "file", accept: "image/*", capture: "environment", hidden: true, onchange }),
      h(this.problem ? "p.problem" : "p", { role: "status" }, this.problem || (reading?.advice ?? waiting)),
      h("div", {}, cards.length > 0 && cardFaces(cards, this.isSecret && !this.isPeeking)),
      !isFilming && button({ label: "Take a photo", icon: "camera", act: () => this.choosePhoto() }),
      !hasCamera && button({ label: "Use the live camera", look: "quiet", act: () => askForHttps(false) }),
    );
    const foot = [
      this.isSecret && cards.length > 0 && holdButton("Hold to look", (isHeld) => (this.isPeeking = isHeld), true),
      isFilming && button({ label: "Again", isOff: !reading?.isAgreed, act: () => this.film() }),
      button({ label: cards.length > 0 ? "Change" : "Type them", act: finish(false) }),
      button({ label: scan.accept, look: "primary", isGuarded: true, isOff: !reading?.isAgreed, act: finish(true) }),
    ];
    return {
      title: scan.label,
      look: isFilming ? "tall scan" : "",
      body: [verdict, isFilming && this.viewfinder()],
      foot,
    };
  }
}

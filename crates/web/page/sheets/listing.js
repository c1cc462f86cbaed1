// Lists that the host looks up: results, history, statistics and the like.

/** @import { Content, Listing, Part, Row, Topic } from "../types.js" */
import { button, isArmed, isTapArmed, pause } from "../button.js";
import { cardFaces, split } from "../cards/faces.js";
import { h } from "../dom.js";
import { post } from "../net/post.js";
import { changed } from "../state.js";
import { toast, wordsOf } from "../toast.js";
import { take } from "./asks.js";
import { openSheet } from "./sheet.js";

/**
 * One line of a list.
 * @param {Row} row
 * @param {(() => void) | null} act What a tap on it does.
 * @param {Content} extra
 * @param {boolean} disabled
 * @returns {Part}
 */
export function line({ title, note, value, tint }, act = null, extra = null, disabled = false) {
  const words = h("span.words", {}, h("span", {}, title), " ", note && h("small", {}, note), " ");
  const content = [words, extra, value && h("b", { class: tint.toLowerCase() }, value)];
  return h(
    "li",
    {},
    act ? h("button.line", { type: "button", onclick: act, disabled }, content) : h("div.line", {}, content),
  );
}

/**
 * Opens a list, which keeps up with the table.
 * @param {string} title
 * @param {Topic} topic
 * @param {boolean} ticks It changes each second too.
 * @returns {void}
 */
export function openListing(title, topic, ticks = false) {
  /** @type {Listing | null} */
  let listing = null;
  let problem = "";
  /** The screen for which it was last asked for. @type {unknown} */
  let asked = null;
  let isAsking = false;
  const ask = async () => {
    isAsking = true;
    try {
      [listing, problem] = [await post("look", topic), ""];
    } catch (error) {
      problem = wordsOf(error);
    }
    isAsking = false;
    changed();
  };
  const timer = ticks ? setInterval(() => isAsking || ask(), 500) : undefined;
  openSheet(
    (screen) => {
      if (screen !== asked && !isAsking) {
        asked = screen;
        ask();
      }
      const copy = listing?.copy;
      return {
        title,
        look: "tall reading",
        body: [problem && h("p.problem", {}, problem), listing && sections(listing, title)],
        foot: copy && button({ label: "Copy the night as a message", act: () => copyOut(copy) }),
      };
    },
    { onClose: () => clearInterval(timer) },
  );
}

/** @param {Listing} listing @param {string} title @returns {Content} */
function sections({ sections, links, cards, ticks }, title) {
  return sections.map(({ heading, before, rows, after }, place) => {
    const lines = rows.map((row, index) => {
      const tick = ticks.find((one) => one[0] === place && one[1] === index)?.[2];
      if (tick) {
        const box = h("span.tick", {
          class: tick.picked && "ticked",
          role: "img",
          "aria-label": tick.picked ? "Paid" : "Not paid",
        });
        return line(row, () => isTapArmed() && take(tick, pause), box, !isArmed());
      }
      const [link, faces] = place === 0 ? [links[index], cards[index]] : [];
      return line(row, link ? () => openListing(title, link) : null, faces && cardFaces(split(faces)));
    });
    return h(
      "section",
      {},
      heading && h("h3", {}, heading),
      before && h("p.hint", {}, before),
      lines.length > 0 && h("ul.lines", {}, lines),
      after && h("p.hint", {}, after),
    );
  });
}

/** Plain http has no `navigator.clipboard`, but a selection can be copied anywhere. @param {string} text @returns {void} */
function copyOut(text) {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  [...document.querySelectorAll("dialog")].at(-1)?.append(area);
  area.select();
  const isCopied = document.execCommand("copy");
  area.remove();
  toast(isCopied ? "Copied" : "This browser would not copy it");
}

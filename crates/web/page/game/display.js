// A tournament's clock, field and prizes, for a page with no seat that the whole room looks at.

/** @import { Content, Display, Figure } from "../types.js" */
import { letters } from "../button.js";
import { byId, h, show } from "../dom.js";
import { post } from "../net/post.js";
import { state, watch } from "../state.js";

/** How often the host is asked, in milliseconds. Its clock is the one that counts. */
const TICK = 330;

let isAsking = false;
let timer = 0;

/** @param {string} kind @param {Figure[]} list @param {Figure[]} model A row as wide. @returns {Content} */
function figures(kind, list, model = list) {
  if (list.length === 0) return null;
  const longest = Math.max(1, ...model.map(([, figure]) => figure.length));
  const cells = list.map(([name, figure]) => h("p", {}, h("small", {}, name), " ", h("b", {}, figure)));
  return h(`div.${kind}`, { class: letters(Math.ceil((longest * model.length) / 6)) }, cells);
}

/** @param {Display} display @returns {Content} */
function board({ period, time, blinds, field, prizes, spotlight }) {
  const top = spotlight
    ? h(
        "div.spotlight",
        {},
        h("b", { class: spotlight.who.length > 14 && "long" }, spotlight.who),
        " ",
        h("span", {}, spotlight.what),
        spotlight.notes.map((note) => h("small", {}, note)),
        time && h("small.notable", {}, `${period} · ${time}`),
      )
    : h("div.clock", {}, h("span", {}, period), " ", h("b", { class: time.length > 5 && "long", role: "timer" }, time));
  // At the end the prizes take the room of the blinds and the field.
  const rows = blinds.length > 0 ? [prizes] : [0, 4, 8].map((first) => prizes.slice(first, first + 4));
  return [top, figures("blinds", blinds), figures("field", field), rows.map((row) => figures("prizes", row, rows[0]))];
}

/** @returns {Promise<void>} */
async function ask() {
  if (isAsking || !state.screen || state.trouble || document.hidden) return;
  isAsking = true;
  // The page's own link says so if the host is silent.
  const listing = await post("look", "Display").catch(() => null);
  isAsking = false;
  if (listing?.display) show(byId("board"), board(listing.display));
}

watch((screen) => {
  const isOn = screen.isTournament && !screen.controls;
  byId("game").classList.toggle("big", isOn);
  if (isOn === (timer !== 0)) return;
  clearInterval(timer);
  timer = isOn ? setInterval(ask, TICK) : 0;
});

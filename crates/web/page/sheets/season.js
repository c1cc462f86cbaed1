// Who is up, among this table's players, over the nights that the host has saved.

/** @import { Chart, Content, Dates, Part, Season } from "../types.js" */
import { button } from "../button.js";
import { h } from "../dom.js";
import { post } from "../net/post.js";
import { changed } from "../state.js";
import { wordsOf } from "../toast.js";
import { line } from "./listing.js";
import { openSheet } from "./sheet.js";

/** The host may first have to read every night that it has. */
const PATIENCE = 60_000;
/** A chart's size, the box of its lines, and the height of a label. */
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM, PITCH] = [360, 220, 58, 280, 10, 192, 14];

/** @returns {void} */
export function openSeason() {
  /** @type {Season | null} */
  let season = null;
  /** @type {Dates} */
  let dates = ["", ""];
  let problem = "";
  const ask = async (/** @type {Dates} */ asked) => {
    dates = asked;
    try {
      const answer = await post("season", asked, { patience: PATIENCE });
      if (asked === dates) [season, problem] = [answer, ""];
    } catch (error) {
      if (asked === dates) problem = wordsOf(error);
    }
    changed();
  };
  /** Counts the taps on a period, each of which fills the two fields in afresh. */
  let fills = 0;
  const period = (/** @type {Season["periods"][number]} */ [label, own]) => {
    const act = () => {
      fills++;
      ask(own);
    };
    return button({ label, picked: own.join() === dates.join(), act });
  };
  const field = (/** @type {string} */ label, /** @type {number} */ end) => {
    const onchange = (/** @type {Event} */ event) => {
      const day = /** @type {HTMLInputElement} */ (event.target).value;
      ask(end ? [dates[0], day] : [day, dates[1]]);
    };
    return h("label", {}, h("small", {}, label), h("input", { type: "date", key: fills, value: dates[end], onchange }));
  };
  ask(dates);
  openSheet(() => ({
    title: "Season",
    look: "tall reading",
    body: [
      season && [h("div.tabs.periods", {}, season.periods.map(period)), h("div.dates", {}, ["From", "To"].map(field))],
      problem ? h("p.problem", {}, problem) : season ? leagues(season) : h("p.hint", {}, "Adding up the nights…"),
    ],
  }));
}

/** @param {Season} season @returns {Content} */
function leagues({ sections, charts }) {
  return sections.map(({ heading, rows }, index) => {
    const lines = rows.map((row) => line(row));
    const chart = charts[index];
    return h("section", {}, heading && h("h3", {}, heading), chart && plot(chart), h("ul.lines", {}, lines));
  });
}

/** @param {Chart} chart @returns {Part} */
function plot({ dates, marks, lines }) {
  const [low = 0, high = 1] = [marks[0]?.[0], marks.at(-1)?.[0]];
  const x = (/** @type {number} */ point) => LEFT + ((RIGHT - LEFT) * point) / dates.length;
  const y = (/** @type {number} */ amount) => BOTTOM - ((BOTTOM - TOP) * (amount - low)) / (high - low);
  const grid = marks.map(([amount, label]) => [
    h("polyline.rule", { class: amount === 0 && "zero", points: `${LEFT},${y(amount)} ${RIGHT},${y(amount)}` }),
    h("text.mark", { x: LEFT - 6, y: y(amount) }, label),
  ]);
  // The best player is first, so the names run downwards, each clear of the last.
  let ceiling = TOP;
  const drawn = lines.map(({ label, colour, profit }, rank) => {
    const ink = `rgb(${colour.join()})`;
    const points = profit.flatMap((amount, point) => (amount === null ? [] : `${x(point)},${y(amount)}`));
    const at = Math.max(ceiling, Math.min(y(profit.at(-1) ?? 0), BOTTOM - PITCH * (lines.length - 1 - rank)));
    ceiling = at + PITCH;
    return [
      h("polyline", { points: points.join(" "), stroke: ink }),
      h("text", { x: RIGHT + 6, y: at, fill: ink }, label),
    ];
  });
  const span = [...new Set([dates[0], dates.at(-1)])].join(" to ");
  const props = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Profit, ${span}` };
  return h("svg.chart", props, grid, drawn, h("text.mark", { x: RIGHT, y: HEIGHT - 10 }, span));
}

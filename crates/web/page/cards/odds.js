// A player's odds, which are worked out on the phone, since only it knows their cards.

/** @import { Content, Entry, Odds, Screen } from "../types.js" */
import { holdButton } from "../button.js";
import { h } from "../dom.js";
import { changed, watch } from "../state.js";
import { wordsOf } from "../toast.js";
import { Background } from "./background.js";
import { cardFaces, split } from "./faces.js";
import { holeOf } from "./holes.js";

/** As many answers are kept as there can be players on one device. */
const KEPT = 10;
const WORKING = "Working out the odds…";

const background = new Background("odds");
/** Each question's odds, or the words that stand in for them. @type {Map<string, Odds | string>} */
const answers = new Map();
let isPeeking = false;

// Fetching the module only when cards are entered would tell the network that they had been.
watch((screen) => screen.cards.hasOdds && background.start());

/** @param {Entry} entry @param {string[]} hole @returns {Odds | string} */
function oddsOf({ odds }, hole) {
  if (odds?.Err) return odds.Err;
  const question = { hole: hole.join(""), situation: odds?.Ok };
  const key = JSON.stringify(question);
  if (!answers.has(key)) {
    answers.set(key, WORKING);
    for (const old of [...answers.keys()].slice(0, -KEPT)) answers.delete(old);
    background
      .call("odds", question)
      .catch(wordsOf)
      .then((answer) => {
        answers.set(key, answer);
        changed();
      });
  }
  return answers.get(key) ?? WORKING;
}

/** The odds in a line, under the table. @param {Screen} screen @returns {Content} */
export function oddsStrip(screen) {
  const { hasOdds, holders, player, isShared, isShowdown } = screen.cards;
  if (!hasOdds) return null;
  const entry = holders.find((one) => one.odds && one.player === player && !isShowdown);
  const hole = holeOf(screen, player);
  if (!entry || hole.length === 0)
    return h("div.strip", {}, entry && h("p.hint", {}, "Enter your cards to see your odds"));
  const odds = oddsOf(entry, hole);
  const isHidden = isShared && !isPeeking && !entry.odds?.Err;
  const told = typeof odds === "string" ? odds : odds.brief.join(" · ");
  return h(
    "div.strip",
    {},
    h(
      isHidden || typeof odds === "string" ? "p.hint" : "p",
      {},
      isHidden ? `Hold the eye for ${entry.label}'s odds` : told,
    ),
    isShared && holdButton("Hold for the odds", (isHeld) => (isPeeking = isHeld), true),
  );
}

/** The odds in full, if the table gives any. @param {Entry} entry @param {string[]} hole @returns {Content} */
export function oddsPanel(entry, hole) {
  if (!entry.odds) return null;
  const odds = oddsOf(entry, hole);
  if (typeof odds === "string") return h("p.hint", {}, odds);
  const figures = odds.figures.map(([figure, name]) => h("p", {}, h("b", {}, figure), " ", h("small", {}, name)));
  const outs = odds.outs.map(([kind, cards]) => h("p.outs", {}, h("span", {}, kind), cardFaces(split(cards))));
  const chances = odds.byRiver.map(([kind, value, words]) =>
    h("p.chance", {}, h("span", {}, kind), h("progress", { value, "aria-hidden": "true" }), h("span", {}, words)),
  );
  return [
    h("div.figures", {}, figures),
    h("p.hint", {}, odds.basis),
    odds.outsHeading && [h("h3", {}, odds.outsHeading), outs],
    chances.length > 0 && [h("h3", {}, "By the river"), chances],
  ];
}

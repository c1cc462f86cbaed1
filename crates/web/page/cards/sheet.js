// Entering real cards, showing them, and the odds that they give.
//
// Hole cards that have been entered appear only while a button is held. On a device with several
// players they are entered face down too, and their odds are hidden with them.

/** @import { Content, Entry, Screen } from "../types.js" */
/** @import { Drawing } from "../sheets/sheet.js" */
import { button, holdButton } from "../button.js";
import { h } from "../dom.js";
import { send } from "../net/send.js";
import { offer, ownSheets, take } from "../sheets/asks.js";
import { openSheet } from "../sheets/sheet.js";
import { changed, state } from "../state.js";
import { cardFaces, split } from "./faces.js";
import { holeOf, noteHole, otherHoles } from "./holes.js";
import { oddsPanel } from "./odds.js";
import { Picker } from "./picker.js";
import { openScan } from "./scan.js";

ownSheets.set("cards", openCards);

/** @returns {void} */
export function openCards() {
  if (!state.screen) return;
  const sheet = new CardsSheet(state.screen);
  openSheet((screen, close) => sheet.draw(screen, close));
}

/**
 * Opens the sheet with cards that were misread, of which the wrong one can be replaced.
 * @param {number | null} player With none, they are the board.
 * @param {string[]} cards
 * @returns {void}
 */
export function correctCards(player, cards) {
  const entry = state.screen?.cards.holders.find((one) => one.player === player);
  if (!state.screen || !entry) return;
  const sheet = new CardsSheet(state.screen);
  sheet.turnTo(entry);
  sheet.draft = cards;
  openSheet((screen, close) => sheet.draw(screen, close));
}

/** What tells one holder of cards from the others. @param {Entry} entry @returns {number | string} */
function keyOf(entry) {
  return entry.player ?? entry.label;
}

/** The cards that someone who opens the sheet most likely means. @param {Screen} screen @returns {Entry | undefined} */
function likeliest(screen) {
  const { holders, player, isShowdown } = screen.cards;
  if (isShowdown) return holders.find((entry) => entry.isMissing) ?? holders.at(-1);
  const own = holders.find((entry) => player !== null && entry.player === player);
  const board = holders.find((entry) => entry.player === null && entry.isMissing);
  return own && (!board || holeOf(screen, player).length === 0) ? own : (board ?? holders[0]);
}

class CardsSheet {
  /** @type {number | string | undefined} */
  key = undefined;
  picker = new Picker();
  /** The cards picked so far, if they are being changed. @type {string[] | null} */
  draft = null;
  isPeeking = false;
  close = () => {};

  /** @param {Screen} screen */
  constructor(screen) {
    this.deal = JSON.stringify(screen.cards.deal);
    this.turnTo(likeliest(screen));
  }

  /** @param {Entry | undefined} entry @returns {void} */
  turnTo(entry) {
    [this.key, this.picker, this.draft, this.isPeeking] = [entry && keyOf(entry), new Picker(), null, false];
  }

  /** @param {Screen} screen @param {() => void} close @returns {Drawing | null} */
  draw(screen, close) {
    const { holders, deal } = screen.cards;
    const entry = holders.find((one) => keyOf(one) === this.key) ?? holders[0];
    if (!entry || JSON.stringify(deal) !== this.deal) return null;
    if (keyOf(entry) !== this.key) this.turnTo(entry);
    this.close = close;
    const tabs = holders.map((one) => {
      const act = () => {
        this.turnTo(one);
        changed();
      };
      return button({ label: one.label, picked: one === entry, act });
    });
    const scan = () => openScan(screen, entry, (cards, isAccepted) => this.scanned(entry, cards, isAccepted));
    const head = [
      h("div.tabs", {}, tabs),
      entry.scan && button({ label: entry.scan.label, icon: "camera", act: scan }),
      entry.note && h("p.hint", {}, entry.note),
    ];
    const body = [h("div.holders", {}, head), this.cards(screen, entry)];
    return { title: "Cards", look: "tall entry", body, foot: this.buttons(screen, entry) };
  }

  /** The picker, or a player's cards and odds once they are entered. @param {Screen} screen @param {Entry} entry @returns {Content} */
  cards(screen, entry) {
    const { isShared, isShowdown } = screen.cards;
    const known = entry.known ? split(entry.known) : holeOf(screen, entry.player);
    if (entry.player !== null && !this.draft && known.length > 0) {
      const isHidden = !entry.known && !this.isPeeking;
      const hidden = h(
        "p.hint",
        {},
        "These cards are entered, and hidden. Shield the screen, and hold the button to look.",
      );
      const kept = !entry.known && h("p.hint", {}, "No other device knows these cards until you show them.");
      const faces = cardFaces(known, isHidden);
      return h("div.held", {}, isHidden && isShared ? hidden : [faces, oddsPanel(entry, known) ?? kept]);
    }
    return this.picker.draw({
      cards: this.draft ?? known,
      count: entry.count,
      // On a shared device, a key that cannot be pressed would give another player's card away.
      taken: [...split(entry.taken), ...(isShared ? [] : otherHoles(screen, entry.player))],
      isSecret: entry.player !== null && isShared && !isShowdown,
      set: (cards) => this.set(screen, entry, cards),
    });
  }

  /** Noting cards tells nobody, so it needs no button. @param {Screen} screen @param {Entry} entry @param {string[]} cards @returns {void} */
  set(screen, entry, cards) {
    this.draft = cards;
    if (entry.player === null || screen.cards.isShowdown || cards.length < entry.count) return;
    noteHole(screen, entry.player, cards);
    this.draft = null;
  }

  /** @param {Entry} entry @param {string[]} cards @param {boolean} isAccepted @returns {void} */
  scanned(entry, cards, isAccepted) {
    this.turnTo(entry);
    this.draft = cards;
    if (isAccepted && entry.command) this.tell(entry, cards);
    else if (isAccepted && state.screen) this.set(state.screen, entry, cards);
    changed();
  }

  /** @param {Screen} screen @param {Entry} entry @returns {Content} */
  buttons(screen, entry) {
    const noted = this.draft || entry.known ? [] : holeOf(screen, entry.player);
    const cards = this.draft ?? noted;
    const change = () => {
      this.draft = [];
      changed();
    };
    const done = () => {
      // Scanned cards that were brought here to be corrected, and were right after all.
      if (this.draft) this.set(screen, entry, this.draft);
      this.close();
    };
    const { muck } = entry;
    const tell = { look: "primary", keys: ["enter"], isGuarded: true, act: () => this.tell(entry, cards) };
    const isBoard = entry.player === null;
    return [
      noted.length > 0 && holdButton("Hold to look", (isHeld) => (this.isPeeking = isHeld)),
      noted.length > 0 && button({ label: "Change", act: change }),
      muck && offer(muck, { label: "Muck", act: () => take(muck, this.close) }),
      entry.command && (this.draft || !isBoard)
        ? button({ ...tell, label: isBoard ? "Set the board" : "Show", isOff: !isBoard && cards.length < entry.count })
        : button({ label: "Done", keys: ["enter"], act: done }),
    ];
  }

  /** Tells the table, and at a showdown turns to the next cards that it lacks. @param {Entry} entry @param {string[]} cards @returns {Promise<void>} */
  async tell(entry, cards) {
    if (!(await send(entry.command, cards.join("")))) return;
    const now = state.screen?.cards;
    const next = now?.isShowdown && now.holders.find((one) => one.isMissing && keyOf(one) !== keyOf(entry));
    if (next) this.turnTo(next);
    else this.close();
    changed();
  }
}

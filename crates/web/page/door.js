// The first screen: who is joining, or who is coming back.

/** @import { Content, Sent, Welcome } from "./types.js" */
/** @import { Fault } from "./net/post.js" */
import { button } from "./button.js";
import { byId, h, show } from "./dom.js";
import { NOT_SEATED, post } from "./net/post.js";
import { newToken, useToken } from "./net/token.js";
import { keep, recall } from "./store.js";

const door = byId("door");
const RETRY = 600;

/** @param {Content} content @returns {void} */
function draw(content) {
  door.hidden = false;
  show(door, [h("header", {}, h("img", { src: "/page/icon.svg", alt: "" }), h("h1", {}, "PokAR")), content]);
}

/**
 * Waits until this page has a place at the table.
 * @param {string[]} tokens Those to try before asking who it is.
 * @param {string} notice Why it has none now, if it had one.
 * @returns {Promise<Sent>}
 */
export async function enter(tokens, notice = "") {
  /** @type {() => Promise<Sent>} */
  const ask = () => new Promise((seated) => new Form(notice, seated).knock());
  const sent = (await comeBack(tokens)) ?? (await ask());
  door.hidden = true;
  show(door, null);
  return sent;
}

/** @param {string[]} tokens @returns {Promise<Sent | null>} */
async function comeBack([token, ...others]) {
  while (token) {
    try {
      const { shown } = await post("poll", {}, { as: token, patience: 2000 });
      useToken(token);
      return shown;
    } catch (error) {
      const fault = /** @type {Fault} */ (error);
      if (fault.status === NOT_SEATED) return comeBack(others);
      draw(h("p.hint", { role: "status" }, fault.message));
      await new Promise((later) => setTimeout(later, RETRY));
    }
  }
  return null;
}

class Form {
  /** The same for each try, so that a join whose answer was lost is not made twice. */
  token = newToken();
  pass = location.pathname.replaceAll("/", "");
  /** @type {Welcome | null} */
  welcome = null;
  /** How many players share this device. */
  count = 1;
  /** The address has no pass that the host takes. */
  needsPass = this.pass === "";
  isJoining = false;

  /** @param {string} problem @param {(sent: Sent) => void} seated */
  constructor(problem, seated) {
    this.problem = problem;
    this.seated = seated;
  }

  /** @returns {Promise<void>} */
  async knock() {
    this.draw();
    if (this.needsPass) return;
    try {
      this.welcome = await post("knock", { pass: this.pass });
      const own = this.welcome.strays.find((stray) => stray.sure);
      if (own) return await this.join([], own.device);
    } catch (error) {
      const fault = /** @type {Fault} */ (error);
      this.needsPass = !fault.isPassing;
      this.problem ||= fault.message;
    }
    if (!this.isJoining) this.draw();
  }

  /** @param {string[]} players @param {number | null} stray @returns {Promise<void>} */
  async join(players, stray = null) {
    if (this.isJoining) return;
    const pass = this.needsPass ? (this.typed("pass")[0] ?? "").replace(/[\s/-]/g, "") : this.pass;
    [this.isJoining, this.problem] = [true, ""];
    this.draw();
    useToken(this.token);
    try {
      const { shown } = await post("join", { pass, players, stray });
      history.replaceState(null, "", `/${encodeURIComponent(pass)}`);
      this.seated(shown);
    } catch (fault) {
      [this.isJoining, this.problem] = [false, /** @type {Fault} */ (fault).message];
      this.draw();
    }
  }

  /** @param {string} field @returns {string[]} */
  typed(field) {
    const inputs = [...door.querySelectorAll("input")].filter((input) => input.name === field);
    return inputs.map((input) => input.value.trim()).filter(Boolean);
  }

  /** @param {Event} event @returns {void} */
  submit(event) {
    event.preventDefault();
    const players = this.typed("name");
    if (players.length > 0) {
      keep("name", players[0]);
      this.join(players);
      return;
    }
    this.problem = "Type a name first.";
    this.draw();
  }

  /** @returns {void} */
  addPlayer() {
    this.count += 1;
    this.draw();
    [...door.querySelectorAll("input")].findLast((input) => input.name === "name")?.focus();
  }

  /** @returns {void} */
  draw() {
    const { welcome } = this;
    const plain = { type: "text", autocomplete: "off", spellcheck: "false", enterkeyhint: "go" };
    const name = (/** @type {unknown} */ _, /** @type {number} */ index) => {
      const value = index === 0 ? recall("name", "") : "";
      const input = h("input", { ...plain, name: "name", dir: "auto", autocapitalize: "words", value });
      return h("label", {}, index === 0 ? "Your name" : `Player ${index + 1}`, input);
    };
    const strays = (welcome?.strays ?? []).filter((stray) => stray.players.length > 0);
    const back = strays.map(({ device, players }) =>
      button({ label: `Back as ${players.join(" and ")}`, look: "calm", act: () => this.join([], device) }),
    );
    const pass = h("label", {}, "The table's code", h("input", { ...plain, name: "pass", autocapitalize: "none" }));
    draw([
      h(
        "div.about",
        {},
        h("p", {}, welcome?.stakes),
        h("p.hint", {}, welcome?.players[0] && `At the table: ${welcome.players.join(", ")}`),
      ),
      h(
        "form",
        { onsubmit: (event) => this.submit(event) },
        h("div", {}, back),
        h("div", {}, Array.from({ length: this.count }, name)),
        h("div", {}, this.needsPass && [pass, h("p.hint", {}, "It is the end of the address that the host shows.")]),
        h("p.problem", { role: "alert" }, this.problem),
        h("button.primary", { type: "submit", disabled: this.isJoining }, "Join"),
        button({ label: "Add a player on this phone", look: "quiet", act: () => this.addPlayer() }),
        button({ label: "Only show the table", look: "quiet", act: () => this.join([]) }),
      ),
    ]);
  }
}

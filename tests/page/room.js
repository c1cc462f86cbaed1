// A host and phones in real Chromium, all on loopback.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { Native, PATIENCE, Wifi } from "./native.js";

/** A browser counts loopback as secure. So phones call this address, which Chromium is told is loopback. */
export const LAN = "192.0.2.7";
export const PORTRAIT = { width: 390, height: 844 };
export const LANDSCAPE = { width: 844, height: 390 };

export class Room {
  folder = mkdtempSync(join(tmpdir(), "pokar-page-"));
  natives = [];
  wifis = [];
  /** Script errors, and whatever the content security policy refused. */
  faults = [];
  browser = null;
  /** A file that stands in for the phones' cameras. */
  film = null;

  /** Runs `play` in a room whose host was started with these arguments, and then clears up. */
  static async open(args, play) {
    const room = new Room();
    try {
      room.host = room.native("host", ["host", "--name", "Ann", "--listen", "127.0.0.1:0", ...args]);
      room.web = await room.host.web();
      const outcome = await play(room);
      assert.deepEqual(room.faults, []);
      return outcome;
    } catch (error) {
      const pages = room.browser?.contexts().flatMap((context) => context.pages()) ?? [];
      const read = (page) => page.locator("body").ariaSnapshot({ timeout: 2000 }).catch(String);
      console.error([...room.faults, ...(await Promise.all(pages.map(read)))].join("\n\n"));
      throw error;
    } finally {
      await room.browser?.close();
      await Promise.all(room.natives.map((native) => native.kill()));
      for (const wifi of room.wifis) wifi.close();
      rmSync(room.folder, { recursive: true });
    }
  }

  native(name, args) {
    const native = new Native(join(this.folder, name), args);
    this.natives.push(native);
    return native;
  }

  async guest(name) {
    const guest = this.native(name, ["join", this.web.href, "--name", name, "--listen", "127.0.0.1:0"]);
    await guest.until((state) => state.you.includes(name));
    return guest;
  }

  async launch() {
    const camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];
    this.browser ??= await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: [
        `--host-resolver-rules=MAP ${LAN} 127.0.0.1, MAP * ~NOTFOUND`,
        "--no-proxy-server",
        "--enable-unsafe-swiftshader",
        ...(this.film ? [...camera, `--use-file-for-fake-video-capture=${this.film}`] : []),
      ],
    });
    return this.browser;
  }

  /** A phone that has not scanned the code yet. */
  async phone(settings = {}) {
    // Chromium draws in software here, which is too slow for many phones' sliding chips.
    const defaults = { viewport: PORTRAIT, hasTouch: true, isMobile: true, reducedMotion: "reduce" };
    const context = await (await this.launch()).newContext({ ...defaults, ignoreHTTPSErrors: true, ...settings });
    context.setDefaultTimeout(PATIENCE);
    const wifi = await Wifi.to(Number(this.web.port));
    this.wifis.push(wifi);
    context.on("weberror", (error) => this.faults.push(error.error().stack));
    context.on("console", (line) => /Content Security|WebGL:/.test(line.text()) && this.faults.push(line.text()));
    const url = Object.assign(new URL(this.web), { hostname: LAN, port: wifi.port });
    return new Phone(await context.newPage(), wifi, url);
  }

  /** A phone with these players at the table. With none, it is the shared display. */
  async seat(names, settings) {
    const phone = await this.phone(settings);
    await phone.join(names);
    await this.host.until((state) => names.every((name) => state.seats.some((seat) => seat.name === name)));
    return phone;
  }
}

export class Phone {
  constructor(page, wifi, url) {
    Object.assign(this, { page, wifi, url });
  }

  async join([first, ...others]) {
    await this.page.goto(this.url.href);
    await this.page.getByRole("textbox", { name: "Your name" }).fill(first ?? "");
    for (const [index, name] of others.entries()) {
      await this.tap("Add a player");
      await this.page.getByRole("textbox", { name: `Player ${index + 2}` }).fill(name);
    }
    await this.tap(first ? "Join" : "Only show the table");
    await this.button("Menu").waitFor();
  }

  /** The button whose name begins with these words, in the sheet on top if there is one. */
  button(words) {
    const name = new RegExp(`^${words.replace(/[.*+?^$()|[\]\\{}]/g, "\\$&")}(?![\\w/])`);
    const scope = this.page.locator("body:not(:has(dialog)), dialog:last-of-type");
    return scope.getByRole("button", { name });
  }

  async tap(...buttons) {
    for (const words of buttons) await this.button(words).tap();
  }

  /** Enters cards, as in "AhTd", on the picker. */
  async pick(cards) {
    const ranks = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
    const suits = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
    for (const [rank, suit] of cards.match(/../g)) await this.tap(ranks[rank] ?? rank, suits[suit]);
  }

  sees(words) {
    return this.page.getByText(words).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the page shows the seats and stacks of a native state. */
  async agrees({ seats }) {
    const isShown = (wanted) =>
      [...document.querySelectorAll(".who")].map((who) => who.textContent.trim()).join() === wanted;
    await this.page.waitForFunction(
      isShown,
      seats.map((seat) => `${seat.name} ${seat.stack.toLocaleString("en-US")}`).join(),
    );
  }

  /** Waits for the 3D chips. */
  lit() {
    return this.page.locator(".lit .label").first().waitFor();
  }

  token() {
    return this.page.evaluate(() => JSON.parse(localStorage["pokar.tokens"])[0]);
  }
}

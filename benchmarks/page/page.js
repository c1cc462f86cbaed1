// How quick the page is, in Chromium over loopback: POKAR=target/release/pokar node benchmarks/page/page.js
// docs/reference/page.md gives the method and the figures.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { POKAR } from "../../tests/page/native.js";
import { LAN, Room } from "../../tests/page/room.js";

const ROUNDS = 7;
const TAPS = 30;

/** @param {number[]} numbers @param {number} share @returns {number} */
const quantile = (numbers, share = 0.5) => numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))];
/** @param {number[]} times @returns {string} */
const spread = (times) => `median ${quantile(times).toFixed(1)} ms, worst ${quantile(times, 1).toFixed(1)} ms`;

/** A phone that calls the host with no relay between. @param {Room} room @param {object} [settings] */
async function directPhone(room, settings) {
  const phone = await room.phone(settings);
  phone.url.port = room.web.port;
  return phone;
}

/** From opening the address to a seat with buttons, less the time that a person takes to type. @param {Room} room */
async function firstScreen(room) {
  const [playable, lit, sizes] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    const { page, url } = await directPhone(room, { reducedMotion: "no-preference" });
    // The browser's own start is no part of it.
    await page.waitForTimeout(1000);
    const tools = await page.context().newCDPSession(page);
    await tools.send("Network.enable");
    await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    let bytes = 0;
    tools.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
    await page.addInitScript((name) => {
      window.times = {};
      new MutationObserver(() => {
        const input = document.querySelector("input");
        if (input && !input.value) Object.assign(input, { value: name }).form.requestSubmit();
        if (document.querySelector(".main button")) times.playable ??= performance.now();
        if (document.querySelector(".lit .label")) times.lit ??= performance.now();
      }).observe(document, { subtree: true, childList: true });
    }, `P${round}`);
    await page.goto(url.href, { waitUntil: "commit" });
    const times = await (
      await page.waitForFunction(() => window.times.lit && window.times, null, { polling: 500 })
    ).jsonValue();
    playable.push(times.playable);
    lit.push(times.lit);
    sizes.push(bytes);
    await page.context().close();
  }
  console.log(`first screen: ${(quantile(sizes, 1) / 1000).toFixed(0)} KB, with the 3D chips`);
  console.log(`  playable, CPU slowed four times: ${spread(playable)}`);
  console.log(`  chips drawn: ${spread(lit)}`);
}

/**
 * Taps on each page in turn, and times how long the last page takes to change its text.
 * @param {import("playwright-core").Page[]} pages
 * @param {string} buttons A selector for what may be tapped.
 * @param {string} watched A selector for what changes.
 * @returns {Promise<number[]>}
 */
async function timeTaps(pages, buttons, watched) {
  const onAll = (work, given) => Promise.all(pages.map((page) => page.evaluate(work, given)));
  const times = [];
  while (times.length < TAPS) {
    // The pause after a change, and the chips' slide.
    await new Promise((later) => setTimeout(later, 1200));
    const ready = await onAll(
      ([buttons, watched]) => {
        window.changed = new Promise((seen) => {
          const observer = new MutationObserver(() =>
            seen(performance.timeOrigin + performance.now(), observer.disconnect()),
          );
          observer.observe(document.querySelector(watched), { subtree: true, childList: true, characterData: true });
        });
        return document.querySelector(buttons) !== null;
      },
      [buttons, watched],
    );
    if (!ready.includes(true)) continue;
    const tapped = await pages[ready.indexOf(true)].evaluate((buttons) => {
      const now = performance.timeOrigin + performance.now();
      document.querySelector(buttons).click();
      return now;
    }, buttons);
    await new Promise((later) => setTimeout(later, 200));
    times.push(Math.max(...(await onAll(() => window.changed))) - tapped);
  }
  return times;
}

/** The same with a server that only syncs a line to the disk and tells nine bare pages. @param {Room} room */
async function floor(room) {
  const [streams, file] = [[], openSync(join(room.folder, "floor"), "a")];
  const page = `<button onclick="fetch('/', {method: 'POST'})"></button><p></p><script>
    new EventSource('/stream').onmessage = (event) => (document.querySelector('p').textContent = event.data)</script>`;
  const server = createServer((request, reply) => {
    if (request.url === "/stream") return streams.push(reply.writeHead(200, { "content-type": "text/event-stream" }));
    if (request.method === "POST") {
      writeSync(file, "step\n");
      fsyncSync(file);
      for (const stream of streams) stream.write(`data: ${Date.now()}\n\n`);
    }
    return reply.writeHead(200, { "content-type": "text/html" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const pages = [];
  for (let count = 0; count < 9; count++) pages.push((await room.phone()).page);
  for (const bare of pages) await bare.goto(`http://${LAN}:${server.address().port}/`);
  const times = await timeTaps(pages, "button", "p");
  for (const bare of pages) await bare.context().close();
  server.close();
  closeSync(file);
  return times;
}

/**
 * Nine pages, of which only some run in the browser. The others take their screens and draw nothing.
 * @param {Room} room
 * @param {number} drawn
 * @param {boolean} chips
 * @returns {Promise<number[]>}
 */
async function ninePages(room, drawn, chips) {
  const { origin, pathname } = room.web;
  const pages = [];
  for (let count = 8; count >= 0; count--) {
    const players = count < Math.min(drawn, 8) ? [`P${count}`] : [];
    if (count < drawn) {
      const phone = await directPhone(room);
      await phone.page.addInitScript((chips) => localStorage.setItem("pokar.options", `{"chips":${chips}}`), chips);
      await phone.join(players);
      if (chips) await phone.lit();
      pages.push(phone.page);
      continue;
    }
    const token = String(count).repeat(32);
    const body = JSON.stringify({ pass: pathname.slice(1), players });
    await fetch(`${origin}/api/join`, { method: "POST", headers: { origin, authorization: `Bearer ${token}` }, body });
    get(`${origin}/api/stream?token=${token}`, (events) => events.on("error", () => {}).resume()).on("error", () => {});
  }
  await room.host.play("sitout Ann");
  // Heads-up, the hand would reach its showdown.
  const move = drawn > 2 ? "C" : "F";
  return timeTaps(pages, `.main :is([aria-keyshortcuts=${move}], [aria-keyshortcuts^=D])`, ".status > div");
}

/** @returns {Promise<void>} */
async function taps() {
  const bare = await inRoom(floor)();
  console.log(`a tap on nine bare pages, the floor: ${spread(bare)}`);
  for (const [drawn, chips] of [
    [9, true],
    [9, false],
    [2, true],
  ]) {
    const times = await inRoom((room) => ninePages(room, drawn, chips))();
    const ratio = (quantile(times) / quantile(bare)).toFixed(1);
    console.log(
      `  nine pages, ${drawn} drawn ${chips ? "in 3D" : "as a list"}: ${spread(times)}, ${ratio} times the floor`,
    );
  }
}

/** From the network's return to a page that is up to date, after outages of many lengths. @param {Room} room */
async function comingBack(room) {
  const bo = await room.seat(["Bo"]);
  const times = [];
  for (let round = 1; round <= 2 * ROUNDS; round++) {
    bo.wifi.isUp = { out: false, back: false };
    await room.host.play(`rebuy Ann 1`);
    await new Promise((later) => setTimeout(later, 430 * round));
    bo.wifi.isUp = { out: true, back: true };
    const back = performance.now();
    await bo.agrees(room.host.state);
    times.push(performance.now() - back);
  }
  console.log(`back in step after an outage: ${spread(times)}`);
}

/** Each frame of the mat's film, from its bytes to its pose and its arms. @param {Room} room */
async function tracking(room) {
  room.film = join(room.folder, "mat.y4m");
  execFileSync(POKAR, ["marker", "--out", room.film]);
  const { page, url } = await directPhone(room);
  await page.goto(Object.assign(url, { protocol: "https:" }).href);
  const { times, size } = await page.evaluate(async () => {
    const [{ Module }, { watchCamera }] = await Promise.all([import("/page/wasm.js"), import("/page/stage/camera.js")]);
    const [module, times] = [await Module.load("sight"), []];
    const brief = {
      is_in_play: false,
      is_showdown: false,
      deals: false,
      boards: [],
      board_due: 0,
      hole_cards: 2,
      seats: [],
    };
    return new Promise((done, fail) => {
      const see = ({ picture, bytes }, seconds) => {
        const began = performance.now();
        const [{ size }] = module.call("see", { picture, seconds, brief, aids: {}, isBusy: false }, bytes);
        if (times.push(performance.now() - began) === 300) done({ times, size });
      };
      watchCamera({ see, fail });
    });
  });
  console.log(
    `tracking at ${size.join("x")}: median ${quantile(times).toFixed(1)} ms, 95% within ${quantile(times, 0.95).toFixed(1)} ms`,
  );
}

/** @template T @param {(room: Room) => Promise<T>} work @returns {() => Promise<T>} */
function inRoom(work) {
  return () => Room.open(["--stack", "10000"], work);
}

const parts = { first: inRoom(firstScreen), taps, outages: inRoom(comingBack), tracking: inRoom(tracking) };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();

// What a page may do, and what it gives away.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import test from "node:test";
import { Room } from "./room.js";

/** Posts from inside a page, as its own script would. */
function post(phone, token, route, body) {
  const send = async ([token, route, body]) => {
    const headers = { authorization: `Bearer ${token}` };
    const reply = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
    return { status: reply.status, ...(await reply.json()) };
  };
  return phone.page.evaluate(send, [token, route, body]);
}

test("a name that is markup stays text on every screen", () =>
  Room.open([], async (room) => {
    const name = "<img src=x onerror=alert(1)>";
    const bo = await room.seat([name]);
    const other = await room.phone();
    const isText = async ({ page }) => {
      await page.getByText("<img").first().waitFor();
      assert.equal(await page.locator("img[src=x]").count(), 0);
    };
    await other.page.goto(other.url.href);
    await isText(other);
    await bo.tap("Deal");
    await room.host.until((state) => state.street !== null);
    await room.host.play("fold");
    await bo.lit();
    await isText(bo);
    for (const sheet of ["Players", "Settle up", "History", "Statistics"]) {
      await bo.tap("Menu", sheet);
      await bo.page.locator("dialog").getByText("<img").first().waitFor();
      await isText(bo);
      await bo.tap("Close");
    }
    assert.doesNotMatch(bo.wifi.sent + other.wifi.sent, /GET \/x /);
  }));

test("a forged or replayed request changes nothing, and a removed page is out", () =>
  Room.open([], async (room) => {
    const { host } = room;
    const bo = await room.seat(["Bo"]);
    await room.seat(["Cy"]);
    await bo.tap("Menu", "Players", "Bo", "Top up", "Buy 100");
    await host.until((state) => state.seats[1].stack === 200);
    const { seq } = await host.play("deal");

    const heard = /POST \/api\/act .*?"nonce":\d+\}/s.exec(bo.wifi.sent)[0];
    const replay = connect(Number(room.web.port), "127.0.0.1");
    replay.write(heard, "latin1");
    assert.match(String(await once(replay, "data")), /^HTTP\/1.1 200/);
    replay.destroy();

    const token = await bo.token();
    const seen = (await post(bo, token, "poll", {})).shown.screen.mark;
    assert.equal((await post(bo, "0".repeat(32), "act", { command: { Act: "Fold" }, seen, nonce: 1 })).status, 401);
    const forgeries = [
      { Act: "Fold" },
      { ActFor: [0, "Fold"] },
      { Rebuy: [2, 50] },
      { Correct: [1, 5000] },
      { Transfer: { from: 0, to: 1, chips: 50 } },
      { Rename: [2, "Zed"] },
      { Leave: 2 },
      { Show: [2, "2c7d"] },
      { LiveOdds: true },
      { MoveSeat: [0, 1] },
      { RemoveDevice: 2 },
      "Misdeal",
      "Undo",
    ];
    for (const [index, command] of forgeries.entries()) {
      const { refusal } = await post(bo, token, "act", { command, seen, nonce: index + 1 });
      assert.match(refusal ?? "", /\w/, JSON.stringify(command));
    }
    assert.equal((await host.ask("state", "state")).seq, seq);

    const secret = room.web.hash.split("/").at(-1);
    assert.ok(secret.length > 16 && !bo.wifi.sent.includes(secret), "the link's own invite is never sent");
    await host.play("remove 2");
    await bo.sees("no longer at the table");
    assert.equal((await post(bo, token, "poll", {})).status, 401);
    const pass = room.web.pathname.slice(1);
    assert.equal((await post(bo, "1".repeat(32), "join", { pass, players: ["Di"] })).status, 403);
  }));

test("cards that are not shown change no byte that is sent", async () => {
  /** Each different request of one hand, less what is drawn by chance for each night. */
  const requests = (cards) =>
    Room.open(["--odds"], async (room) => {
      const bo = await room.phone();
      await bo.page.addInitScript(() => {
        let count = 0;
        crypto.getRandomValues = (numbers) => numbers.fill(++count);
      });
      await bo.join(["Bo"]);
      await room.host.until((state) => state.seats.length === 2);
      await room.host.play("deal");
      await room.host.play("raise 6");
      await bo.lit();
      await bo.sees("Enter your cards");
      if (cards) {
        await bo.tap("Cards");
        await bo.pick(cards);
        await bo.tap("Done");
        await bo.page.locator(".strip", { hasText: cards === "AsAh" ? "85%" : "32%" }).waitFor();
      }
      await bo.tap("Fold");
      await bo.tap("Deal");
      await room.host.until((state) => state.hand === 2);
      const sent = bo.wifi.sent
        .replaceAll(`:${bo.wifi.port}`, "")
        .replaceAll(room.web.pathname.slice(1), "PASS")
        .replace(/"stamp":\d+|Content-Length: \d+|Referer: .*\.js/g, "");
      // How often a page asks whether the host is there depends on the clock, and such a request holds no more.
      const isPulse = (request) => /^POST \/api\/(here .*\nnull|poll .*\n\{("after":"[0-9a-f]+")?\})$/s.test(request);
      return [...new Set(sent.split(/(?=(?:GET|POST) \/)/))].filter((request) => !isPulse(request)).sort();
    });
  const none = await requests(null);
  assert.ok(none.some((request) => request.includes('"Fold"')));
  assert.deepEqual(await requests("AsAh"), none);
  assert.deepEqual(await requests("7c2d"), none);
});

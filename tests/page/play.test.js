// Hands played on pages, beside native devices.

import assert from "node:assert/strict";
import test from "node:test";
import { LANDSCAPE, Room } from "./room.js";

const stacks = (state) => state.seats.map((seat) => seat.stack);
const turnOf = (name) => (state) => state.to_act === name;

test("a host, a native guest and three pages agree on side pots, through reloads, an outage and a kill", () =>
  Room.open(["--stack", "100", "--blinds", "1/2"], async (room) => {
    let { host } = room;
    const bo = await room.guest("Bo");
    const cy = await room.seat(["Cy"]);
    const di = await room.seat(["Di"], { viewport: LANDSCAPE });
    const ed = await room.seat(["Ed"]);
    const allAgree = async () => {
      const { epoch, seq } = host.state;
      const other = await bo.until((state) => state.epoch === epoch && state.seq === seq);
      assert.deepEqual(other.seats, host.state.seats);
      for (const phone of [cy, di, ed]) await phone.agrees(host.state);
    };

    // The first hand leaves the stacks uneven.
    await cy.tap("Deal");
    await di.tap("Type an amount", "3", "0", "Raise to 30");
    await ed.tap("Call 30");
    await host.until(turnOf("Ann"));
    await host.play("fold");
    await bo.until(turnOf("Bo"));
    await bo.play("fold");
    await cy.page.reload();
    await cy.tap("Call 28", "Check");
    await di.tap("Type an amount", "2", "0", "Bet 20");
    await ed.tap("Call 20");
    await cy.tap("Fold");
    for (const phone of [di, ed, di, ed]) await phone.tap("Check");
    await ed.tap("Ed wins");
    await di.tap("Agree");
    await host.until((state) => state.street === null);
    assert.deepEqual(stacks(host.state), [100, 99, 70, 50, 181]);
    await allAgree();

    // Ed's phone is off the network as the second begins.
    ed.wifi.isUp = { out: false, back: false };
    await di.tap("Deal");
    await ed.sees("Looking for the host");
    ed.wifi.isUp = { out: true, back: true };
    await ed.tap("All-in", "Go all-in");
    await host.until(turnOf("Ann"));
    await host.play("call");
    await bo.until(turnOf("Bo"));
    await bo.play("fold");
    await cy.button("Call").waitFor();

    // Cy calls while the host is dead, and reloads as soon as it is back.
    await host.kill();
    await cy.tap("Call", "Go all-in");
    await cy.sees("Your move is sent when it answers");
    host = room.native("host", ["resume"]);
    await host.until(() => true, "invite");
    await cy.page.reload();
    await di.tap("Call", "Go all-in");
    await host.until((state) => state.showdown !== null);
    assert.deepEqual(host.state.pots, [200, 60, 60]);
    await allAgree();

    // The best hands have the shortest stacks, so each pot goes to another player.
    for (const [phone, cards] of [
      [di, "AsAh"],
      [cy, "KsKh"],
      [ed, "3c4d"],
    ]) {
      await phone.tap("Show cards");
      await phone.pick(cards);
      await phone.tap("Show");
      await phone.button("Scan the board").waitFor();
    }
    await ed.pick("2c7d9hJsTd");
    await ed.tap("Set the board");
    await host.until((state) => state.boards[0].length === 5);
    await host.play("show QsQh");
    await host.until((state) => state.street === null);
    assert.deepEqual(stacks(host.state), [60, 99, 60, 200, 81]);
    await allAgree();

    const { payments } = await host.ask("settle", "settlement");
    await ed.tap("Menu", "Settle up");
    assert.equal(payments.length, 4);
    for (const { from, to } of payments) await ed.sees(`${from} pays ${to}`);
  }));

test("a move whose answer is lost is applied once", () =>
  Room.open([], async (room) => {
    const bo = await room.seat(["Bo"]);
    await bo.tap("Menu", "Players", "Bo", "Top up");
    bo.wifi.isUp.back = false;
    await bo.tap("Buy 100");
    await room.host.until((state) => state.seats[1].stack === 200);
    await bo.sees("Looking for the host");
    bo.wifi.isUp.back = true;
    await bo.page.reload();
    await bo.tap("Deal");
    const dealt = await room.host.until((state) => state.street !== null);
    assert.ok(bo.wifi.sent.split('"Rebuy"').length > 2, "it was sent again");
    assert.deepEqual(stacks(dealt), [99, 198]);
  }));

test("a move that the table has passed by is dropped, and says so", () =>
  Room.open([], async (room) => {
    const bo = await room.seat(["Bo"]);
    await room.host.play("deal");
    await room.host.play("call");
    await bo.button("Check").waitFor();
    bo.wifi.isUp = { out: false, back: false };
    await bo.tap("Check");
    const { seq } = await room.host.play("for Bo check");
    bo.wifi.isUp = { out: true, back: true };
    await bo.page.getByRole("alert").filter({ hasText: /\w/ }).waitFor();
    await bo.tap("Bet");
    assert.equal((await room.host.until((state) => state.seq > seq)).last, "Bo bets 2");
  }));

test("a second tap does not land on the next player's button", () =>
  Room.open([], async (room) => {
    const phone = await room.seat(["Bo", "Cy"]);
    await room.host.play("deal");
    await room.host.play("call");
    const call = phone.button("Call 1");
    await call.tap({ trial: true });
    const { x, y } = await call.boundingBox();
    // The finger comes down while Bo's button is there, and lifts when Cy's has been ready for a while.
    await phone.page.mouse.move(x + 20, y + 20);
    await phone.page.mouse.down();
    await phone.page.keyboard.press("c");
    await phone.page.locator("button:enabled", { hasText: "Check" }).waitFor();
    await phone.page.mouse.up();
    const { seq } = await room.host.until(turnOf("Cy"));
    await phone.tap("Raise");
    assert.equal((await room.host.until((state) => state.seq > seq)).last, "Cy raises to 4");
  }));

test("with no stream, WebGL, WebAssembly or storage, the page still plays and keeps its seat", () =>
  Room.open([], async (room) => {
    const bo = await room.phone();
    await bo.page.route("**/api/stream*", () => {});
    await bo.page.addInitScript(() => {
      for (const name of ["WebAssembly", "WebGL2RenderingContext", "localStorage"]) delete window[name];
    });
    await bo.join(["Bo"]);
    await room.host.until((state) => state.seats.length === 2);
    await room.host.play("deal");
    await room.host.play("raise 6");
    await bo.tap("Call 4");
    await bo.page.reload();
    await bo.agrees(await room.host.until((state) => state.street === "flop"));
    await bo.tap("Seat of Bo");
    assert.equal(await bo.page.locator(".lit").count(), 0);
  }));

test("after a takeover, one scan of the new host's code gives the seat back", () =>
  Room.open([], async (room) => {
    const bo = await room.guest("Bo");
    const cy = await room.seat(["Cy"]);
    await bo.until((state) => state.seats.length === 3);
    await room.host.kill();
    await bo.play("takeover");
    // At another address the browser has neither its storage nor its cookies.
    await cy.page.context().clearCookies();
    await cy.page.goto(Object.assign(await bo.web(), { hostname: cy.url.hostname }).href);
    await cy.tap("Deal");
    await bo.until((state) => state.street !== null);
    await bo.play("for Ann fold");
    await bo.play("call");
    await cy.tap("Check");
    assert.equal((await bo.until((state) => state.street === "flop")).seats.length, 3);
  }));

test("a turn changes the title and the colour, buzzes, and is read out", () =>
  Room.open([], async (room) => {
    const bo = await room.phone();
    await bo.page.addInitScript(() => {
      window.buzzes = 0;
      navigator.vibrate = () => ++window.buzzes;
    });
    await bo.join(["Bo"]);
    const signs = () =>
      bo.page.evaluate(() => [
        document.title,
        getComputedStyle(document.querySelector(".game"), "::after").opacity,
        buzzes,
      ]);
    await room.host.until((state) => state.seats.length === 2);
    await room.host.play("deal");
    await bo.sees("Waiting for Ann");
    assert.deepEqual(await signs(), ["PokAR", "0", 0]);
    await room.host.play("raise 6");
    await bo.page.locator("[aria-live]", { hasText: "Your turn" }).waitFor();
    assert.deepEqual(await signs(), ["▶ Your turn · 4 to call · PokAR", "1", 1]);
  }));

test("gestures deal, call and fold", () =>
  Room.open([], async (room) => {
    const bo = await room.seat(["Bo"]);
    await bo.lit();
    const touch = await bo.page.context().newCDPSession(bo.page);
    // Each event carries its own time, so that a busy computer makes the same gesture.
    const strokes = async (ready, ...paths) => {
      await bo.button(ready).tap({ trial: true });
      let timestamp = Date.now() / 1000;
      for (const path of paths) {
        for (const [index, [x, y]] of [...path, path.at(-1)].entries()) {
          const type = index === 0 ? "touchStart" : index < path.length ? "touchMove" : "touchEnd";
          timestamp += 0.01;
          await touch.send("Input.dispatchTouchEvent", {
            type,
            timestamp,
            touchPoints: index < path.length ? [{ x, y }] : [],
          });
        }
      }
    };
    await strokes("Deal", [[80, 330]], [[80, 330]]);
    await room.host.until(turnOf("Ann"));
    await room.host.play("raise 6");
    const own = await bo.page.locator(".label.acting", { hasText: "Bo" }).boundingBox();
    const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
    await strokes(
      "Call",
      [0, 40, 120].map((up) => [x, y - up]),
    );
    await bo.tap("Bet");
    await room.host.until(turnOf("Ann"));
    await room.host.play("raise 20");
    await strokes(
      "Fold",
      [250, 300, 400].map((down) => [80, down]),
    );
    assert.deepEqual(stacks(await room.host.until((state) => state.street === null)), [108, 92]);
  }));

test("a player who sits out can come back while the others play, and hears their chips", () =>
  Room.open(["--name", "Cy"], async (room) => {
    const bo = await room.phone();
    await bo.page.addInitScript(() => {
      AudioBufferSourceNode.prototype.start = function () {
        window.loudest = this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, sample));
      };
    });
    await bo.join(["Bo"]);
    await bo.tap("Players", "Bo", "Sit out", "Close");
    await room.host.until((state) => state.seats[2]?.status === "sitting_out");
    await bo.lit();
    await room.host.play("deal");
    await bo.page.waitForFunction(() => window.loudest > 0.01);
    await bo.tap("Sit in");
    await room.host.until((state) => state.seats[2].status === "waiting");
  }));

// A night in money and a tournament's display, with a terminal as the host.

import assert from "node:assert/strict";
import test from "node:test";
import { audit } from "./audit.js";
import { BUILT } from "./native.js";
import { Room } from "./room.js";

const stacks = ({ seats }) => seats.map((seat) => `${seat.name} ${seat.stack}`).join();

test("six play in money, and a latecomer, an early leaver and the message are seen to", () =>
  Room.open(["--players", "Bo", "--blinds", "0.25/0.50", "--stack", "50", "--currency", "EUR"], async (room) => {
    const { host } = room;
    const turnOf = (name) => host.until((state) => state.to_act === name);
    const cy = await room.seat(["Cy"]);
    const shared = await room.seat(["Di", "Ed", "Flo"]);

    await host.play("deal");
    await cy.sees("Total pot €0.75");
    await cy.tap("Will check");
    await audit(cy, "in-advance");
    await shared.tap("3x €1.50", "Raise to €1.50");
    await cy.sees("withdrawn");
    await cy.tap("Will fold");
    await shared.tap("Call €1.50");
    await turnOf("Flo");
    await shared.tap("Fold");
    await turnOf("Ann");
    await host.play("fold");
    await host.play("fold");
    await turnOf("Di");
    await shared.button("Check around").waitFor();
    await audit(shared, "check-around");
    for (const street of ["turn", "river"]) {
      await shared.tap("Check around");
      await host.until((state) => state.street === street);
    }
    await shared.tap("Check around", "Split", "Split €3.75");
    await host.until((state) => stacks(state) === "Ann 5000,Bo 4975,Cy 4950,Di 5050,Ed 5025,Flo 5000");

    await cy.tap("Deal");
    await shared.tap("Type an amount", "2", ".", "5");
    await shared.button("Raise to €2.50").waitFor();
    await audit(shared, "keypad-in-money");
    await shared.page.getByRole("slider", { name: "Size" }).fill("200");
    await shared.tap("Raise to €50.25", "Go all-in", "Call all-in", "Go all-in");
    await turnOf("Ann");
    await host.play("fold");
    await host.play("fold");
    await cy.tap("Fold");
    await shared.tap("Call €49.75");
    await shared.button("Ed wins all").waitFor();
    await audit(shared, "every-pot");
    await shared.tap("Ed wins all");
    await host.until((state) => state.street === null);
    await host.play("reaward 1 Di");
    await cy.sees("Di wins hand 1 after all");

    const gus = await room.seat(["Gus"]);
    await gus.tap("Pick a place", "Bo", "€25");
    await audit(gus, "latecomer");
    await gus.tap("Sit here");
    await host.until((state) => stacks(state) === "Ann 5000,Bo 4975,Gus 2500,Cy 4925,Di 200,Ed 14900,Flo 0");
    await shared.tap("Players", "Add a player");
    await shared.page.getByRole("textbox", { name: "New player's name" }).fill("Hal");
    await audit(shared, "newcomer");
    await shared.tap("Seat", "Ed", "Leave the table");
    await shared.sees("Ed is owed €99.00");
    await shared.tap("Leave", "Close", "Payment", "Flo", "5", "0", "Paid €50.00");
    await host.until((state) => state.last === "Flo has paid Ed 50.00");

    await cy.tap("Menu", "Settle up");
    await cy.page.getByRole("button", { name: /Cy pays Ed/ }).tap();
    await cy.sees("Cy has paid Ed");
    await audit(cy, "paying-up");
    await cy.page.evaluate(() => document.addEventListener("copy", ({ target }) => (window.copied = target.value)));
    await cy.tap("Copy the night");
    assert.equal(await cy.page.evaluate(() => window.copied), (await host.ask("share", "share")).message);

    await cy.tap("Close", "Menu", "Season");
    await cy.sees("Cash games in EUR, 1 night");
    await cy.sees("+€99.00");
    await audit(cy, "season");
    await cy.tap("Last year");
    await cy.sees("There is no night to add up");
    await cy.page.getByLabel("To", { exact: true }).fill("2999-01-01");
    await cy.sees("+€99.00");
  }));

test("a page keeps its units and its sizes, and types amounts as a keyboard does", () =>
  Room.open(["--stack", "20000", "--blinds", "50/100"], async (room) => {
    const bo = await room.seat(["Bo"]);
    await bo.tap("Menu", "Options", "Raise sizes");
    await bo.page.getByRole("textbox", { name: "Raise sizes" }).fill("4");
    await bo.tap("Set the sizes");
    await bo.sees("is not a size");
    await bo.page.getByRole("textbox", { name: "Raise sizes" }).fill("4x 500x");
    await bo.tap("Set the sizes");
    await bo.sees("4x 500x");
    await audit(bo, "tastes");
    await bo.page.reload();
    await room.host.play("deal");
    await room.host.play("call");
    await bo.button("500x all-in").waitFor();
    await bo.button("Type an amount").tap({ trial: true });
    // All in one task, so that the keypad must listen from the moment that it opens.
    await bo.page.evaluate(() => {
      for (const key of "k300") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
    await bo.button("Raise to 300").waitFor();
    await bo.tap("Close", "Type an amount");
    await bo.sees("From 200");
    await bo.page.keyboard.type("2.5k");
    await bo.tap("Raise to 2,500", "Menu", "Options", "Big blinds", "Close");
    await bo.sees(/Total pot 26.BB/);
  }));

test("a display shows a tournament of ten to the room, up to 3840x2160", () => {
  const players = "Bo,Cy,Maximiliane Schwarzenberger,Ed,Flo,Gus,Hal,Ida";
  const rules = "--tournament --stack 5000 --blinds 25/50 --buy-in 25 --bounty 5 --addon 10:5000 --currency USD";
  return Room.open(["--players", players, ...rules.split(" "), "--break-every", "1"], async (room) => {
    const { host } = room;
    const jo = await room.seat(["Jo"]);
    const display = await room.seat([]);
    await display.sees("15:00");
    await audit(display, "tournament-display");
    await jo.tap("Players", "Jo", "Add on", "Add on", "Close");
    await display.sees("$105");
    for (const line of [
      "deal",
      "allin",
      "call",
      "fold",
      "fold",
      "fold",
      "fold",
      "for Jo fold",
      "fold",
      "fold",
      "fold",
      "win Ed",
    ]) {
      await host.play(line);
    }
    await display.sees("is out in 10th");
    await audit(display, "knockout");

    await display.page.setViewportSize({ width: 3840, height: 2160 });
    for (const [line, words] of [
      ["state", "9 of 10"],
      ["level 4", "Level 4"],
      ["end chips", "ends the tournament"],
    ]) {
      await (line === "state" ? null : host.play(line));
      await display.sees(words);
      await display.page.screenshot({ path: `${BUILT}/tmp/page/3840x2160/${words}.png` });
      const parts = await display.page
        .locator("#board :is(b, small, span)")
        .evaluateAll((all) =>
          all.map((part) => [
            part.getBoundingClientRect().toJSON(),
            Number.parseFloat(getComputedStyle(part).fontSize),
          ]),
        );
      const board = await display.page.locator("#board").boundingBox();
      const fits = ({ left, right, top, bottom }) =>
        left >= 0 && top >= 0 && right <= board.width && bottom <= board.height;
      assert.ok(
        parts.length > 5 && parts.every(([box, size]) => fits(box) && size >= 2160 / 30),
        JSON.stringify(parts),
      );
    }
  });
});

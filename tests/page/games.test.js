// An orbit of dealer's choice, in which each phone picks a game in its turn.

import assert from "node:assert/strict";
import test from "node:test";
import { audit } from "./audit.js";
import { Room } from "./room.js";

const GAMES = "holdem:fixed,omaha,omaha5,omaha-hilo,short-deck,pineapple";

test("an orbit of dealer's choice", () =>
  Room.open(["--odds", "--game", GAMES], async (room) => {
    const { host } = room;
    const [bo, cy] = [await room.seat(["Bo"]), await room.seat(["Cy"])];
    const phones = { Bo: bo, Cy: cy };
    const stacks = () => host.state.seats.map((seat) => seat.stack);
    const step = async (phone, ...taps) => {
      const { seq } = host.state;
      await phone.tap(...taps);
      await host.until((state) => state.seq > seq);
    };
    /** Each player in turn makes the next of these moves. */
    const play = async (moves) => {
      for (const move of moves.split(" ")) {
        const phone = phones[host.state.to_act];
        await (phone ? step(phone, move) : host.play(move.toLowerCase()));
      }
    };
    const look = async (phone, name, ...taps) => {
      await phone.tap(...taps);
      await phone.page.locator("dialog:last-of-type .body > *").first().waitFor();
      await audit(phone, name);
      while ((await phone.page.locator("dialog").count()) > 0) await phone.tap("Close");
    };

    await bo.lit();
    await bo.sees("Ann picks the game");
    assert.equal(await bo.button("Deal").count(), 0);
    await host.play("deal holdem");
    await bo.sees("Fixed-limit hold'em");
    await play("Raise Raise");
    await cy.button("Raise to 8").waitFor();
    assert.equal(await cy.button("All-in").count(), 0);
    await audit(cy, "games-fixed");
    await play("Fold Fold");

    await bo.sees("Bo picks the game");
    await audit(bo, "games-choice");
    await step(bo, "Deal Hi-lo");
    await bo.tap("Cards");
    await bo.pick("Ah2hKd");
    await audit(bo, "games-picker");
    await bo.pick("Qs");
    await bo.tap("Done");
    await bo.page.locator(".strip", { hasText: "% of the pot" }).waitFor();
    assert.equal(await bo.button("All-in").count(), 0);
    await audit(bo, "games-pot-limit");
    await look(bo, "games-odds", "Cards");
    await look(bo, "games-help", "Menu", "Help");
    await step(bo, "Pot", "Raise to 7");
    await play(`Call Call${" Check".repeat(9)}`);
    await bo.sees("Who wins the high half (11)?");
    await audit(bo, "games-high");
    await step(bo, "Cy wins high");
    await cy.button("No low").waitFor();
    await audit(cy, "games-low");
    await step(cy, "Bo wins low");
    await bo.sees("Cy wins 11, Bo 10");
    assert.deepEqual(stacks(), [89, 109, 102]);

    await cy.tap("Menu", "Bomb pot", "Two boards");
    await audit(cy, "games-bomb");
    await step(cy, "Call it");
    await step(cy, "Deal Omaha 5");
    await bo.sees("Deal five cards each, then two flops");
    await play(`Check${" Check".repeat(8)}`);
    await host.play("muck");
    await host.play("board 1 2c7d9hQsQc");
    await host.play("board 2 3c8dThKsKc");
    for (const [phone, cards] of [
      [bo, "KhKd4s5s6s"],
      [cy, "QhQdAsAdJs"],
    ]) {
      await phone.tap("Show cards");
      await phone.pick(cards);
      await step(phone, "Show");
    }
    await bo.sees("Four of a kind, queens · Four of a kind, kings");
    assert.deepEqual(stacks(), [85, 111, 104]);
    await audit(cy, "games-two-boards");
    await bo.tap("Menu", "Options");
    await bo.page.getByRole("switch", { name: "3D chips" }).tap();
    await bo.tap("Close");
    await bo.button("Seat of Bo").waitFor();
    const idle = await bo.button("Seat of Bo").locator(".card.idle b").allTextContents();
    assert.deepEqual(idle, ["4", "5", "6"]);
    await audit(bo, "games-list");

    await step(cy, "Deal Short deck");
    await cy.tap("Cards");
    assert.deepEqual([await cy.button("5").isDisabled(), await cy.button("6").isDisabled()], [true, false]);
    await cy.tap("Close");
    await play("Fold Fold");
    await look(cy, "games-history", "Menu", "History");
    await look(cy, "games-replay", "Menu", "History", "Hand 3");
    await look(cy, "games-statistics", "Menu", "Statistics");
    await cy.tap("Menu", "Statistics", "No-limit short deck");
    await cy.sees("Cy · 1 hand");
  }));

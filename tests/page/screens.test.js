// Every screen that needs no camera, audited.

import test from "node:test";
import { audit } from "./audit.js";
import { Room } from "./room.js";

/** Opens a sheet by these taps, audits it, and closes it again. */
async function visit(phone, name, ...taps) {
  await phone.tap(...taps);
  await phone.page.locator("dialog:last-of-type .body > *").first().waitFor();
  await audit(phone, name);
  while ((await phone.page.locator("dialog").count()) > 0) await phone.tap("Close");
}

test("the screens of a cash game", () =>
  Room.open(["--odds", "--buy-in", "20", "--stack", "25000", "--blinds", "100/200"], async (room) => {
    const { host } = room;
    const turnOf = (name) => host.until((state) => state.to_act === name);
    const bo = await room.phone();
    await bo.page.goto(bo.url.href);
    await bo.sees("At the table: Ann");
    await audit(bo, "door");
    await bo.join(["Bo"]);
    const shared = await room.seat(["שרה", "Maximiliane Schwarzenberger"]);
    await bo.lit();
    await audit(bo, "between");
    await visit(bo, "menu", "Menu");
    await visit(bo, "seat", "Players", "Bo");
    await visit(bo, "rename", "Players", "Bo", "Rename");
    await visit(bo, "https", "Camera");

    await bo.tap("Deal");
    await shared.tap("Cards");
    await shared.pick("9c9d");
    await visit(shared, "hidden-cards");
    await audit(shared, "shared-turn");
    await shared.tap("Pot", "Raise");
    await turnOf("Ann");
    await host.play("call");
    await bo.tap("Cards");
    await bo.pick("Ah");
    await visit(bo, "picker", "king");
    await bo.tap("Cards");
    await bo.pick("AhKh");
    await bo.tap("Done");
    await visit(bo, "keypad", "Type an amount", "2", "00", "0");
    await bo.tap("Call");
    await shared.tap("Call");
    await bo.tap("Cards");
    await bo.pick("Qh7h2c");
    await bo.tap("Set the board");
    await bo.page.locator(".strip", { hasText: "%" }).waitFor();
    await audit(bo, "turn");
    await visit(bo, "odds", "Cards");
    await visit(bo, "all-in", "All-in");
    await bo.tap("All-in", "Go all-in");
    await shared.tap("Fold", "Call", "Go all-in");
    await turnOf("Ann");
    await host.play("call");
    await bo.button("Split").waitFor();
    await audit(bo, "showdown");
    await visit(bo, "run-it", "Run it");
    await visit(bo, "winners", "Split", "Ann", "Bo");
    await bo.tap("Bo wins");
    await shared.button("Agree").waitFor();
    await audit(shared, "agree");
    await shared.tap("Agree");
    await shared.button("Deal").waitFor();
    await audit(shared, "paid");
    await visit(shared, "undo", "Undo");
    await visit(shared, "players", "Players");
    for (const sheet of ["Settle up", "Statistics", "Stakes", "Help", "Options"]) {
      await visit(bo, sheet.toLowerCase().replace(" ", "-"), "Menu", sheet);
    }
    await visit(bo, "hand", "Menu", "History", "Hand 1");
  }));

test("the screens of a full tournament, as chips and as a list", () =>
  Room.open(["--tournament", "--stack", "1500000", "--blinds", "5000/10000"], async (room) => {
    const bo = await room.seat(["Bo"]);
    const display = await room.seat([]);
    const names = ["Christopher", "Di", "محمد", "Flo", "Gus", "Hannelore", "Ivy"];
    await room.native("others", ["join", room.web.href, "--players", names.join()]).play("deal");
    await room.host.until((state) => state.street !== null);
    for (const name of names.slice(1)) await room.host.play(`for ${name} call`);
    await room.host.play("raise 45000");
    await bo.button("Call").waitFor();
    await bo.lit();
    await audit(bo, "nine");
    await audit(display, "display");
    await visit(bo, "clock", "Menu", "Blind clock");
    await bo.tap("Menu", "Options");
    await bo.page.getByRole("switch", { name: "3D chips" }).tap();
    await bo.tap("Close");
    await audit(bo, "list");
    await room.host.kill();
    await bo.tap("Call");
    await bo.sees("Looking for the host");
    await audit(bo, "lost");
  }));

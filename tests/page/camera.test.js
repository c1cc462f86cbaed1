// The move to https, and reading cards. tests/window/ar.rs checks where the chips stand on the mat.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { audit } from "./audit.js";
import { POKAR } from "./native.js";
import { Room } from "./room.js";

/** Saves a picture of cards on a table. Chromium's fake camera takes a JPEG as a film of one frame. */
async function photograph(room, cards, name) {
  const card = ([rank, suit], index) => {
    const [ink, sign] = ["dh".includes(suit) ? "#c11" : "#111", "♣♦♥♠"["cdhs".indexOf(suit)]];
    return `<div style="position: absolute; left: ${190 + 310 * index}px; top: 170px; width: 250px; height: 350px;
      rotate: ${6 * index - 5}deg; border-radius: 16px; background: #f3f0e8; color: ${ink}">
      <div style="width: 60px; margin: 14px 4px; font: bold 48px/1 serif; text-align: center">${rank}<br>${sign}</div></div>`;
  };
  const page = await (await room.launch()).newPage({ viewport: { width: 1280, height: 720 } });
  await page.setContent(`<body style="background: #265c3d">${cards.match(/../g).map(card).join("")}`);
  const path = join(room.folder, name);
  writeFileSync(path, await page.screenshot({ type: "jpeg" }));
  await room.browser.close();
  room.browser = null;
  return path;
}

test("one tap moves to https, keeps the seat, and stands the chips on the mat", () =>
  Room.open([], async (room) => {
    room.film = join(room.folder, "mat.y4m");
    execFileSync(POKAR, ["marker", "--out", room.film]);
    const bo = await room.seat(["Bo"]);
    assert.equal(await bo.page.evaluate(() => isSecureContext), false);
    await bo.page.context().clearCookies();
    await bo.tap("Camera");
    await bo.sees("It will warn");
    await bo.tap("Continue");
    await bo.page.getByRole("button", { name: "Camera", pressed: true }).waitFor();
    await bo.page.getByText("Point the camera").waitFor({ state: "detached" });
    assert.equal(bo.page.url(), `https://${bo.url.host}${bo.url.pathname}`);
    await audit(bo, "ar");
    await bo.tap("Deal", "Camera");
    assert.equal((await room.host.until((state) => state.street !== null)).seats.length, 2);
    await bo.page.waitForFunction(() => document.querySelector("video").srcObject === null);
  }));

test("over plain http a photo is read, and the odds follow", () =>
  Room.open(["--odds"], async (room) => {
    const photo = await photograph(room, "AsAh", "hole.jpg");
    const bo = await room.seat(["Bo"]);
    await bo.tap("Deal", "Cards");
    assert.doesNotMatch(bo.wifi.sent, /reader\.wasm/);
    const choose = async (button, file) => {
      const [chooser] = await Promise.all([bo.page.waitForEvent("filechooser"), bo.tap(button)]);
      await chooser.setFiles(file);
    };
    await choose("Scan my cards", { name: "notes.jpg", mimeType: "image/jpeg", buffer: Buffer.from("no picture") });
    await bo.sees("not a picture");
    await choose("Take a photo", photo);
    await bo.sees("Are these right?");
    await audit(bo, "photo");
    const aces = bo.page.getByRole("img", { name: "ace of spades, ace of hearts" });
    const look = async () => {
      await bo.button("Hold to look").hover();
      assert.equal(await aces.count(), 0);
      await bo.page.mouse.down();
      await bo.page.locator("dialog").locator(aces).waitFor();
      await bo.page.mouse.up();
      await aces.waitFor({ state: "detached" });
    };
    await look();
    await bo.tap("Use these cards");
    await bo.sees("My cards");
    await look();
    await bo.page.locator(".figures", { hasText: "85" }).waitFor();
  }));

test("over https the live camera reads the flop", () =>
  Room.open([], async (room) => {
    room.film = await photograph(room, "Kd7c2h", "flop.mjpeg");
    const bo = await room.phone();
    bo.url.protocol = "https:";
    await bo.join(["Bo"]);
    await bo.tap("Deal");
    await room.host.until((state) => state.to_act === "Ann");
    await room.host.play("call");
    await bo.tap("Check", "Cards", "Board", "Scan the board");
    await bo.sees("Are these right?");
    await audit(bo, "scan");
    await bo.tap("Set the board");
    assert.deepEqual((await room.host.until((state) => state.boards[0].length > 0)).boards, [["Kd", "7c", "2h"]]);
  }));

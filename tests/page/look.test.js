// What the table keeps in sight, and what it keeps hidden.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BUILT, PATIENCE } from "./native.js";
import { LANDSCAPE, PORTRAIT, Room } from "./room.js";

const SIZES = [PORTRAIT, LANDSCAPE, { width: 1280, height: 720 }];

/** Whether the labels are all inside the stage, and clear of one another and of the notices. It runs in the page. */
function isClear({ width, labels, notice }) {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
  const [[stage], all] = [boxes("#stage"), [...boxes(".label"), ...boxes(notice)]];
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isInside = (box) => box.left >= stage.left && box.right <= stage.right && box.bottom <= stage.bottom;
  return (
    innerWidth === width &&
    all.length === labels + 1 &&
    boxes(".label").every(isInside) &&
    all.every((box, index) => !all.slice(0, index).some((other) => meet(box, other)))
  );
}

test("ten seats and numbered side pots stay clear of one another, of a toast and of a notice", () =>
  Room.open(["--stack", "5000", "--blinds", "25/50"], async (room) => {
    const bo = await room.seat(["Bo"]);
    const names = ["Christopher", "Di", "Ed", "Flo", "Gus", "Hannelore", "Ivy", "Jo"];
    const others = room.native("others", ["join", room.web.href, "--players", names.join()]);
    await others.until((state) => state.seats.length === 10);
    for (const line of ["correct Di 1500", "correct Ed 3000", "deal"]) await room.host.play(line);
    for (const name of ["Di", "Ed"]) await room.host.play(`for ${name} allin`);
    for (const name of ["Flo", "Gus", "Hannelore", "Ivy", "Jo"]) await room.host.play(`for ${name} fold`);
    for (const line of ["raise 4500", "for Bo call", "for Christopher fold"]) await room.host.play(line);
    await bo.page.locator(".label.pot", { hasText: "Side pot 2" }).waitFor();
    const pots = await bo.page.locator(".label.pot small").allTextContents();
    assert.deepEqual(pots, ["Main pot", "Side pot 1", "Side pot 2"]);

    const check = async (name, notice, prepare = () => {}) => {
      for (const size of SIZES) {
        await bo.page.setViewportSize(size);
        await prepare();
        await bo.page.waitForFunction(isClear, { width: size.width, labels: 13, notice });
        await bo.page.screenshot({ path: `${BUILT}/tmp/page/${size.width}x${size.height}/${name}.png` });
      }
    };
    const toast = (words) => import("/page/toast.js").then((module) => module.toast(words));
    await check("toast", ".toast:not(:empty)", () => bo.page.evaluate(toast, "The blinds rise. ".repeat(8)));
    await room.host.kill();
    await bo.sees("Looking for the host");
    await check("notice", ".notices p");
  }));

test("entered cards lie face down on the table, and show while they are held", () =>
  Room.open([], async (room) => {
    const bo = await room.seat(["Bo"]);
    await bo.lit();
    await bo.tap("Deal", "Cards");
    await bo.pick("QsQc");
    await bo.tap("Done");
    await bo.page.locator("#flat").getByRole("img", { name: "a card face down, a card face down" }).waitFor();
    const own = await bo.page.locator(".label.seat", { hasText: "Bo" }).boundingBox();
    // They lie to the right of their owner's chips, which stand under the label.
    const [x, y] = [own.x + own.width / 2 + 90, own.y + own.height + 25];
    const clip = { x: x - 20, y: y - 10, width: 40, height: 20 };
    const until = async (isWanted) => {
      for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
        const png = (await bo.page.screenshot({ clip })).toString("base64");
        if (isWanted(await bo.page.evaluate(whiteness, png))) return;
      }
      assert.fail(`the cards never came to be ${isWanted}`);
    };
    await until((white) => white > 0.02 && white < 0.3);
    await bo.page.mouse.move(x, y);
    await bo.page.mouse.down();
    await until((white) => white > 0.5);
    await bo.page.screenshot({ path: `${BUILT}/tmp/page/390x844/held-cards.png` });
    await bo.page.mouse.up();
    await until((white) => white < 0.3);
  }));

/** The share of a picture that is as light as a card's face. It runs in the page. */
async function whiteness(png) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const blues = pen.getImageData(0, 0, picture.width, picture.height).data.filter((_, index) => index % 4 === 2);
  return blues.filter((blue) => blue > 190).length / blues.length;
}

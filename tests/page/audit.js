// A screen must fit upright and sideways, be easy to tap, and pass axe's checks of accessibility.
// It is also saved as a picture, in tmp/page of the build folder.

import assert from "node:assert/strict";
import axe from "axe-core";
import { BUILT } from "./native.js";
import { LANDSCAPE, PORTRAIT } from "./room.js";

/** It runs in the page. */
function misfits() {
  const scope = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
  const faults = [];
  for (const target of scope.querySelectorAll("button, input[type=text], input[type=date]")) {
    const { left, right, top, bottom, width, height } = target.getBoundingClientRect();
    const name = target.ariaLabel ?? target.textContent;
    const scrolls = target.closest(".body, .flat, .door");
    if (Math.min(width, height) < 44) faults.push(`${name} is ${width} by ${height}`);
    if (left < 0 || right > innerWidth || (!scrolls && (top < 0 || bottom > innerHeight)))
      faults.push(`${name} is outside`);
    const parts = [...target.querySelectorAll(":scope > b, .who")];
    if (parts.some((part) => part.scrollWidth > part.clientWidth)) faults.push(`the amount of ${name} is cut off`);
    const verb =
      target.matches(":is(.main, .minor) button") &&
      /^(Fold|Check|Call|Bet|Raise|Deal)/.test(name) &&
      target.firstChild;
    const lines = verb ? [verb, ...target.querySelectorAll(":scope > small")] : [];
    if (lines.some((line) => line.scrollWidth > line.clientWidth)) faults.push(`${name} is cut off`);
  }
  return faults;
}

export async function audit({ page }, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const size of [LANDSCAPE, PORTRAIT]) {
    await page.setViewportSize(size);
    await page.screenshot({ path: `${BUILT}/tmp/page/${size.width}x${size.height}/${name}.png` });
    assert.deepEqual(await page.evaluate(misfits), [], `${name} at ${size.width}`);
  }
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const told = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  assert.deepEqual(told, [], name);
}

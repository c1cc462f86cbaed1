// For tests/terminal/watch.rs: node watch.js FILM
// In the film a flop lies on the mat, and an arm in a blue sleeve pushes chips from the near side.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { audit } from "./audit.js";
import { PATIENCE } from "./native.js";
import { Room } from "./room.js";

await Room.open(["--camera-deals"], async (room) => {
  room.film = process.argv[2];
  const bo = await room.phone({ viewport: { width: 390, height: 600 } });
  bo.url.protocol = "https:";
  await bo.join(["Bo"]);
  await bo.sees("Camera deals");
  await bo.lit();
  assert.doesNotMatch(bo.wifi.sent, /sight\.wasm/);
  await bo.tap("Deal");
  await room.host.until((state) => state.to_act === "Ann");
  await room.host.play("call");
  await bo.tap("Check", "Camera");

  await bo.tap("The camera read K♥ 9♥ 4♣");
  await room.host.until((state) => state.last.startsWith("Undone"));
  await bo.button("Set the board").waitFor();
  await audit(bo, "mend");
  await bo.tap("Set the board");
  await room.host.until((state) => state.boards[0].length === 3);

  await bo.button("Call it off").waitFor();
  await audit(bo, "countdown");
  await room.host.until((state) => state.last === "Bo bets 2");

  // As the film comes round, the hand lies over the near stack, and must hide its green chips.
  const redness = async () => {
    const label = await bo.page.locator(".label.seat", { hasText: "Bo" }).boundingBox();
    const clip = { x: label.x + label.width / 2 - 12, y: label.y + label.height + 10, width: 24, height: 24 };
    const input = await bo.page.screenshot({ clip });
    const [red, green] = execFileSync("convert", ["-", "-scale", "1x1!", "-depth", "8", "rgb:-"], { input });
    return red - green;
  };
  const deadline = AbortSignal.timeout(PATIENCE);
  for (const isDue of [(level) => level < -30, (level) => level > 40]) {
    while (!isDue(await redness())) deadline.throwIfAborted();
  }
  await bo.tap("Menu", "Options");
  await bo.page.getByRole("switch", { name: "Push chips by hand" }).waitFor();
  await audit(bo, "hands");
});

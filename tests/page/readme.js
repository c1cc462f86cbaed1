// For docs/screenshots/make: node readme.js PICTURE

import { Room } from "./room.js";

await Room.open(["--stack", "1000", "--blinds", "5/10", "--odds"], async (room) => {
  const bo = await room.seat(["Bo"], { deviceScaleFactor: 1.5 });
  await room.native("others", ["join", room.web.href, "--players", "Cy,Di,Ed"]).play("deal");
  await room.host.until((state) => state.street !== null);
  for (const line of ["for Di raise 35", "for Ed fold", "call"]) await room.host.play(line);
  await bo.tap("Cards");
  await bo.pick("KhQh");
  await bo.tap("Done", "Call");
  await room.host.until((state) => state.to_act === "Cy");
  for (const line of ["for Cy call", "board AhTs7h"]) await room.host.play(line);
  await bo.sees("The board is");
  await bo.tap("Check");
  await room.host.until((state) => state.to_act === "Cy");
  for (const line of ["for Cy check", "for Di bet 72", "call"]) await room.host.play(line);
  await bo.page.locator(".strip", { hasText: "a call needs" }).waitFor();
  await bo.page.screenshot({ path: process.argv[2], quality: 85 });
});

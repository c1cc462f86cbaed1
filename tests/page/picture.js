// For tests/terminal/anchor.rs: node picture.js FILM
// In the film a magazine lies on plain felt.

import assert from "node:assert/strict";
import { audit } from "./audit.js";
import { Room } from "./room.js";

await Room.open([], async (room) => {
  room.film = process.argv[2];
  const bo = await room.phone();
  bo.url.protocol = "https:";
  await bo.join(["Bo"]);
  const sizes = [];
  bo.page.on("request", (request) => sizes.push(request.postDataBuffer()?.length ?? 0));
  const stands = () => bo.page.getByText("Point the camera").waitFor({ state: "detached" });
  await bo.tap("Camera");
  await bo.button("Point the camera at the mat").waitFor();
  await audit(bo, "no-mat");
  await bo.tap("Point the camera at the mat");
  await bo.sees("If the outline is wrong");
  await audit(bo, "picture");

  const [first, second] = await Promise.all(
    [0, 2].map((n) => bo.page.locator(".framing polyline").nth(n).boundingBox()),
  );
  await bo.page.mouse.move(first.x + first.width / 2, first.y + first.height / 2);
  await bo.page.mouse.down();
  await bo.page.mouse.move(second.x + 50, second.y - 30);
  await bo.page.mouse.up();
  await bo.tap("Stand the chips here");
  await bo.sees("The outline crosses itself");
  await audit(bo, "picture-refused");
  await bo.tap("Start again");
  await bo.sees("If the outline is wrong");
  await bo.tap("Stand the chips here");
  await stands();
  await bo.tap("Deal");
  await bo.sees("Waiting for Ann");
  await audit(bo, "on-a-picture");

  await bo.page.reload();
  await bo.tap("Camera");
  await bo.page.getByRole("button", { name: "Camera", pressed: true }).waitFor();
  await stands();
  await bo.tap("Menu", "Options", "Use a picture", "Forget the old one", "Close");
  await bo.button("Point the camera at the mat").waitFor();
  assert.ok(Math.max(...sizes) < 1000, "a picture was sent");
});

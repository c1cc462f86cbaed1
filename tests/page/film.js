// For tests/window/ar.rs: node film.js FILM WIDTH HEIGHT PICTURE
// Saves what the page of a table of two shows, once its chips stand on the mat in a film, and prints
// where they stand.

import { Room } from "./room.js";

const [film, width, height, path] = process.argv.slice(2);

await Room.open(["--name", "Bo", "--stack", "20", "--blinds", "5/10"], async (room) => {
  room.film = film;
  const display = await room.phone({ viewport: { width: Number(width), height: Number(height) } });
  display.url.protocol = "https:";
  // Sideways, frames take the way through a canvas that other browsers need.
  await display.page.addInitScript(() => screen.width > screen.height && delete window.VideoFrame);
  await display.join([]);
  await display.tap("Camera");
  await display.page.getByRole("button", { name: "Camera", pressed: true }).waitFor();
  await display.page.getByText("Point the camera").waitFor({ state: "detached" });
  await display.page.screenshot({ path });
  const chips = await display.page.evaluate(async () => (await import("/page/stage/stage.js")).stage.chips());
  console.log(JSON.stringify(chips));
});

// Pages at a table whose host comes back with less than it had.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Room } from "./room.js";

test("a page that the host's cut journal has lost keeps its seat, and mucks an all-in", () =>
  Room.open([], async (room) => {
    await room.guest("Bo");
    const cy = await room.seat(["Cy"]);
    for (const line of ["deal", "allin", "for Bo fold"]) await room.host.play(line);
    await cy.button("Call").waitFor();
    await room.host.kill();

    const night = readFileSync(join(room.host.data, "last"), "utf8").trim();
    const journal = join(room.host.data, "nights", `${night}.jsonl`);
    writeFileSync(journal, `${readFileSync(journal, "utf8").split("\n", 2).join("\n")}\n`);
    const host = room.native("host", ["resume"]);
    await host.until(({ message }) => message.includes("4 steps"), "notice");

    await cy.tap("Call", "Go all-in");
    await cy.tap("Show cards", "Muck", "Muck the hand");
    const { seats } = await host.until((state) => state.seq === 8);
    assert.deepEqual(
      seats.map((seat) => seat.stack),
      [201, 99, 0],
    );
    await cy.agrees(host.state);
  }));

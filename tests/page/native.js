// The native side of a table: `pokar --json`, and a stretch of network that can fail.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";

export const BUILT = process.env.CARGO_TARGET_DIR ?? "target";
export const POKAR = process.env.POKAR ?? `${BUILT}/debug/pokar`;
export const PATIENCE = Number(process.env.POKAR_PATIENCE ?? 60_000);

export class Native extends EventEmitter {
  /** The last line of each type. */
  last = {};

  constructor(data, args) {
    super();
    this.data = data;
    this.child = spawn(POKAR, [...args, "--json", "--data", data], { stdio: ["pipe", "pipe", "inherit"] });
    this.ended = once(this.child, "exit");
    createInterface(this.child.stdout).on("line", (line) => {
      const row = JSON.parse(line);
      this.last[row.type] = row;
      this.emit("line");
    });
  }

  get state() {
    return this.last.state;
  }

  /** Waits until the last line of a type passes a check. */
  async until(check, type = "state") {
    const signal = AbortSignal.timeout(PATIENCE);
    while (!this.last[type] || !check(this.last[type])) {
      await once(this, "line", { signal }).catch(() => {
        throw new Error(`never ${check}, after ${JSON.stringify([this.last.error, this.state])}`);
      });
    }
    return this.last[type];
  }

  /** Types a line, and waits for the step that it makes. */
  async play(line) {
    const { seq } = await this.until(() => true);
    this.child.stdin.write(`${line}\n`);
    return this.until((state) => state.seq > seq);
  }

  /** Types a line, and waits for an answer of a type. */
  ask(line, type) {
    delete this.last[type];
    this.child.stdin.write(`${line}\n`);
    return this.until(() => true, type);
  }

  async web() {
    return new URL((await this.until(() => true, "invite")).web);
  }

  kill() {
    this.child.kill("SIGKILL");
    return this.ended;
  }
}

/** Passes a phone's connections on to a port of loopback, and keeps what the phone sent. */
export class Wifi {
  sent = "";
  sockets = new Set();
  /** A way that is down swallows bytes and reports nothing, as a real one does. */
  isUp = { out: true, back: true };

  static async to(port) {
    const wifi = new Wifi();
    wifi.server = createServer((phone) => wifi.join(phone, connect(port, "127.0.0.1")));
    await once(wifi.server.listen(0, "127.0.0.1"), "listening");
    wifi.port = wifi.server.address().port;
    return wifi;
  }

  join(phone, host) {
    for (const [from, to, way] of [
      [phone, host, "out"],
      [host, phone, "back"],
    ]) {
      // A connection that has lost bytes stays silent for good.
      let isDead = false;
      this.sockets.add(from.setNoDelay());
      from.on("data", (bytes) => {
        if (way === "out") this.sent += bytes.toString("latin1");
        isDead ||= !this.isUp[way];
        if (!isDead) to.write(bytes);
      });
      from.on("error", () => {}).on("close", () => to.destroy());
    }
  }

  close() {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }
}

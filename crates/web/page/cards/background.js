// Runs a WebAssembly module on a thread of its own, so that slow work never holds up a tap.

/** @import { Answers, Shot } from "../types.js" */

const FAILED = "This browser cannot run that part of the page";

export class Background {
  /** @type {Worker | null} */
  worker = null;
  /** Those who wait for an answer, in the order in which they asked. @type {((outcome: { answer?: unknown, error?: string }) => void)[]} */
  waiting = [];

  /** @param {"odds" | "reader"} module */
  constructor(module) {
    this.module = module;
  }

  /** Fetches the module, if that has not been done. @returns {Worker} */
  start() {
    if (this.worker) return this.worker;
    this.worker = new Worker(`/page/cards/worker.js`, { type: "module", name: this.module });
    this.worker.onmessage = (event) => this.waiting.shift()?.(event.data);
    this.worker.onerror = () => {
      this.worker = null;
      for (const answer of this.waiting.splice(0)) answer({ error: FAILED });
    };
    return this.worker;
  }

  /**
   * @template {"odds" | "read_cards"} Name
   * @param {Name} name
   * @param {unknown} request
   * @param {Shot["bytes"]} [bulk]
   * @returns {Promise<Answers[Name]>}
   */
  call(name, request, bulk) {
    this.start().postMessage({ name, request, bulk });
    return new Promise((resolve, reject) => {
      this.waiting.push(({ answer, error }) =>
        error ? reject(new Error(error)) : resolve(/** @type {Answers[Name]} */ (answer)),
      );
    });
  }
}

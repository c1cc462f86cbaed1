// Calls into one of the WebAssembly modules. crates/page/src/lib.rs gives the form of a call.

/** @import { Answers } from "./types.js" */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Module {
  /** @param {"table" | "sight" | "odds" | "reader"} name @returns {Promise<Module>} */
  static async load(name) {
    const { instance } = await WebAssembly.instantiateStreaming(fetch(`/page/built/${name}.wasm`));
    return new Module(instance.exports);
  }

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.functions = /** @type {Record<keyof Answers | "inbox", (length: number) => number>} */ (exports);
  }

  /**
   * @template {keyof Answers} Name
   * @param {Name} name
   * @param {unknown} request
   * @param {ArrayLike<number>} bulk
   * @returns {[Answers[Name], Uint8Array]} The answer, and its bulk bytes, which last until the next call.
   */
  call(name, request = null, bulk = []) {
    const json = encoder.encode(JSON.stringify(request));
    const inbox = this.functions.inbox(json.length + bulk.length);
    new Uint8Array(this.memory.buffer).set(json, inbox);
    new Uint8Array(this.memory.buffer).set(bulk, inbox + json.length);
    const outbox = this.functions[name](json.length);
    const { buffer } = this.memory;
    const lengths = new DataView(buffer, outbox);
    const [jsonLength, bulkLength] = [lengths.getUint32(0, true), lengths.getUint32(4, true)];
    const outcome = JSON.parse(decoder.decode(new Uint8Array(buffer, outbox + 8, jsonLength)));
    if ("Err" in outcome) throw new Error(outcome.Err);
    return [outcome.Ok, new Uint8Array(buffer, outbox + 8 + 4 * Math.ceil(jsonLength / 4), bulkLength)];
  }
}

// The thread of background.js. Its name is that of its module.

import { Module } from "../wasm.js";

const load = () => Module.load(/** @type {"odds" | "reader"} */ (/** @type {unknown} */ (self.name))).catch(() => null);
let loading = load();

self.onmessage = ({ data: { name, request, bulk } }) => {
  // A fetch that failed is tried again, and the chain keeps the answers in order.
  loading = loading.then((module) => module ?? load());
  loading.then((module) => {
    try {
      if (!module) throw new Error("That part of the page could not be loaded");
      self.postMessage({ answer: module.call(name, request, bulk)[0] });
    } catch (error) {
      self.postMessage({ error: /** @type {Error} */ (error).message });
    }
  });
};

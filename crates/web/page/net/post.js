// One request to the host.

/** @import { Replies } from "../types.js" */
import { token } from "./token.js";

export const NOT_SEATED = 401;
export const HOST_MOVED = 410;

/** The host said no, or with the status 0, did not answer. */
export class Fault extends Error {
  /** @param {number} status @param {string} words */
  constructor(status, words) {
    super(words);
    this.status = status;
  }

  /** Whether the same request may do better later. @returns {boolean} */
  get isPassing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {unknown} body
 * @param {{ as?: string, patience?: number }} settings Another token, and how many milliseconds to wait.
 * @returns {Promise<Replies[Route]>} It rejects with a `Fault`.
 */
export async function post(route, body, { as = token, patience = 5000 } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const reply = await fetch(`/api/${route}`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${as}` },
      body: JSON.stringify(body),
      signal: abort.signal,
    });
    const answer = await reply.json();
    if (!reply.ok) throw new Fault(reply.status, answer.error);
    return answer;
  } catch (error) {
    throw error instanceof Fault
      ? error
      : new Fault(0, "The host does not answer. Is this phone on the table's Wi-Fi?");
  } finally {
    clearTimeout(timer);
  }
}

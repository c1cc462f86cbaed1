// How this page counts amounts, and its sizes of bet. It keeps them, and the host writes its screens by them.

/** @import { Content, Screen, Tastes } from "../types.js" */
/** @import { Fault } from "../net/post.js" */
import { button, row } from "../button.js";
import { h } from "../dom.js";
import { hear } from "../net/link.js";
import { post } from "../net/post.js";
import { watch } from "../state.js";
import { keep, recall } from "../store.js";
import { toast } from "../toast.js";
import { askText } from "./form.js";
import { line } from "./listing.js";

let kept = recall("tastes", /** @type {Tastes | null} */ (null));
let isAsking = false;

/** @param {Tastes} tastes @returns {Promise<boolean>} Whether the host took them. */
async function prefer(tastes) {
  isAsking = true;
  try {
    const { shown } = await post("prefer", tastes);
    kept = shown.screen.tastes;
    keep("tastes", kept);
    hear(shown);
    return true;
  } catch (error) {
    const fault = /** @type {Fault} */ (error);
    if (tastes !== kept) toast(fault.message);
    else if (!fault.isPassing) kept = null;
    return false;
  } finally {
    isAsking = false;
  }
}

/** The options for them. @param {Screen} screen @returns {Content} */
export function tastesOptions({ tastes, countings, sizesHint }) {
  const counting = countings.find(([one]) => one === tastes.counting) ?? countings[0];
  const units = countings.map((one) =>
    button({ label: one[1], picked: one === counting, act: () => prefer({ ...tastes, counting: one[0] }) }),
  );
  const sizes = (/** @type {string} */ title, /** @type {"raises" | "bets"} */ list) => {
    const query = { title, body: sizesHint, verb: "Set the sizes" };
    const edit = () => askText(query, tastes[list], (typed) => prefer({ ...tastes, [list]: typed }));
    return line({ title, note: "", value: tastes[list], tint: "" }, edit);
  };
  return [row(units), h("ul.lines", {}, sizes("Raise sizes", "raises"), sizes("Bet sizes", "bets"))];
}

// A host that has been restarted, or a new one, has yet to hear of them.
watch((screen, before) => {
  if (kept && !isAsking && screen !== before && JSON.stringify(screen.tastes) !== JSON.stringify(kept)) prefer(kept);
});

// The names and counts that float above the chips. The module places them, by the sizes measured here.

/** @import { Drawn, Part, Placed, Point, Table } from "../types.js" */
import { byId, h, show } from "../dom.js";

/** A count with more characters than this is rounded, at a table of more than three. */
const LONGEST = 9;

const labels = byId("labels");
/** Each label's size, by its key. @type {Record<string, Point>} */
export const sizes = {};
/** What was last measured. */
let measured = "";

/** Cards that are written with their suits' signs, each in its own colour. @param {string} text @returns {Part[]} */
function faces(text) {
  return text.split(/(?= )/).map((face) => h("span", { class: /[♥♦]/.test(face) && "reddish" }, face));
}

/** @param {Placed} placed @param {Table} table @returns {Part} */
function label({ kind, seat: index, caption }, table) {
  if (kind === "dealt" || kind === "faces") return h("div.label.written", {}, h("b", {}, faces(caption.count)));
  const seat = index === null ? null : table.seats[index];
  const isLong = caption.count.replace(/^\D+/, "").length > LONGEST;
  const count = h("b", { class: caption.is_all_in && "warning" }, isLong ? caption.compact : caption.count);
  const remark = caption.remark && h("small", { class: (!seat || seat.note) && "notable" }, caption.remark);
  if (!seat) return h(`div.label.${kind}`, {}, caption.title && h("small", {}, caption.title), count, remark);
  const isIdle = seat.status === "Folded" || seat.status === "Out";
  const look = [seat.to_act && "acting", isIdle && "idle", seat.highlighted && "marked"].filter(Boolean).join(" ");
  return h(
    "div.label.seat",
    { class: look },
    h("bdi", {}, seat.name),
    count,
    remark,
    seat.offline && h("small.warning", {}, "offline"),
  );
}

/** @param {Drawn} drawn @param {Table} table @returns {boolean} Whether a size has changed, so that they must be placed again. */
export function showLabels({ labels: placed, textScale }, table) {
  const parts = placed.map((one) => label(one, table));
  const before = JSON.stringify(sizes);
  const wanted = JSON.stringify([parts, textScale, placed.map(({ key }) => key)]);
  const elements = /** @type {HTMLCollectionOf<HTMLElement>} */ (labels.children);
  if (wanted !== measured) {
    measured = wanted;
    labels.style.setProperty("--scale", String(textScale));
    labels.classList.toggle("roomy", table.seats.length <= 3);
    show(labels, parts);
    placed.forEach(({ key }, index) => {
      sizes[key] = [elements[index]?.offsetWidth ?? 0, elements[index]?.offsetHeight ?? 0];
    });
  }
  placed.forEach(({ key, foot: [x, y] }, index) => {
    const [width, height] = sizes[key] ?? [0, 0];
    elements[index]?.style.setProperty(
      "transform",
      `translate(${Math.round(x - width / 2)}px, ${Math.round(y - height)}px)`,
    );
  });
  return JSON.stringify(sizes) !== before;
}

// Describes elements, and brings the document into line with a description.
//
// An element that stays keeps its focus, its scroll and a finger that is on it. Strings only ever
// become text nodes and attribute values, so a name can never be markup.

/** @import { Content, Part, Props } from "./types.js" */

const SVG_TAGS = new Set(["svg", "use", "polygon"]);
const RTL = "[\\p{sc=Hebrew}\\p{sc=Arabic}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}]";
const RTL_WORDS = new RegExp(`(${RTL}(?:[ \\p{M}\\p{Lm}\\p{Cf}'’.-]*${RTL})*\\p{M}*)`, "u");

/** The props that each element was last given. @type {WeakMap<Node, Props>} */
const given = new WeakMap();

/**
 * Describes an element. `name` is a tag and its classes, as in "p.hint". A prop whose value is a
 * function is a handler, and an element whose `key` changes is made anew.
 * @param {string} name
 * @param {Props} props
 * @param {Content[]} children
 * @returns {Part}
 */
export function h(name, props = {}, ...children) {
  const [tag = "", ...classes] = name.split(".");
  return { tag, props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null }, children };
}

/** @param {string} name @returns {Part} */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("use", { href: `#${name}` }));
}

/** An element of index.html. @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Makes `content` the children of `parent`. @param {Element} parent @param {Content} content @returns {void} */
export function show(parent, content) {
  const parts = flatten(content, parent.localName !== "bdi");
  parts.forEach((part, index) => {
    const old = parent.childNodes[index];
    const node = typeof part === "string" ? text(old, part) : element(old, part);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > parts.length) parent.lastChild?.remove();
}

/**
 * In a sentence, a right-to-left name is set apart, or it would draw the amount after it to its
 * other side.
 * @param {Content} content
 * @param {boolean} isSentence
 * @returns {(Part | string)[]}
 */
function flatten(content, isSentence) {
  if (!content) return [];
  if (Array.isArray(content)) return content.flatMap((part) => flatten(part, isSentence));
  if (typeof content !== "string" || !isSentence) return [content];
  return content.split(RTL_WORDS).map((words, index) => (index % 2 ? h("bdi", {}, words) : words));
}

/** @param {Node | undefined} old @param {string} words @returns {Node} */
function text(old, words) {
  if (!(old instanceof Text)) return new Text(words);
  if (old.data !== words) old.data = words;
  return old;
}

/** @param {Node | undefined} old @param {Part} part @returns {Element} */
function element(old, { tag, props, children }) {
  const space = SVG_TAGS.has(tag) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const stays = old instanceof Element && old.localName === tag && given.get(old)?.key === props.key;
  const node = stays ? old : document.createElementNS(space, tag);
  const before = given.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on")) Reflect.set(node, name, value ?? null);
    else if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  given.set(node, props);
  show(node, children);
  return node;
}

// Describes elements, and brings the document into line with a description.
//
// An element that stays keeps its focus, its scroll and a finger that is on it. Strings only ever
// become text nodes and attribute values, so a name can never be markup.

/** @import { Content, Part, Props } from "./types.js" */

const SVG_TAGS = new Set(["svg", "use", "polygon", "polyline", "text"]);
/** A run of words in Hebrew, Arabic or another script of their blocks. */
const RTL_WORDS = /([\u0590-\u08ff](?:[ \u200c'’.-]*[\u0590-\u08ff])*)/;

/** How each element was last described. @type {WeakMap<Node, Part>} */
const described = new WeakMap();

/**
 * Describes an element. `name` is a tag and its classes, as in "p.hint". A prop whose value is a
 * function is a handler, and an element whose `key` changes is made anew.
 * @param {string} name
 * @param {Props} props
 * @param {Content[]} children
 * @returns {Part}
 */
export function h(name, props = {}, ...children) {
  return { name, props, children };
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
  const unused = place(parent, parent.firstChild, content);
  while (unused?.nextSibling) unused.nextSibling.remove();
  unused?.remove();
}

/**
 * Puts `content` where `old` and the nodes after it are.
 * @param {Element} parent
 * @param {ChildNode | null} old
 * @param {Content} content
 * @returns {ChildNode | null} The first of those that is left over.
 */
function place(parent, old, content) {
  if (!content) return old;
  if (Array.isArray(content)) {
    let next = old;
    for (const part of content) next = place(parent, next, part);
    return next;
  }
  // A right-to-left name is set apart, or it would draw the amount after it to its other side.
  if (typeof content === "string" && RTL_WORDS.test(content) && !["bdi", "text"].includes(parent.localName)) {
    const parts = content.split(RTL_WORDS).map((words, index) => (index % 2 ? h("bdi", {}, words) : words));
    return place(parent, old, parts);
  }
  const node = typeof content === "string" ? text(old, content) : element(old, content);
  if (!old) parent.append(node);
  else if (node !== old) old.replaceWith(node);
  return node.nextSibling;
}

/** @param {Node | null} old @param {string} words @returns {ChildNode} */
function text(old, words) {
  if (!(old instanceof Text)) return new Text(words);
  if (old.data !== words) old.data = words;
  return old;
}

/** @param {Node | null} old @param {Part} part @returns {Element} */
function element(old, part) {
  const [{ name, props }, last] = [part, old && described.get(old)];
  const stays = last?.name === name && last.props.key === props.key;
  const node = stays ? /** @type {Element} */ (old) : create(name);
  const before = stays ? last.props : {};
  for (const prop in before) if (!(prop in props)) set(node, name, prop, null);
  for (const prop in props) if (props[prop] !== before[prop]) set(node, name, prop, props[prop]);
  described.set(node, part);
  show(node, part.children);
  return node;
}

/** @param {string} name @returns {Element} */
function create(name) {
  const [tag = ""] = name.split(".");
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  set(node, name, "class", null);
  return node;
}

/** @param {Element} node @param {string} name @param {string} prop @param {Props[string]} given @returns {void} */
function set(node, name, prop, given) {
  if (prop === "key") return;
  const value = prop === "class" ? [...name.split(".").slice(1), given || ""].join(" ").trim() || null : given;
  if (prop.startsWith("on")) Reflect.set(node, prop, value ?? null);
  else if (value === false || value === null || value === undefined) node.removeAttribute(prop);
  else node.setAttribute(prop, value === true ? "" : String(value));
}

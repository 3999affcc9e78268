// A virtual DOM. `html` and `svg` describe elements, and `render` changes the page to match.
// An element that is still wanted stays, with its focus, caret and scroll. Text only ever goes in as text.

/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */
/**
 * A function listens for the event of that name, and `true` sets an attribute that has no value.
 * `key` tells an element from its siblings; `data-key`, `data-spot` and `data-step` do so too.
 * @typedef {Record<string, Value>} Attributes
 */
/** @typedef {View | string | number | boolean | null | undefined | Child[]} Child */

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";

/** It never changes, so one view may stand in several places. */
export class View {
  /** @param {string} namespace @param {string} tag @param {Attributes} attributes @param {Child[]} children */
  constructor(namespace, tag, attributes, children) {
    this.namespace = namespace;
    this.tag = tag;
    this.attributes = attributes;
    this.children = flattened(children);
  }

  /** A copy with more attributes and children. Classes add up. @param {Attributes} more @param {Child[]} children */
  with(more, ...children) {
    const attributes = { ...this.attributes, ...more, class: classes(this.attributes.class, more.class) };
    return new View(this.namespace, this.tag, attributes, [this.children, children]);
  }

  /** All the text within it. @returns {string} */
  get text() {
    return this.children.map((child) => (child instanceof View ? child.text : child)).join("");
  }
}

/** @param {Value[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ") || null;

/** @param {Child} child @returns {(View | string)[]} */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  if (typeof child === "number") return [String(child)];
  return child && child !== true ? [child] : [];
}

/**
 * As in html("p.note.small", { title: "..." }, "text"). The attributes may be left out.
 * @param {string} name @param {Attributes | Child} [first] @param {Child[]} rest
 */
export function html(name, first, ...rest) {
  const [tag, ...names] = name.split(".");
  if (first && typeof first === "object" && !Array.isArray(first) && !(first instanceof View)) {
    return new View(HTML, tag, { ...first, class: classes(...names, first.class) }, rest);
  }
  return new View(HTML, tag, { class: classes(...names) }, [first, rest]);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes, ...children) => new View(SVG, tag, attributes, children);

/** @param {Child} label @param {(event: MouseEvent) => unknown} click @param {Attributes} attributes */
export const button = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, label);

/** @param {Child} title @param {Child[]} parts */
export const panel = (title, ...parts) => html("section.panel", html("h3", title), parts);

/** Words for a screen reader alone. @param {string} words */
export const unseen = (words) => html("span.unseen", " ", words);

/** @type {WeakMap<EventTarget, View>} */
const drawn = new WeakMap();

/** The field whose text has been edited and not yet entered. @type {EventTarget | null} */
let editing = null;
for (const type of ["input", "change", "focusout"]) {
  const note = (/** @type {Event} */ event) => {
    editing = type === "input" ? event.target : null;
  };
  addEventListener(type, note, true);
}

/** @param {View | string | undefined} view */
function keyOf(view) {
  if (!(view instanceof View)) return view === undefined ? "foreign" : "text";
  const { key, "data-key": name, "data-spot": spot, "data-step": step, class: names } = view.attributes;
  return `${view.tag}:${key ?? name ?? spot ?? step ?? (view.tag === "button" ? "" : `${names}`.split(" ")[0])}`;
}

/** Makes these the children of `parent`. @param {Element} parent @param {Child[]} children */
export function render(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node instanceof Text ? node.data : drawn.get(node));
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const pairs = flattened(children).map((view) => ({ view, kept: spare.get(keyOf(view))?.shift() }));
  // What goes is removed first, so that what stays need not move: moving loses focus and scroll.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const { view, kept } of pairs) {
    const node = kept ?? (view instanceof View ? document.createElementNS(view.namespace, view.tag) : new Text());
    update(node, view);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A new element, for what lives outside the screen's own `render`, such as a dialog. @param {View} view */
export function create(view) {
  const element = document.createElementNS(view.namespace, view.tag);
  update(element, view);
  return /** @type {HTMLElement} */ (element);
}

/** @param {Node} node @param {View | string} view */
function update(node, view) {
  if (!(view instanceof View)) {
    if (node.nodeValue !== view) node.nodeValue = view;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const [before, now] = [drawn.get(element)?.attributes ?? {}, view.attributes];
  drawn.set(element, view);
  for (const name of Object.keys({ ...before, ...now })) {
    if (now[name] !== before[name]) setAttribute(element, name, now[name]);
  }
  render(element, view.children);
  // The user changes these too, so they are compared with the element. Options come before a value.
  const field = /** @type {HTMLInputElement} */ (node);
  if ("checked" in now) field.checked = Boolean(now.checked);
  if ("value" in now && field !== editing && field.value !== `${now.value ?? ""}`) field.value = `${now.value ?? ""}`;
}

/** @param {HTMLElement} element @param {string} name @param {Value} value */
function setAttribute(element, name, value) {
  if (name === "key" || name === "checked" || (name === "value" && element.localName !== "option")) return;
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (typeof value === "function") element.addEventListener(name, dispatch);
  else if (name === "style") element.style.cssText = `${value || ""}`; // which a strict CSP allows
  else if (isFlag) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** Calls the listener that the element has now. @param {Event} event */
function dispatch(event) {
  const listener = event.currentTarget && drawn.get(event.currentTarget)?.attributes[event.type];
  if (typeof listener === "function") listener(event);
}

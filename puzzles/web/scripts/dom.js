const distinct = (things) => [...new Set(things)];
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// Making elements. Text only ever goes in as text, never as markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") element.style.cssText = value || ""; // which a strict CSP allows
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// html("p.note.small", {title: "..."}, "text"); the attributes may be left out.
function html(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, attributes, rest);
}

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const replace = (element, ...children) => {
  element.replaceChildren();
  fill(element, {}, children);
};
const button = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, label);
const panel = (title, ...parts) => html("section.panel", html("h3", title), parts);

function isInSight(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

// Icons are the symbols in the page. An edition's own items and buildings share one.
const hasIcon = (name) => Boolean(document.getElementById(`icon-${name}`));
const iconFor = (name) => (hasIcon(name) ? name : name.startsWith("item-") ? "item-scroll" : "building");

// Within a picture, (x, y) is a sign's middle.
const sign = (name, x, y, size) =>
  svg("use", { href: `#icon-${iconFor(name)}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
const lettering = (text, x, y, size, more = {}) =>
  svg("text", { x, y: y + size * 0.36, "font-size": size, "text-anchor": "middle", ...more }, String(text));

// With a `label` of null it is only decoration.
function icon(name, label = nameOf(name), ...over) {
  const named = label === null ? { "aria-hidden": true } : { role: "img", "aria-label": label };
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", ...named },
    label !== null && svg("title", {}, label), sign(name, 12, 12, 24), over);
}

const counted = (name, count) => html("span.counted", icon(name), html("b", count));

document.documentElement.append(new DOMParser().parseFromString(SPRITE, "image/svg+xml").documentElement);

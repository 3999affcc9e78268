// The icons that icons.py draws, and initials for whatever an edition has of its own.
/** @import { Attributes, Child } from "./dom.js" */
import { html, svg } from "./dom.js";
import { SPRITE } from "./generated.js";
import { capital, nameOf } from "./language.js";
import { total } from "./lists.js";

const sprite = new DOMParser().parseFromString(SPRITE, "image/svg+xml").documentElement;
document.documentElement.append(sprite);
const ICONS = new Set([...sprite.children].map(({ id }) => id));

/** @param {string} name */
export const hasIcon = (name) => ICONS.has(`icon-${name}`);

/**
 * Text within a picture, around (x, y).
 * @param {string | number} text @param {number} x @param {number} y @param {number} size @param {Attributes} more
 */
export const lettering = (text, x, y, size, more = {}) =>
  svg("text", { x, y: y + size * 0.36, "font-size": size, "text-anchor": "middle", ...more }, text);

/** An icon within a picture, around (x, y). @param {string} name @param {number} x @param {number} y @param {number} size */
export function sign(name, x, y, size) {
  const square = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  if (hasIcon(name)) return svg("use", { href: `#icon-${name}`, ...square });
  const letters = [...name.replace(/^(item|building|river)-/, "")];
  const hue = (47 * total(letters.map((letter) => letter.codePointAt(0) ?? 0))) % 360;
  return svg("g", { class: "initials" },
    svg("rect", { ...square, rx: size / 4, fill: `hsl(${hue} 60% 85%)`, stroke: `hsl(${hue} 45% 35%)` }),
    lettering(capital(letters.slice(0, 2).join("")), x, y, size * 0.58));
}

/** With a `label` of null it is only decoration. @param {string} name @param {string | null} label @param {Child[]} over */
export function icon(name, label = nameOf(name), ...over) {
  const named = label === null ? { "aria-hidden": true } : { role: "img", "aria-label": label };
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", ...named }, label !== null && svg("title", {}, label), sign(name, 12, 12, 24), over);
}

/** @param {string} name @param {string | number} count */
export const counted = (name, count) => html("span.counted", icon(name), html("b", count));

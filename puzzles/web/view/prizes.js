// Prizes of The Dice Charmers, in words and as icons.
/** @import { Child } from "./dom.js" */
import { svg } from "./dom.js";
import { lettering, sign } from "./icons.js";
import { listing, nameOf, tr, trn } from "./language.js";
import { entryOf } from "./lists.js";

/**
 * What is earned, and how many. `one_of` has prizes instead of a number, and `per` what is counted.
 * @typedef {[what: string, count: any]} Reward
 */
/** @typedef {Reward[]} Prize */

/** @type {Record<string, string>} */
const FOR_EACH = {
  karma: tr("all that for each karma"), upgrades: tr("all that for each upgrade"), markets: tr("all that for each market"),
};
/** @type {Record<string, string>} */
const COUNTED_BY = { karma: "karma", upgrades: "upgrade", markets: "sell" };

/** @type {Record<string, (count: any) => string>} */
const AMOUNTS = {
  goods: (n) => trn("{n} good of your choice", "{n} goods of your choice", n),
  halves: (n) => trn("{n} pair of halves", "{n} pairs of halves", n),
  palace: (n) => trn("{n} palace visit", "{n} palace visits", n),
  straight: (n) => trn("{n} straight", "{n} straights", n),
  curve: (n) => trn("{n} curve", "{n} curves", n),
  half: (n) => trn("{n} half", "{n} single halves", n),
  upgrade: (n) => trn("{n} upgrade", "{n} upgrades", n),
  karma: (n) => tr("{n} karma", { n }),
  sell: (n) => trn("a sale of {n} good", "a sale of up to {n} goods", n),
  sail: (n) => trn("a voyage of {n} space", "a voyage of up to {n} spaces", n),
  one_of: (options) => tr("either {options}", { options: options.map(sayPrize).join(" / ") }),
  per: (what) => FOR_EACH[what],
};

/** @param {Reward} reward */
const sayReward = ([what, count]) => entryOf(AMOUNTS, what)?.(count) ?? `${count} ${nameOf(what)}`;

/** @param {Prize} prize @returns {string} */
export const sayPrize = (prize) => listing(prize.map(sayReward));

/**
 * Within a picture. Fame and money are numbered inside their signs, and the rest at a corner.
 * @param {Reward} reward @param {number} x @param {number} y @param {number} size @returns {Child}
 */
export function rewardSign([what, count], x, y, size) {
  const haloed = { class: "haloed" };
  if (what === "one_of") return lettering("?", x, y, size * 0.9);
  if (what === "per") {
    return [sign(COUNTED_BY[count] ?? "help", x, y, size), lettering("×", x - size * 0.3, y + size * 0.2, size * 0.8, haloed)];
  }
  const number = what === "fame" || what === "money"
    ? lettering(count, x, y, size * (count < 10 ? 0.58 : 0.46), { class: `on-${what}` })
    : (count !== 1 || what === "sell") && lettering(count, x + size * 0.26, y + size * 0.24, size * 0.6, haloed);
  return [sign(what, x, y, size), number];
}

/** @param {Prize} prize */
export const prizeView = (prize) => prize.map((reward) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", role: "img", "aria-label": sayReward(reward) },
    svg("title", {}, sayReward(reward)), rewardSign(reward, 12, 12, 24)));

// A sheet of The Dice Charmers, part by part. Every box is a spot, such as "price tea 3".
/** @import { Choices } from "./choices.js" */
/** @import { Child } from "./dom.js" */
/** @import { Prize } from "./prizes.js" */
/** @import { Province } from "./province.js" */
import { html, unseen } from "./dom.js";
import { counted, hasIcon, icon } from "./icons.js";
import { nameOf, noun, tr, trc, trn } from "./language.js";
import { distinct } from "./lists.js";
import { prizeView } from "./prizes.js";
import { provinceView, windowView } from "./province.js";

/** @typedef {Record<string, number>} Counts */
/** @typedef {{ widths: number[], prizes: [space: number, prize: Prize][] }} Track */
/** `ends` has for each good how many are sold once the tent is empty. @typedef {{ ends: Counts, prize: Prize }} Tent */
/**
 * @typedef {object} RajasEdition
 * @property {Province} province
 * @property {Record<string, number[]>} prices by good
 * @property {Tent[]} tents
 * @property {Prize[]} upgrade_prizes
 * @property {{ symbol: string, prize: Prize }[]} river
 * @property {{ persons: string[], prizes: Prize[] }[]} palace
 * @property {number[]} karma the fame of each box
 * @property {Track} fame
 * @property {Track} money
 */
/**
 * @typedef {object} Sheet
 * @property {number} fame
 * @property {number} money
 * @property {number} karma
 * @property {number} [karma_spent]
 * @property {Counts} goods
 * @property {Counts} sold
 * @property {Counts} levels
 * @property {Counts} palace
 * @property {number[]} river the spaces that are marked
 * @property {number[]} roads
 */
/**
 * What can matter in a puzzle, as games/rajas/combo/parts.py finds it.
 * @typedef {object} Reach
 * @property {number[][] | null} window the rows and the columns of the province
 * @property {number[]} river
 * @property {string[]} persons
 * @property {number[][]} rows a group of the palace, and a number of visits
 * @property {Counts} goods
 * @property {number[]} tents
 * @property {boolean} levels
 * @property {number[]} upgrades
 * @property {number} fame the furthest space, as for money and karma
 * @property {number} money
 * @property {number} karma
 */

const THREE = [1, 2, 3];

/** @param {Sheet} sheet */
export const shipOf = (sheet) => Math.max(0, ...sheet.river);
/** @param {Sheet} sheet @param {Tent} tent */
export const tentIsSold = (sheet, { ends }) => Object.entries(ends).every(([good, end]) => sheet.sold[good] >= end);
/** @param {Sheet} sheet */
export const lowestLevel = (sheet) => Math.min(...Object.values(sheet.levels));
/** @param {Sheet} sheet @param {string[]} persons */
export const fewestVisits = (sheet, persons) => Math.min(...persons.map((person) => sheet.palace[person]));

/** @param {Child[]} children */
const row = (...children) => html("li.boxes", children);

/** A list, or nothing if it has no rows. @param {string} look @param {Child[]} rows */
function list(look, ...rows) {
  const view = html(`ul${look}`, rows);
  return view.children.length > 0 && view;
}

class SheetPicture {
  /** @param {RajasEdition} edition @param {Sheet} start @param {Sheet} sheet @param {Choices} choices @param {Reach | null} only */
  constructor(edition, start, sheet, choices, only) {
    this.edition = edition;
    this.start = start;
    this.sheet = sheet;
    this.choices = choices;
    this.only = only;
  }

  /** @param {string} spot @param {(sheet: Sheet) => boolean} isMarked @param {Child[]} inside */
  box(spot, isMarked, ...inside) {
    const look = !isMarked(this.sheet) ? "" : isMarked(this.start) ? ".old" : ".new";
    return this.choices.spot(spot, `.box${look}`, inside, look && unseen(trc("box", "marked")));
  }

  /** @param {string} spot @param {Child} inside */
  inStock(spot, inside) {
    return this.choices.spot(spot, ".box.stock", inside, unseen(trc("box", "in stock")));
  }

  /** @param {"fame" | "money" | "karma"} name @param {number} space */
  inReach(name, space) {
    return !this.only || (this.start[name] < space && space <= this.only[name]);
  }

  province() {
    const { edition, start, sheet, choices, only } = this;
    if (!only) return provinceView(edition.province, start, sheet, choices);
    return only.window && windowView(edition.province, start, sheet, choices, only.window);
  }

  /** @param {"fame" | "money"} name */
  track(name) {
    const { widths, prizes } = this.edition[name];
    const reached = this.sheet[name];
    const boxes = prizes.filter(([space]) => this.inReach(name, space)).map(([space, prize]) =>
      this.box(`space ${name} ${space}`, (one) => space <= one[name], tr("at {space}:", { space }), prizeView(prize)));
    const marked = this.choices.spot(`track ${name}`, ".thing", icon(name), html("b", reached));
    if (this.only) return boxes.length > 0 && row(marked, boxes);
    const names = { count: widths.length, track: nameOf(name), widths: widths.slice(reached, reached + 8).join(" ") };
    const worth = distinct(widths).length === 1
      ? trn("of {count} {track}, {n} point each", "of {count} {track}, {n} points each", widths[0], names)
      : tr("of {count} {track}, next worth {widths}", names);
    return html("li", html("div.boxes", marked, html("small", worth)), html("div.boxes", boxes));
  }

  karma() {
    const { edition, sheet, only } = this;
    const boxes = edition.karma.flatMap((fame, at) => {
      const spot = `karma ${at + 1}`;
      const prize = fame > 0 && prizeView([["fame", fame]]);
      const isMarked = (/** @type {Sheet} */ one) => at < one.karma;
      if (only) return prize && this.inReach("karma", at + 1) ? this.box(spot, isMarked, `${at + 1}:`, prize) : [];
      return at >= (sheet.karma_spent ?? 0) && at < sheet.karma ? this.inStock(spot, prize) : this.box(spot, isMarked, prize);
    });
    const heading = this.choices.spot("track karma", ".thing", icon("karma", trc("heading", "Karma")), only && html("b", sheet.karma));
    return boxes.length > 0 && row(heading, boxes);
  }

  /** @param {string} good @param {number[]} prices */
  prices(good, prices) {
    const { edition, start, sheet, only } = this;
    if (only && !(good in only.goods)) return null;
    const boxes = prices.map((price, at) => {
      if (only && (at < start.sold[good] || at >= only.goods[good])) return null;
      const spot = `price ${good} ${at + 1}`;
      const box = at >= sheet.sold[good] && at < sheet.goods[good] ? this.inStock(spot, price) : this.box(spot, (one) => at < one.sold[good], price);
      return [box, edition.tents.some(({ ends }) => ends[good] === at + 1) && html("span.gap")];
    });
    return row(this.choices.spot(`good ${good}`, ".thing", icon(good)), boxes);
  }

  /** In a puzzle, a tent is known by what is still to be sold of it. */
  tents() {
    const { edition, sheet, only } = this;
    const boxes = edition.tents.flatMap((tent, at) => {
      if (only && !only.tents.includes(at)) return [];
      const lacking = Object.entries(tent.ends).map(([good, end]) => end > sheet.sold[good] && counted(good, end - sheet.sold[good]));
      const name = only ? lacking.some(Boolean) && [lacking, "→"] : `${at + 1}:`;
      return this.box(`tent ${at + 1}`, (one) => tentIsSold(one, tent), name, prizeView(tent.prize));
    });
    return boxes.length > 0 && row(icon("tent", null), html("small", only ? tr("Tents: sell") : trc("heading", "Tents")), boxes);
  }

  levels() {
    const { edition, sheet, choices, only } = this;
    if (only && !only.levels) return null;
    const buildings = Object.keys(sheet.levels).map((kind) => row(
      choices.spot(`building ${kind}`, ".thing.wide", icon(`building-${kind}`, null), html("span", noun(kind))),
      THREE.map((level) => this.box(`level ${kind} ${level}`, (one) => level <= one.levels[kind], level))));
    const prizes = edition.upgrade_prizes.map((prize, at) => {
      const level = at + 2;
      return (!only || only.upgrades.includes(level))
        && this.box(`upgrades ${level}`, (one) => lowestLevel(one) >= level, tr("all at {level}:", { level }), prizeView(prize));
    });
    return [list(".pairs", buildings), prizes.some(Boolean) && html("div.boxes", prizes)];
  }

  /** @param {RajasEdition["palace"][0]} group @param {number} number */
  group({ persons, prizes }, number) {
    const { only } = this;
    const boxes = prizes.flatMap((prize, at) => {
      if (only && !only.rows.some(([group, times]) => group === number && times === at + 1)) return [];
      return this.box(`group ${persons.join("+")} ${at + 1}`, (one) => fewestVisits(one, persons) > at, only && `${at + 1}×`, prizeView(prize));
    });
    return boxes.length > 0 && row(html("span.grow", persons.map((name) => icon(name))), boxes);
  }

  palace() {
    const persons = (this.only?.persons ?? Object.keys(this.sheet.palace)).map((name) => row(
      this.choices.spot(`person ${name}`, ".thing.wide", icon(name, null), html("span", noun(name))),
      THREE.map((times) => this.box(`visit ${name} ${times}`, (one) => times <= one.palace[name]))));
    const lists = [list(".pairs", persons), list("", this.edition.palace.map((group, number) => this.group(group, number)))];
    return lists.some(Boolean) && lists;
  }

  river() {
    const { edition, start, sheet, only } = this;
    const spaces = edition.river.flatMap(({ symbol, prize }, at) => {
      const space = at + 1;
      if (only && !only.river.includes(space) && space !== shipOf(start)) return [];
      const sign = space === shipOf(sheet) ? icon("ship", tr("your ship")) : icon(`river-${symbol}`, noun(symbol));
      const box = this.box(`river ${space}`, (one) => one.river.includes(space),
        html("span", html("small", space), sign), html("span", prizeView(prize)));
      return box.with({ class: "water" });
    });
    // An edition's own symbols have only their initials, so a key names them.
    const own = distinct(edition.river.map(({ symbol }) => symbol)).filter((symbol) => !hasIcon(`river-${symbol}`));
    const key = own.length > 0 && html("small.symbols", own.map((symbol) => html("span", icon(`river-${symbol}`, null), " ", symbol)));
    return (!only || only.river.length > 0) && html("div.river", spaces, key);
  }
}

/**
 * Each part as a title and a picture. What is marked on `sheet` and not on `start` stands out.
 * With `only`, the rest is left out, and a part may have no picture.
 * @param {RajasEdition} edition @param {Sheet} start @param {Sheet} sheet @param {Choices} choices @param {Reach | null} only
 * @returns {Record<string, [title: string, picture: Child]>}
 */
export function sheetParts(edition, start, sheet, choices, only = null) {
  const picture = new SheetPicture(edition, start, sheet, choices, only);
  const goods = Object.entries(edition.prices).map(([good, prices]) => picture.prices(good, prices));
  return {
    province: [tr("The province"), picture.province()],
    river: [trc("heading", "River"), picture.river()],
    goods: [tr("Goods and their prices; those in a ring are in stock"), list("", goods, picture.tents())],
    levels: [tr("Levels of buildings"), picture.levels()],
    palace: [tr("Palace, and the bonuses of each group"), picture.palace()],
    tracks: [tr("Tracks, and their bonuses"), list("", picture.track("fame"), picture.track("money"), picture.karma())],
  };
}

/**
 * The pieces of a road problem.
 * @param {string[]} pieces @param {number[]} used the places of those that are drawn or passed
 * @param {boolean} inOrder whether the first that is left must come next
 */
export function piecesView(pieces, used = [], inOrder = true) {
  const next = inOrder ? pieces.findIndex((_, at) => !used.includes(at)) : -1;
  const piece = (/** @type {string} */ name, /** @type {number} */ at) =>
    html("li.piece", { key: at, class: used.includes(at) ? "past" : at === next && "next", "aria-current": at === next ? "step" : null, "data-spot": `piece ${name}` },
      icon(name, null), html("small", noun(name)));
  return html("ol.pieces", { "aria-label": inOrder ? tr("The pieces, in order") : tr("The pieces, in any order") }, pieces.map(piece));
}

/**
 * The goods of a road problem, by their prices.
 * @param {Record<string, number[]>} stock @param {Counts} sold how many of each, from the left
 */
export function stockView(stock, sold = {}) {
  const rows = Object.entries(stock).filter(([, prices]) => prices.length).map(([good, prices]) => [
    html("dt", icon(good, null), " ", html("span", noun(good))),
    html("dd", prices.map((price, at) => html("span.price", { class: at < sold[good] && "sold" },
      prizeView([["money", price]]), at < sold[good] && unseen(trc("goods", "sold"))))),
  ]);
  return rows.length ? html("dl", rows) : trc("goods", "None.");
}

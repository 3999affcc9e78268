// A province of The Dice Charmers. Cells are counted along the rows, and each has its arms as bits.
/** @import { Choices } from "./choices.js" */
/** @import { Prize } from "./prizes.js" */
import { classes, html, svg } from "./dom.js";
import { hasIcon, lettering, sign } from "./icons.js";
import { listing, noun, tr, trc } from "./language.js";
import { distinct, entryOf } from "./lists.js";
import { rewardSign, sayPrize } from "./prizes.js";

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {boolean} land whether a road can be drawn in it
 * @property {boolean} [residence]
 * @property {boolean} [target]
 * @property {string} [building]
 * @property {number} [fame]
 * @property {string} [market]
 * @property {number} [sells]
 */
/** @typedef {{ cell: number, side: number, prize: Prize }} Edge */
/** `cut` has the sides beyond which it goes on. @typedef {{ width: number, cells: Cell[], edges: Edge[], cut?: number }} Province */
/** What is drawn on a province. With `levels`, a building is worth its kind's. @typedef {{ roads: number[], levels?: Record<string, number> }} Drawn */

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];
export const SIDES = [NORTH, EAST, SOUTH, WEST];
/** @type {Record<number, string>} */
export const SIDE_NAMES = { 1: trc("side", "north"), 2: trc("side", "east"), 4: trc("side", "south"), 8: trc("side", "west") };
/** @type {Record<number, number[]>} */
const TOWARDS = { 1: [0, -1], 2: [1, 0], 4: [0, 1], 8: [-1, 0] };
const MIXED = { any: trc("on a market", "any"), alike: trc("rajas file", "alike"), different: trc("rajas file", "different") };

/** @param {number} arms */
export const sidesOf = (arms) => SIDES.filter((side) => arms & side);
/** @param {number} arms */
export const saySides = (arms) => listing(sidesOf(arms).map((side) => SIDE_NAMES[side]));
/** As the notation has them, such as "NE". @param {number} arms */
export const writeArms = (arms) => sidesOf(arms).map((side) => "NESW"[SIDES.indexOf(side)]).join("");

/** Arms are drawn in pairs through the middle, so that a curve has a round corner. @param {number} arms @param {string} look */
export function road(arms, look) {
  const ends = sidesOf(arms).map((side) => TOWARDS[side].map((unit) => 50 * unit).join(" "));
  const d = (ends.length > 1 ? ends.slice(1) : ends).map((end) => `M${ends[0]}L0 0L${end}`).join("");
  return d && svg("path", { class: look, d });
}

/** @param {number} arms */
export const newRoad = (arms) => [road(arms, "road new"), road(arms, "dashes")];

/** @param {Cell} cell @param {Drawn} drawn */
const fameOf = ({ building = "", fame }, { levels }) => (levels ? entryOf(levels, building) : fame);

/** @param {Cell} cell @param {Drawn} drawn */
function saySite(cell, drawn) {
  const { land, residence, building, market, sells } = cell;
  if (building) return `${noun(building)}, ${sayPrize([["fame", fameOf(cell, drawn)]])}`;
  if (!market) return residence ? trc("cell", "residence") : land ? trc("cell", "open") : trc("cell", "closed");
  if (market === "any") return tr("market for up to {sells} of any goods", { sells });
  const kinds = entryOf(MIXED, market);
  return kinds ? tr("market for up to {sells} goods, {kinds}", { sells, kinds })
    : tr("market for up to {sells} {good}", { sells, good: noun(market) });
}

/** @param {Province} province @param {Drawn} drawn @param {number} at */
function sayCell({ cells, edges }, drawn, at) {
  const arms = drawn.roads[at];
  const roads = arms ? [trc("cell", "road {sides}", { sides: saySides(arms) })] : [];
  const prizes = edges.filter(({ cell, side }) => cell === at && !(arms & side))
    .map(({ side, prize }) => tr("{prize} at its {side} edge", { prize: sayPrize(prize), side: SIDE_NAMES[side] }));
  return `${cells[at].name}: ${[saySite(cells[at], drawn), ...roads, ...prizes].join("; ")}`;
}

/** Roads run between the quarters of a cell, so each sign keeps to a quarter. @param {Cell} cell @param {Drawn} drawn */
function siteSigns(cell, drawn) {
  const { building, market, sells = 0 } = cell;
  if (building) return [sign(`building-${building}`, -27, -27, 38), rewardSign(["fame", fameOf(cell, drawn)], 27, -27, 40)];
  if (!market) return [];
  const mark = entryOf({ alike: "=", different: "≠" }, market);
  const goods = market === "any" ? lettering(MIXED.any, -26, 28, 19) : mark ? lettering(mark, -27, 27, 34) : sign(market, -27, 27, 34);
  return [sign("sell", -27, -27, 36), lettering(sells, 27, -27, 30), goods];
}

/** An edition's own building has no picture, so it has its name. @param {Cell} cell */
function ownName({ building }) {
  if (!building || hasIcon(`building-${building}`)) return null;
  const squeezed = building.length > 8 ? { textLength: 94, lengthAdjust: "spacingAndGlyphs" } : {};
  return lettering(building, 0, 12, 20, { class: "haloed", ...squeezed });
}

/** Draws in units of a hundredth of a cell, with buttons laid over the picture. */
class ProvincePicture {
  /** @param {Province} province @param {Drawn} start @param {Drawn} now @param {Choices} choices */
  constructor(province, start, now, choices) {
    this.province = province;
    this.start = start;
    this.now = now;
    this.choices = choices;
    const rim = (/** @type {number} */ side) => (province.edges.some((edge) => edge.side === side) ? 50 : 3);
    this.left = rim(WEST);
    this.top = rim(NORTH);
    this.right = this.left + 100 * province.width;
    this.bottom = this.top + (100 * province.cells.length) / province.width;
    this.across = this.right + rim(EAST);
    this.down = this.bottom + rim(SOUTH);
  }

  /** @param {number} at */
  middle(at) {
    const { width } = this.province;
    return [this.left + 100 * (at % width) + 50, this.top + 100 * Math.floor(at / width) + 50];
  }

  /** @param {Cell} cell @param {number} at */
  cell(cell, at) {
    const { name, land, residence, building, market, target } = cell;
    const [old, arms] = [this.start.roads[at], this.now.roads[at]];
    const ghosts = this.choices.marks.ghosts.filter(({ spot }) => spot === `cell ${name}`);
    const ground = !land && !residence ? "closed" : arms && !old ? "reached" : "open";
    const label = sayCell(this.province, this.now, at);
    return svg("g", { transform: `translate(${this.middle(at)})`, role: "img", "aria-label": label, "data-spot": `site ${name}` },
      svg("rect", { class: classes(ground, building && "built", market && "market"), x: -50, y: -50, width: 100, height: 100 }),
      ground === "closed" && svg("path", { class: "hatch", d: "M-50 0L0-50M-50 50L50-50M0 50L50 0" }),
      svg("g", { class: old ? "gone" : null }, siteSigns(cell, this.now)),
      lettering(name, 30, 34, 21, { class: "faint" }),
      newRoad(arms & ~old), road(old & arms, "road"),
      ghosts.map((ghost) => road(ghost.arms, `road ghost ${ghost.look}`)),
      ownName(cell),
      target && sign("target", 0, 0, 44),
      residence && sign("residence", 0, 0, 54));
  }

  /** @param {Edge} edge */
  edge({ cell, side, prize }) {
    const [dx, dy] = TOWARDS[side];
    const [x, y] = this.middle(cell);
    const size = Math.min(42, 96 / prize.length);
    const gone = Boolean(this.start.roads[cell] & side);
    const won = !gone && Boolean(this.now.roads[cell] & side);
    const rewards = prize.map((reward, at) => {
      const along = (at - (prize.length - 1) / 2) * size;
      return rewardSign(reward, dy ? along : 0, dx ? along : 0, size);
    });
    return svg("g", {
      transform: `translate(${x + 76 * dx} ${y + 76 * dy})`, class: gone && "gone", "aria-hidden": true,
      "data-spot": `edge ${this.province.cells[cell].name} ${writeArms(side)}`, "data-says": sayPrize(prize),
    },
      svg("path", { class: "stalk", d: `M${-26 * dx} ${-26 * dy}L0 0` }), rewards,
      gone && svg("path", { class: "stalk", d: "M-20 20L20-20" }),
      won && lettering("✓", 14, -12, 28, { class: "haloed won" }));
  }

  /** @param {number} side */
  border(side) {
    const { left, top, right, bottom } = this;
    const d = side & (NORTH | SOUTH) ? `M${left} ${side === NORTH ? top : bottom}H${right}` : `M${side === WEST ? left : right} ${top}V${bottom}`;
    return svg("path", { class: "border", d, "stroke-dasharray": (this.province.cut ?? 0) & side ? "4 12" : null });
  }

  /** A cell with one way to draw takes it at once, and one with several asks which. @param {Cell} cell @param {number} at */
  target({ name }, at) {
    const { choices, across, down } = this;
    const steps = choices.at(`cell ${name}`);
    const [x, y] = this.middle(at);
    const style = `left:${percent(x - 50, across)};top:${percent(y - 50, down)};width:${percent(100, across)};height:${percent(100, down)}`;
    const open = choices.cell === name && steps.length > 1;
    for (const { key } of steps) choices.shown.add(key);
    const asking = () => html("button.choice.cell", {
      type: "button", "aria-expanded": open, "aria-label": tr("Draw in {cell}", { cell: sayCell(this.province, this.now, at) }),
      click: (event) => choices.select(open ? null : name, event),
    });
    const view = steps.length > 1 ? asking() : steps.length ? choices.button(steps[0], ".cell") : html("span.cell");
    return [choices.marked(view.with({ style, "data-cell": name }), `cell ${name}`), open && this.shapes(name, at)];
  }

  /** The ways to draw in a cell, on its side that has more room. @param {string} name @param {number} at */
  shapes(name, at) {
    const { choices, across, down } = this;
    const steps = choices.at(`cell ${name}`);
    const [x, y] = this.middle(at);
    const edge = y > down / 2 ? `bottom:${percent(down - y + 54, down)}` : `top:${percent(y + 54, down)}`;
    const named = distinct(steps.map(({ piece }) => piece)).length > 1;
    const buttons = steps.map((step) => choices.button(step, `.shape.${entryOf(choices.marks.lit, step.key) ?? ""}`,
      svg("svg", { viewBox: "-50 -50 100 100" }, newRoad(step.arms ?? 0), road(this.now.roads[at], "road")),
      named && html("small", noun(step.piece ?? ""))));
    const style = `${edge};left:${percent(x, across)};translate:-${percent(x, across)}`;
    return html("div.shapes", { role: "group", "aria-label": tr("Ways to draw in {cell}", { cell: name }), style }, buttons);
  }
}

/** @param {number} part @param {number} whole */
const percent = (part, whole) => `${(100 * part) / whole}%`;

/**
 * With a button on each cell that has a step. Roads that `start` lacks stand out.
 * @param {Province} province @param {Drawn} start @param {Drawn} now @param {Choices} choices
 */
export function provinceView(province, start, now, choices) {
  const picture = new ProvincePicture(province, start, now, choices);
  const { across, down } = picture;
  return html("div.province", { style: `--across:${across};--down:${down}` },
    svg("svg", { viewBox: `0 0 ${across} ${down}`, role: "group", "aria-label": tr("The province") },
      province.cells.map((cell, at) => picture.cell(cell, at)),
      province.edges.map((edge) => picture.edge(edge)),
      SIDES.map((side) => picture.border(side))),
    province.cells.map((cell, at) => picture.target(cell, at)));
}

/**
 * Only these rows and columns of it.
 * @param {Province} province @param {Drawn} start @param {Drawn} now @param {Choices} choices @param {number[][]} window
 */
export function windowView({ width, cells, edges }, start, now, choices, [rows, columns]) {
  const kept = rows.flatMap((row) => columns.map((column) => row * width + column));
  const goesOn = [!rows.includes(0), !columns.includes(width - 1), !rows.includes(cells.length / width - 1), !columns.includes(0)];
  const part = {
    width: columns.length,
    cut: SIDES.reduce((sides, side, at) => (goesOn[at] ? sides | side : sides), 0),
    cells: kept.map((at) => cells[at]),
    edges: edges.filter(({ cell }) => kept.includes(cell)).map((edge) => ({ ...edge, cell: kept.indexOf(edge.cell) })),
  };
  const within = (/** @type {Drawn} */ drawn) => ({ ...drawn, roads: kept.map((at) => drawn.roads[at]) });
  return provinceView(part, within(start), within(now), choices);
}

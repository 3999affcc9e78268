// From the tables of Kibitz's files to what the pictures take. A table may have faults.
/** @import { Board, Hand, TouriaEdition } from "../../puzzles/web/view/board.js" */
/** @import { Die } from "../../puzzles/web/view/dice.js" */
/** @import { Prize } from "../../puzzles/web/view/prizes.js" */
/** @import { Province } from "../../puzzles/web/view/province.js" */
/** @import { RajasEdition, Sheet, Track } from "../../puzzles/web/view/sheet.js" */
/** @import { Table } from "./types.js" */
import { GEMS } from "../../puzzles/web/view/board.js";
import { distinct, entryOf, total } from "../../puzzles/web/view/lists.js";
import { SIDES } from "../../puzzles/web/view/province.js";

export const TOWERS = ["nw", "ne", "se", "sw"];
export const GOODS = ["tea", "silk", "spice"];
export const PERSONS = ["mogul", "maharani", "merchant", "raja", "builder", "portuguese"];
export const PIECES = ["straight", "curve", "halves", "half"];

/** @template T @param {string[]} names @param {(name: string) => T} value */
export const each = (names, value) => Object.fromEntries(names.map((name) => [name, value(name)]));

/** @param {Table} table @returns {TouriaEdition} */
export const touriaEdition = ({ towers, layout = {}, roads, mines, crossroads, orders, items, item_words: words = {} }) => ({
  towers, roads, mines, crossroads, spots: layout,
  stacks: Object.keys(orders).map(Number),
  items: each(Object.keys(items), (name) => ({ words: entryOf(words, name) })),
});

/** @param {TouriaEdition} edition @param {Table} table @returns {Board} */
export const board = (edition, { pawn, die, mines = {}, offer = [], orders = {}, towers = {} }) => ({
  pawn, die, mines, offer,
  orders: edition.stacks.map((gold) => orders[gold] ?? []),
  towers: each(TOWERS, (name) => (edition.towers[name].includes(towers[name]) ? edition.towers[name].indexOf(towers[name]) : NaN)),
});

/** @param {Table} held @returns {Hand} */
export const hand = ({ hearts = 0, gold = 0, swords = 0, elixirs = 0, gems = [] }) =>
  ({ hearts, gold, swords, elixirs, ...each(GEMS, (colour) => gems.filter((/** @type {string} */ gem) => gem === colour).length) });

/** From letters such as "NE" to bits. */
export const readArms = (letters = "") => total(SIDES.filter((_, at) => letters.includes("NESW"[at])));
/** @param {number} column @param {number} row */
export const cellName = (column, row) => `${String.fromCharCode(97 + column)}${row + 1}`;
/** @param {string} text @returns {Die} */
export const die = (text) => [text.split(" ")[0], text.split(" ").slice(1).join(" ")];

/** @param {Table} table @returns {Prize} */
function prize({ one_of: options, ...rest }) {
  const amounts = Object.entries(rest).filter(([key]) => !["cell", "side", "symbol"].includes(key));
  return options ? [...amounts, ["one_of", options.map(prize)]] : amounts;
}

/** The marks of a province, row by row. @param {Table} table @returns {string[][]} */
export const gridOf = (table) => table.province.map((/** @type {string} */ row) => row.split(" "));

/** @param {Table} table @returns {Province} */
export function province(table) {
  const { legend = {}, targets = [] } = table;
  const grid = gridOf(table);
  const cells = grid.flatMap((row, y) => row.map((mark, x) => ({
    name: cellName(x, y), land: !"#R".includes(mark), residence: mark === "R",
    target: targets.includes(cellName(x, y)), .../** @type {Table} */ (entryOf(legend, mark)),
  })));
  const edges = /** @type {Table[]} */ (table.edges ?? [])
    .map((edge) => ({ cell: cells.findIndex(({ name }) => name === edge.cell), side: readArms(edge.side), prize: prize(edge) }));
  return { width: grid[0].length, cells, edges: edges.filter(({ cell }) => cell >= 0) };
}

/** @param {Table} table @returns {Track} */
const track = ({ spaces, width, bonuses = {} }) => ({
  widths: Array.isArray(width) ? width : Array(spaces).fill(width),
  prizes: Object.entries(bonuses).map(([space, bonus]) => [Number(space), prize(bonus)]),
});

/** @param {Table} table @returns {string[]} */
export const buildings = (table) => distinct(Object.values(table.legend).map(({ building }) => building).filter(Boolean));

/** @param {Table} table @returns {RajasEdition} */
export function rajasEdition(table) {
  /** @type {Record<string, Table[]>} */
  const { tents, river, palace, upgrades } = table;
  return {
    province: province(table),
    prices: table.goods,
    karma: table.karma,
    upgrade_prizes: upgrades.map(prize),
    tents: tents.map((tent, at) => ({
      ends: each(GOODS, (good) => (tent[good] ? total(tents.slice(0, at + 1).map((one) => one[good] ?? 0)) : 0)),
      prize: prize(tent.bonus ?? {}),
    })),
    river: river.map((space) => ({ symbol: space.symbol, prize: prize(space) })),
    palace: palace.map(({ persons, bonuses }) => ({ persons, prizes: bonuses.map(prize) })),
    fame: track(table.fame),
    money: track(table.money),
  };
}

/** @param {Province} province @param {Record<string, string>} drawn */
export const roads = ({ cells }, drawn = {}, residence = "") => cells.map((cell) => readArms(drawn[cell.name] ?? (cell.residence ? residence : "")));

/** @param {Table} edition @param {Table} table @returns {Sheet} */
export const sheet = (edition, table) => ({
  fame: 0, money: 0, karma: edition.start_karma, karma_spent: 0, river: [], ...table,
  goods: each(GOODS, (good) => table.goods?.[good] ?? 0),
  sold: each(GOODS, (good) => table.sold?.[good] ?? 0),
  levels: each(buildings(edition), (kind) => entryOf(table.levels ?? {}, kind) ?? 1),
  palace: each(PERSONS, (person) => table.palace?.[person] ?? 0),
  roads: roads(province(edition), table.roads, edition.residence),
});

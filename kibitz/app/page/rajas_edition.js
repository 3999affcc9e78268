// The parts of a sheet of The Dice Charmers.
/** @import { Child } from "../../puzzles/web/view/dom.js" */
/** @import { Local, Look, Part, Subject } from "./editor.js" */
/** @import { Option } from "./forms.js" */
/** @import { Table } from "./types.js" */
import { dieFace, sayFace } from "../../puzzles/web/view/dice.js";
import { html } from "../../puzzles/web/view/dom.js";
import { hasIcon, icon } from "../../puzzles/web/view/icons.js";
import { capital, nameOf, noun, tr, trc } from "../../puzzles/web/view/language.js";
import { distinct, entryOf, range, total } from "../../puzzles/web/view/lists.js";
import { SIDE_NAMES, SIDES, sidesOf, writeArms } from "../../puzzles/web/view/province.js";
import {
  amounts, boxed, chooser, entries, Field, numberKey, numbersBox, orNothing, pile, reveal, selector, stepper, textBox, ticks, unusedName,
} from "./forms.js";
import { PANES, picture } from "./pictures.js";
import { buildings, cellName, GOODS, gridOf, PERSONS, PIECES, readArms } from "./scenes.js";
import { action, report } from "./screen.js";
import { Refusal } from "./server.js";

const HOUSE_BUILDINGS = ["temple", "fort", "mill", "palace"];
const MARKS = [..."ABCDEFGHIJKLMNOPQSTUVWXYZabcdefghijklmnopqrstuvwxyz"]; // R is the residence
const MOST_SIDE = 8;
const PRIZE_KINDS = [
  ...["fame", "money", ...GOODS, ...PIECES].map((name) => [name, capital(nameOf(name))]),
  ["karma", trc("heading", "Karma")], ["goods", tr("Goods of your choice")], ["sell", tr("Goods to sell")],
  ["upgrade", tr("Upgrades")], ["palace", tr("Palace visits")], ["sail", tr("Spaces to sail")],
];

/** @param {Field} field @param {string} label @returns {Child} */
function prizeForm(field, label, isOption = false) {
  const { fame, money, per, one_of: options } = field.value ?? {};
  return [
    amounts(field, label, PRIZE_KINDS),
    html("details", { key: field.key, open: Boolean(per || options) }, html("summary", tr("Unusual bonuses")),
      (fame || money || per) && selector(field.at("per"), tr("Fame and money count"), [[undefined, tr("once")],
        ["karma", tr("for each karma")], ["upgrades", tr("for each upgrade")], ["markets", tr("for each market")]]),
      !isOption && entries(orNothing(field.at("one_of")), (n) => tr("Choice {n}", { n }), (option) => prizeForm(option, tr("It gives"), true),
        { fame: 1 }, tr("Add a bonus to choose from"))),
  ];
}

/** Each cell with the sides that it has at the province's edge. @param {string[][]} rows */
const cellsOf = (rows) => rows.flatMap((row, y) => row.map((_, x) =>
  ({ x, y, name: cellName(x, y), sides: [y === 0, x === row.length - 1, y === rows.length - 1, x === 0].flatMap((is, at) => (is ? "NESW"[at] : [])) })));

/** The legend follows the cells. @param {string[][]} rows @param {Table} legend */
const provinceKeys = (rows, legend) => ({
  province: rows.map((row) => row.join(" ")),
  legend: Object.fromEntries(Object.entries(legend).filter(([mark]) => rows.flat().includes(mark))),
});

/** The bonuses of the south and east edges move with them. @param {Table} table @param {number} width @param {number} height */
function resized(table, width, height) {
  const grid = gridOf(table);
  const edges = /** @type {Table[]} */ (table.edges ?? []).flatMap((edge) => {
    const { x = width, y = height } = cellsOf(grid).find(({ name }) => name === edge.cell) ?? {};
    const [column, row] = [edge.side === "E" ? width - 1 : x, edge.side === "S" ? height - 1 : y];
    return column < width && row < height ? { ...edge, cell: cellName(column, row) } : [];
  });
  return { ...provinceKeys(range(height).map((y) => range(width).map((x) => grid[y]?.[x] ?? ".")), table.legend), edges };
}

/** @param {Field} root @param {Local} local @param {Look} look @returns {Part} */
function provincePart(root, local, look) {
  const table = root.value;
  const grid = gridOf(table);
  const { brush = "open", market = "any", sells = 2, kind = "", rim } = local;

  /** @param {{ x: number, y: number, name: string }} cell */
  function paint({ x, y, name }) {
    if (brush === "edge") return look({ rim: name });
    if (brush === "other" && !kind) return report(new Refusal(tr("Type the building's name first.")));
    const site = brush === "market" ? { market, sells } : { building: brush === "other" ? kind : brush.replace("building ", "") };
    const plain = entryOf({ open: ".", closed: "#", residence: "R" }, brush);
    const mark = plain ?? MARKS.find((one) => JSON.stringify(table.legend[one]) === JSON.stringify(site)) ?? MARKS.filter((one) => !table.legend[one])[0];
    const rows = grid.map((row, b) => row.map((old, a) => (a === x && b === y ? mark : mark === "R" && old === "R" ? "." : old)));
    return root.set({ ...table, ...provinceKeys(rows, plain ? table.legend : { ...table.legend, [mark]: site }) });
  }

  /** Several changes of size in a row start from the same province, so what one cuts off the next brings back. @param {number} width @param {number} height */
  function resize(width, height) {
    const from = local.resized?.province === table.province && local.resized.edges === table.edges ? local.unresized : table;
    const changed = resized(from, width, height);
    look({ unresized: from, resized: changed });
    return { ...table, ...changed };
  }

  const setting = (/** @type {string} */ key, /** @type {unknown} */ value) => new Field(() => value, (wanted) => look({ [key]: wanted }), key);
  /** @param {string} side */
  function edge(side) {
    const isIt = (/** @type {Table} */ one) => one.cell === rim && one.side === side;
    return root.at("edges").as((edges = []) => edges.find(isIt) ?? {}, (prize, /** @type {Table[]} */ edges = []) => [
      ...edges.filter((one) => !isIt(one)),
      ...(Object.keys(prize).some((key) => key !== "cell" && key !== "side") ? [{ cell: rim, side, ...prize }] : []),
    ], `${rim} ${side}`);
  }
  /** @type {Option[]} */
  const brushes = [
    ["open", capital(trc("cell", "open"))], ["closed", capital(trc("cell", "closed"))], ["residence", icon("residence", null), capital(trc("cell", "residence"))],
    ...distinct([...HOUSE_BUILDINGS, ...buildings(table)]).map((one) =>
      /** @type {Option} */ ([`building ${one}`, [icon(`building-${one}`, null), !hasIcon(`building-${one}`) && one], capital(noun(one))])),
    ["market", icon("sell", null), tr("Market")], ["other", tr("Other building")], ["edge", tr("Bonus at the edge")],
  ];
  /** @type {Option[]} */
  const markets = [...GOODS.map((good) => /** @type {Option} */ ([good, noun(good)])),
    ["any", trc("rajas file", "any")], ["alike", trc("rajas file", "alike")], ["different", trc("rajas file", "different")]];

  return {
    title: PANES.province[0], pane: "province", paths: ["province", "legend", "edges", "residence"], chosen: brush === "edge" && `cell ${rim}`,
    taps: () => cellsOf(grid).filter(({ sides }) => brush !== "edge" || sides.length)
      .map((cell) => ({ key: `cell ${cell.name}`, label: tr("Cell {name}", { name: cell.name }), act: () => paint(cell) })),
    form: () => [
      chooser(setting("brush", brush), tr("Choose what to paint, then tap cells"), brushes),
      html("div.form", { "data-whole": "brush", tabindex: -1 },
        brush === "market" && html("div.steppers", selector(setting("market", market), tr("It buys"), markets), stepper(setting("sells", sells), tr("At most"), { least: 1, most: 3 })),
        brush === "other" && textBox(setting("kind", kind), tr("Name")),
        brush === "residence" && ticks(root.at("residence").as((letters) => sidesOf(readArms(letters)), (sides) => writeArms(total(sides))),
          tr("The road runs to the"), SIDES.map((side) => [side, SIDE_NAMES[side]])),
        brush === "edge" && cellsOf(grid).find(({ name }) => name === rim)?.sides.map((side) => prizeForm(edge(side), `${rim}, ${SIDE_NAMES[readArms(side)]}`))),
      html("div.steppers", stepper(root.as(() => grid[0].length, (width) => resize(width, grid.length), "width"), tr("Columns"), { least: 1, most: MOST_SIDE }),
        stepper(root.as(() => grid.length, (height) => resize(grid[0].length, height), "height"), tr("Rows"), { least: 1, most: MOST_SIDE })),
    ],
  };
}

/** @param {Field} root @param {Local} local @param {Look} look @returns {Part} */
function riverPart(root, { space = 0 }, look) {
  const { river, dice } = root.value;
  const at = Math.min(space, river.length - 1);
  /** @type {string[]} */
  const symbols = distinct(dice.blue);
  const length = root.at("river").as(() => river.length, (count) => range(count).map((n) => river[n] ?? { symbol: symbols[n % symbols.length], money: 1 }), "length");
  const title = (/** @type {number} */ n) => tr("River space {n}", { n });
  return {
    title: PANES.river[0], pane: "river", paths: ["river"], chosen: `river ${at + 1}`,
    say: ({ where, what }) => where.startsWith("river[") && `${title(parseInt(where.slice("river[".length), 10))}: ${what}`,
    taps: () => range(river.length).map((n) => ({ key: `river ${n + 1}`, label: title(n + 1), act: () => look({ space: n }) })),
    form: () => [
      at >= 0 && [chooser(root.at("river", at, "symbol"), title(at + 1),
        symbols.map((symbol) => [symbol, [icon(`river-${symbol}`, null), !hasIcon(`river-${symbol}`) && symbol], noun(symbol)])),
      prizeForm(root.at("river", at), tr("It gives"))],
      stepper(length, tr("Spaces"), { least: 1, most: 60 })],
  };
}

/** @param {Field} field @param {string} name */
function trackForm(field, name) {
  const bonuses = field.at("bonuses");
  const spaces = Object.keys(bonuses.value ?? {});
  function add() {
    const bonus = bonuses.at(unusedName(spaces, String));
    bonus.set({ karma: 1 });
    reveal(bonus);
  }
  return html("div.entry", { key: name, "data-path": field.path, "data-label": capital(nameOf(name)) }, html("b", capital(nameOf(name))),
    stepper(field.at("spaces"), tr("Spaces"), { least: 1, most: 250, sign: name }),
    numbersBox(field.at("width").as((width) => width, (widths) => (widths.length === 1 ? widths[0] : widths)), tr("Width of a space, or of each")),
    spaces.map((space) => boxed(bonuses.at(space), tr("Bonus on space {n}", { n: space }),
      textBox(numberKey(bonuses, space, field.value.spaces), tr("Space")), prizeForm(bonuses.at(space), tr("It gives")))),
    action("plus", tr("Add a bonus: {track}", { track: nameOf(name) }), add));
}

/** Each new symbol takes the river spaces of one that has gone. @param {Table} table @param {string} text */
function withSymbols(table, text) {
  /** @type {string[]} */
  const old = table.dice.blue;
  const blue = text.split(",").map((word) => word.trim()).filter(Boolean)
    .map((word) => old.find((symbol) => noun(symbol).toLowerCase() === word.toLowerCase()) ?? word);
  if (!blue.length) throw new Refusal(tr("this cannot be left empty."));
  const onRiver = distinct(/** @type {Table[]} */ (table.river).map(({ symbol }) => symbol));
  const gone = distinct([...old, ...onRiver]).filter((symbol) => onRiver.includes(symbol) && !blue.includes(symbol));
  const added = distinct(blue).filter((symbol) => !onRiver.includes(symbol));
  const river = table.river.map((/** @type {Table} */ space) => ({ ...space, symbol: added[gone.indexOf(space.symbol)] ?? space.symbol }));
  return { ...table, river, dice: { ...table.dice, blue } };
}

/** @param {Field} root @returns {Part} */
function dicePart(root) {
  const faces = (/** @type {string} */ colour, /** @type {string[]} */ all) =>
    pile(root.at("dice", colour), capital(nameOf(colour)), all.map((face) => [face, dieFace([colour, face]), sayFace(face)]), 12);
  const pairs = GOODS.flatMap((one, at) => GOODS.slice(at).map((other) => `${one}+${other}`));
  const { blue } = root.value.dice;
  const symbols = new Field(() => blue.map(noun).join(", "), (text) => root.set(withSymbols(root.value, text)), "symbols", "dice.blue");
  return {
    title: tr("Dice"), paths: ["dice", "name"],
    say({ where }) {
      const face = /^dice\.blue\[(\d+)\]/.exec(where)?.[1];
      return Boolean(face) && tr('no river space has "{symbol}" yet. Under River, give it to one.', { symbol: blue[Number(face) - 1] });
    },
    form: () => [textBox(symbols, tr("The blue dice's river symbols, with commas")), faces("purple", pairs), faces("green", PIECES), faces("orange", PERSONS),
      textBox(root.at("name"), tr("Name"))],
  };
}

/** @type {Subject["parts"]} */
export function rajasEditionParts(root, local, look) {
  const times = [tr("All visited once"), tr("All visited twice"), tr("All visited three times")];
  /** The form of a brush comes into view with it. @type {Look} */
  const brushing = (changes) => {
    look(changes);
    if (changes.brush || changes.rim) reveal(new Field(() => null, () => {}, "brush"));
  };
  const [province, river] = [provincePart(root, local, brushing), riverPart(root, local, look)];
  // While its form is closed, a tap on a cell or a river space opens it.
  const openers = [province, river].flatMap((part) => (local.part === part.title ? [] : part.taps?.() ?? []).map(({ key, label, act }) => ({
    spot: key, title: label,
    act() {
      look({ part: part.title, pane: part.pane });
      if (part === river) act();
    },
  })));
  const tents = trc("heading", "Tents");
  return [
    province, river, ...openers,
    { title: PANES.goods[0], pane: "goods", paths: ["goods", "tents"], say: ({ where, what }) => where === "tents" && `${tents}: ${what}`, form: () => [html("p.note", tr("The price of each box, from the left.")),
      GOODS.map((good) => numbersBox(root.at("goods", good), capital(noun(good)))),
      entries(root.at("tents"), (n) => tr("Tent {n}", { n }), (tent) => [html("div.steppers", GOODS.map((good) => stepper(tent.at(good), capital(noun(good)), { sign: good, most: 6 }))),
        prizeForm(tent.at("bonus"), tr("It gives"))], { tea: 2, silk: 2, spice: 2, bonus: { fame: 1 } }, tr("Add a tent"))] },
    { title: PANES.tracks[0], pane: "tracks", paths: ["fame", "money", "way_round", "karma", "start_karma"], form: () => [
      stepper(root.at("way_round"), tr("Distance between the starts of the two tracks"), { least: 1, most: 9999 }),
      numbersBox(root.at("karma"), tr("Fame in each karma box")), stepper(root.at("start_karma"), tr("Karma at the start"), { sign: "karma" }),
      ["fame", "money"].map((name) => trackForm(root.at(name), name))] },
    { title: PANES.palace[0], pane: "palace", paths: ["palace"], form: () => entries(root.at("palace"), (n) => tr("Group {n}", { n }), (group) => [
      ticks(group.at("persons"), tr("Persons"), PERSONS.map((person) => [person, icon(person, null), capital(noun(person))])),
      times.map((label, at) => prizeForm(group.at("bonuses", at), label))], { persons: ["raja"], bonuses: times.map(() => ({ money: 1 })) }, tr("Add a group")) },
    { title: tr("Upgrades"), pane: "goods", paths: ["upgrades"], form: () => [2, 3].map((level, at) => prizeForm(root.at("upgrades", at), capital(tr("all at {level}:", { level })))) },
    dicePart(root),
  ];
}

/** @type {Subject["picture"]} */
export const rajasEditionPicture = (table, choices, gaze) => picture({ edition: table, table: { game: "rajas" } }, choices, { ...gaze, pane: gaze.pane ?? "province" });

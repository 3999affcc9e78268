// The parts of a position of The Dice Charmers that can be edited: at the table, a combo, or roads.
/** @import { Child } from "../../puzzles/web/view/dom.js" */
/** @import { Province } from "../../puzzles/web/view/province.js" */
/** @import { Local, Look, Part } from "./editor.js" */
/** @import { Field, Option } from "./forms.js" */
/** @import { Table } from "./types.js" */
import { dieFace, sayFace } from "../../puzzles/web/view/dice.js";
import { button, html, svg } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { capital, nameOf, noun, tr, trc } from "../../puzzles/web/view/language.js";
import { distinct, range, total } from "../../puzzles/web/view/lists.js";
import { road, saySides, SIDES, sidesOf, writeArms } from "../../puzzles/web/view/province.js";
import { addButtons, chooser, entries, heldButtons, numbersBox, pile, stepper, textBox, toggle } from "./forms.js";
import { playerName } from "./names.js";
import * as scenes from "./scenes.js";
import { action } from "./screen.js";

const [DICE, PER_COLOUR] = [8, 2];
const USUAL_DIE = ["straight", "curve", "halves"];
/** @type {Option[]} */
const PIECE_OPTIONS = scenes.PIECES.map((piece) => [piece, [icon(piece, null), noun(piece)], noun(piece)]);
const SHAPES = range(16).filter((arms) => sidesOf(arms).length > 1).toSorted((a, b) => sidesOf(a).length - sidesOf(b).length);

/** @param {Table} edition @returns {Option[]} */
const dieOptions = ({ dice }) => Object.entries(dice).flatMap(([colour, faces]) =>
  distinct(faces).map((face) => /** @type {Option} */ ([`${colour} ${face}`, dieFace([colour, face]), `${nameOf(colour)} ${sayFace(face)}`])));

/** The cell beyond each side, if there is one. @param {Province} province @param {number} at */
function neighbours({ width, cells }, at) {
  const beyond = [at - width, at % width < width - 1 ? at + 1 : -1, at + width, at % width ? at - 1 : -1];
  return SIDES.map((side, n) => ({ side, back: SIDES[(n + 2) % 4], cell: beyond[n] })).filter(({ cell }) => cells[cell]);
}

/**
 * One tap draws a cell's road, and then the cell that it leads to is open.
 * @param {Province} province @param {Field} field @param {string} residence its arms @param {Look} look
 * @param {(cell: string) => Child} [more] @returns {Part[]}
 */
function cellParts(province, field, residence, look, more) {
  const drawn = () => scenes.roads(province, field.value, residence);

  /** @param {number} at @param {number} arms */
  function draw(at, arms) {
    field.at(province.cells[at].name).set(writeArms(arms) || undefined);
    const roads = drawn();
    const ends = [at, ...roads.keys()].flatMap((from) => neighbours(province, from).filter(({ side }) => roads[from] & side));
    const next = ends.find(({ cell }) => province.cells[cell].land && !roads[cell]);
    if (arms) look({ part: next && `cell ${province.cells[next.cell].name}` });
  }

  /** @param {number} at */
  function shapes(at) {
    const roads = drawn();
    const met = total(neighbours(province, at).filter(({ cell, back }) => roads[cell] & back).map(({ side }) => side));
    const shape = (/** @type {number} */ arms) => button(svg("svg", { viewBox: "-50 -50 100 100" }, road(arms, "road")), () => draw(at, arms), {
      class: "option-button shape-button", "data-key": `shape ${writeArms(arms)}`, "aria-pressed": arms === roads[at],
      "aria-label": trc("cell", "road {sides}", { sides: saySides(arms) }),
    });
    return html("div.options", SHAPES.filter((arms) => !met || arms & met).map(shape),
      button(tr("No road"), () => draw(at, 0), { class: "option-button", "data-key": "shape none", "aria-pressed": !roads[at] }));
  }

  return province.cells.flatMap(({ name, land }, at) => (!land ? [] : {
    spot: `cell ${name}`, title: tr("Cell {name}", { name }), paths: [field.at(name).path], pane: "province", small: !more,
    form: () => [shapes(at), more?.(name)],
  }));
}

/**
 * A row whose boxes are circled and then crossed out. A tap takes a box, and all before it, a state further.
 * @param {number} n the box @param {number} circled @param {number} crossed
 */
function cycled(n, circled, crossed) {
  if (n > circled) return [n, crossed];
  return n > crossed ? [circled, n] : n === circled ? [n - 1, n - 1] : [circled, n - 1];
}

/** @param {Table} edition @param {Field} field the sheet's @param {Look} look @returns {Part[]} */
function sheetParts(edition, field, look) {
  const sheet = scenes.sheet(edition, field.value ?? {});
  const mark = (/** @type {Table} */ changes) => field.set({ ...field.value, ...changes });

  /**
   * A row's heading opens its numbers, and each box takes a tap.
   * @param {string} spot @param {string} title @param {string} pane @param {[Field, string, import("./forms.js").Limits][]} counts
   * @param {string} box @param {number} boxes @param {(n: number) => unknown} tap @returns {Part[]}
   */
  const row = (spot, title, pane, counts, box, boxes, tap) => [
    { spot, title, pane, small: true, paths: counts.map(([count]) => count.path), form: () => html("div.steppers", counts.map((count) => stepper(...count))) },
    ...range(boxes, 1).map((n) => ({ spot: `${box} ${n}`, title: tr("{row}, box {n}", { row: title, n }), act: () => tap(n) })),
  ];
  /** A tap on the last marked box clears it. @param {Field} count @param {number} now */
  const upTo = (count, now, least = 0) => (/** @type {number} */ n) => count.set(Math.max(n === now ? n - 1 : n, least));

  return [
    ...cellParts(scenes.province(edition), field.at("roads"), edition.residence, look),
    .../** @type {const} */ (["fame", "money"]).flatMap((name) => row(`track ${name}`, capital(nameOf(name)), "tracks",
      [[field.at(name), tr("Spaces marked"), { most: edition[name].spaces, sign: name }]], `space ${name}`, edition[name].spaces, upTo(field.at(name), sheet[name]))),
    ...row("track karma", trc("heading", "Karma"), "tracks",
      [[field.at("karma"), tr("Collected"), { usual: edition.start_karma, most: edition.karma.length }], [field.at("karma_spent"), tr("Spent"), {}]],
      "karma", edition.karma.length, (n) => {
        const [karma, spent] = cycled(n, sheet.karma, sheet.karma_spent ?? 0);
        mark({ karma: Math.max(karma, edition.start_karma), karma_spent: spent });
      }),
    ...scenes.GOODS.flatMap((good) => row(`good ${good}`, capital(noun(good)), "goods",
      [[field.at("goods", good), tr("Circled in all"), { most: edition.goods[good].length }], [field.at("sold", good), tr("Sold"), {}]],
      `price ${good}`, edition.goods[good].length, (n) => {
        const [circled, sold] = cycled(n, sheet.goods[good], sheet.sold[good]);
        mark({ goods: { ...sheet.goods, [good]: circled }, sold: { ...sheet.sold, [good]: sold } });
      })),
    ...scenes.buildings(edition).flatMap((kind) => row(`building ${kind}`, capital(noun(kind)), "goods",
      [[field.at("levels", kind), tr("Level"), { least: 1, most: 3, usual: 1 }]], `level ${kind}`, 3, upTo(field.at("levels", kind), sheet.levels[kind], 1))),
    ...scenes.PERSONS.flatMap((person) => row(`person ${person}`, capital(noun(person)), "goods",
      [[field.at("palace", person), tr("Visits"), { most: 3 }]], `visit ${person}`, 3, upTo(field.at("palace", person), sheet.palace[person]))),
    ...range(edition.river.length, 1).map((n) => ({
      spot: `river ${n}`, title: tr("River space {n}", { n }),
      act: () => mark({ river: sheet.river.includes(n) ? sheet.river.filter((one) => one !== n) : [...sheet.river, n].toSorted((a, b) => a - b) }),
    })),
    { title: trc("part of a sheet", "Palace"), paths: [field.at("palace").path], exactly: true, lights: ["person mogul"], show: () => look({ pane: "goods" }) },
  ];
}

/** One set of faces serves the table and the elephant. @param {Table} edition @param {Field} root @param {Local} local @param {Look} look */
function diceForm(edition, root, { toElephant }, look) {
  const options = dieOptions(edition);
  const [dice, elephant] = [root.at("dice"), root.at("elephant")];
  /** @type {string[]} */
  const lying = [...dice.value ?? [], ...(elephant.value ? [elephant.value] : [])];
  const fits = (/** @type {string} */ die) => lying.filter((one) => scenes.die(one)[0] === scenes.die(die)[0]).length < PER_COLOUR;
  function add(/** @type {string} */ die) {
    if (toElephant) elephant.set(die);
    else dice.set([...dice.value ?? [], die]);
    look({ toElephant: false });
  }
  const onElephant = elephant.as((die) => [die], () => undefined);
  return [
    addButtons(dice, options, add, fits),
    html("div.options.held", heldButtons(dice, options), elephant.value ? [icon("elephant", tr("the elephant")), heldButtons(onElephant, options)]
      : button([icon("elephant", null), toElephant ? tr("Tap its die above") : tr("On the elephant")], () => look({ toElephant: !toElephant }),
        { class: "option-button", "data-key": "elephant", "aria-pressed": Boolean(toElephant) })),
  ];
}

/** @param {Table} edition @param {Field} root @param {Local} local @param {Look} look @param {boolean} canRename @returns {Part[]} */
export function rajasParts(edition, root, local, look, canRename) {
  const table = root.value;
  const unfinished = (table.now || table.bonuses || table.rerolled)
    && action("restart", tr("Back to the start of a turn"), () => root.set({ ...table, now: undefined, bonuses: undefined, rerolled: undefined }));
  const dice = { spot: "dice", listed: true, title: tr("Dice") };
  if (!table.players) {
    const turns = () => entries(root.at("turns"), (number) => capital(tr("turn {number}", { number })),
      (turn) => pile(turn, tr("On offer"), dieOptions(edition), DICE), [], tr("Add a turn"));
    return [...sheetParts(edition, root.at("sheet"), look), { ...dice, paths: ["turns", "now", "bonuses"], form: () => [unfinished, turns()] }];
  }
  /** @type {string[]} */
  const names = table.players.map(playerName);
  const seat = local.seat ?? table.turn - 1;
  const name = (/** @type {number} */ at) => root.at("players", at, "name").as(
    (stored) => (stored === `player ${at + 1}` ? "" : stored), (typed) => typed || `player ${at + 1}`);
  return [
    { ...dice, paths: ["dice", "elephant", "rerolled"], complete: table.dice?.length || table.elephant ? undefined : false, form: () => diceForm(edition, root, local, look) },
    {
      title: trc("heading", "Players"), paths: ["turn", "now", "bonuses", ...names.map((_, at) => name(at).path)], form: () => [
        chooser(root.at("turn"), tr("Whose turn"), names.map((player, at) => [at + 1, player])), unfinished,
        canRename && names.map((player, at) => textBox(name(at), tr("Name of player {n}", { n: at + 1 }), { placeholder: player }))],
    },
    { title: tr("{player} is on turn", { player: names[seat] }), listed: seat !== table.turn - 1, act: () => root.at("turn").set(seat + 1) },
    ...sheetParts(edition, root.at("players", seat), look),
    ...names.flatMap((title, at) => (at === seat ? [] : { title, paths: [`players[${at + 1}]`], lights: [`player ${at}`], show: () => look({ seat: at }) })),
  ];
}

/** @param {Field} root @param {Look} look @returns {Part[]} */
export function roadsParts(root, look) {
  /** @type {[string, Table][]} */
  const sites = Object.entries(root.value.legend ?? {});
  const target = (/** @type {string} */ name) => toggle(root.at("targets").as((cells = []) => cells.includes(name),
    (wanted, /** @type {string[]} */ cells = []) => (wanted ? [...cells, name] : cells.filter((cell) => cell !== name)), name), tr("A road must reach this cell"));
  return [
    ...cellParts(scenes.province(root.value), root.at("roads"), "", look, target),
    { title: tr("Pieces"), paths: ["pieces", "order"], form: () => [
      chooser(root.at("order"), tr("They come"), [["fixed", tr("in this order")], ["free", tr("in any order")]]),
      pile(root.at("pieces"), tr("Pieces"), PIECE_OPTIONS)] },
    { title: tr("Rolls to come"), paths: ["rolls", "die"], form: () => [stepper(root.at("rolls"), tr("Rolls to come"), { most: 20, sign: "dice" }),
      pile(root.at("die").as((faces = USUAL_DIE) => faces, (faces) => faces), tr("Faces of the die"), PIECE_OPTIONS)] },
    { title: trc("part of a sheet", "Goods"), paths: ["goods"], form: () => [html("p.note", tr("The prices of the goods in stock, in the order in which they sell.")),
      scenes.GOODS.map((good) => numbersBox(root.at("goods", good), capital(noun(good))))] },
    { title: tr("Scoring"), paths: ["legend", "weights"], form: () => html("div.steppers",
      sites.map(([mark, { building }]) => building
        && stepper(root.at("legend", mark, "fame"), tr("Fame for: {building}", { building: noun(building) }), { sign: `building-${building}` })),
      stepper(root.at("weights", "fame"), tr("Points for each fame"), { sign: "fame" }), stepper(root.at("weights", "money"), tr("Points for each money"), { sign: "money" })) },
  ];
}

// The parts of a Touria box.
/** @import { Local, Look, Part, Subject } from "./editor.js" */
/** @import { Option } from "./forms.js" */
/** @import { Table } from "./types.js" */
import { boardView, GEMS, gemsView } from "../../puzzles/web/view/board.js";
import { html } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { capital, nameOf, noun, tr, trc } from "../../puzzles/web/view/language.js";
import { entryOf, range } from "../../puzzles/web/view/lists.js";
import {
  amounts, boxed, chooser, entries, Field, numberKey, optionButton, pile, reveal, selector, stepper, textBox, toggle, unusedName, withKey,
} from "./forms.js";
import { board, each, touriaEdition, TOWERS } from "./scenes.js";
import { action, tool } from "./screen.js";
import { gemOptions, towerTitle } from "./touria_position.js";

/** @type {Option[]} */
const PLACES = ["swordmaster", "trader", "fairy", "fountain", "thief", "goldsmith", "dragon", "observatory"].map((place) => [place, capital(noun(place))]);

/** @param {string[]} more */
const goodKinds = (...more) => ["hearts", "gold", "swords", ...GEMS, ...more].map((name) => [name, capital(nameOf(name))]);
/** One that the file leaves out unless it is set. @param {Field} field */
const flag = (field) => field.as(Boolean, (wanted) => wanted || undefined);

/** The emptiest spot of the map. @param {number[][]} taken */
function freeSpot(taken) {
  const lattice = range(81).map((at) => [10 + 10 * (at % 9), 10 + 10 * Math.floor(at / 9)]);
  const room = (/** @type {number[]} */ [x, y]) => Math.min(...taken.map(([a, b]) => Math.hypot(a - x, b - y)));
  return lattice.reduce((best, one) => (room(one) > room(best) ? one : best));
}

/** @param {Field} root @param {Local} local @param {Look} look @returns {Part} */
function mapPart(root, { point, joining = false }, look) {
  /** @type {{ layout?: Record<string, number[]>, mines: string[], crossroads?: string[], roads: string[][] }} */
  const table = root.value;
  const { layout = {}, mines, crossroads = [], roads } = table;
  const isChosen = Boolean(entryOf(layout, point));
  const chosen = new Field(() => point, (wanted) => {
    const renamed = (/** @type {string} */ one) => (one === point ? wanted : one);
    root.set({ ...table, layout: withKey(layout, point, wanted), mines: mines.map(renamed), crossroads: crossroads.map(renamed), roads: roads.map((road) => road.map(renamed)) });
    look({ point: wanted });
  }, "point");

  /** @param {string} name */
  function tap(name) {
    if (!joining || !point || point === name) {
      look({ point: point === name ? null : name });
      if (!joining) reveal(chosen);
      return;
    }
    const others = roads.filter((road) => !(road.includes(point) && road.includes(name)));
    root.at("roads").set(others.length < roads.length ? others : [...others, [point, name]]);
    look({ point: name });
  }

  /** @param {"mines" | "crossroads"} key @param {string} letter */
  function add(key, letter) {
    const name = unusedName(Object.keys(layout), (n) => `${letter}${n}`);
    root.set({ ...table, [key]: [...table[key] ?? [], name], layout: { ...layout, [name]: freeSpot(Object.values(layout)) } });
    look({ point: name, joining: false });
    reveal(chosen);
  }

  function remove() {
    const others = (/** @type {string[]} */ names) => names.filter((name) => name !== point);
    root.set({
      ...table, mines: others(mines), crossroads: others(crossroads), roads: roads.filter((road) => !road.includes(point)),
      layout: each(others(Object.keys(layout)), (name) => layout[name]),
    });
  }

  const at = mines.indexOf(point);
  return {
    title: tr("Map"), paths: ["roads", "mines", "crossroads", "layout"], chosen: isChosen && `place ${point}`,
    taps: () => Object.keys(layout).map((place) => ({ key: `place ${place}`, label: noun(place), act: () => tap(place) })),
    ground: (x, y) => (isChosen && !joining ? root.at("layout", point).set([x, y]) : look({ point: null })),
    form: () => [
      chooser(new Field(() => joining, (wanted) => look({ joining: wanted, point: null }), "tool"), tr("Map"),
        [[false, tr("Move points")], [true, tr("Draw roads")]], { bare: true }),
      html("p.note", joining ? tr("Tap one point after another. That draws a road between them, or removes the one that is there.")
        : tr("Tap a point, and then where it belongs.")),
      isChosen && !joining && html("div.form", { "data-whole": chosen.key, tabindex: -1 },
        html("div.steppers", stepper(root.at("layout", point, 0), tr("From the left"), { most: 100, by: 3 }), stepper(root.at("layout", point, 1), tr("From the top"), { most: 100, by: 3 })),
        [...mines, ...crossroads].includes(point) && [textBox(chosen, tr("Name")), action("trash", tr("Remove {thing}", { thing: point }), remove)]),
      html("div.row", action("plus", tr("Add a mine"), () => add("mines", "m")), action("plus", tr("Add a crossroads"), () => add("crossroads", "x")),
        action("trash", tr("Remove all roads"), () => root.at("roads").set([]))),
      html("p.note", tr("Mines are refilled in this order: {mines}.", { mines: mines.join(", ") })),
      at > 0 && action("back", tr("Refill {mine} earlier", { mine: point }), () => root.at("mines").set(mines.with(at, mines[at - 1]).with(at - 1, point))),
    ],
  };
}

/** @param {Field} root @param {string} name */
const towerForm = (root, name) => html("div.entry", { key: name, "data-path": `towers.${name}`, "data-label": towerTitle(name) }, html("b", towerTitle(name)),
  html("div.steppers", range(4).map((at) =>
    selector(root.at("towers", name, at), tr("Face {n} of the {tower} tower", { n: at + 1, tower: nameOf(name) }), PLACES, { bare: true }))),
  selector(root.at("start_towers", name), tr("At the start, south sees"), [[undefined, tr("any face")], ...PLACES]));

/** @param {Field} orders @param {Local} local @param {Look} look */
function ordersForm(orders, local, look) {
  /** @param {string} gold */
  function stack(gold) {
    const field = orders.at(gold);
    /** @type {string[][]} */
    const tiles = field.value;
    const choose = (/** @type {number} */ at) => {
      look({ tile: `${gold} ${at}` });
      reveal(field.at(at));
    };
    const add = () => {
      field.set([...tiles, []]);
      choose(tiles.length);
    };
    return boxed(field, tr("Orders for {gold}", { gold }), textBox(numberKey(orders, gold, 99), capital(nameOf("gold"))),
      html("div.options", tiles.map((tile, at) => optionButton(field, [at, tile.length ? gemsView(tile) : "?"], local.tile === `${gold} ${at}`, () => choose(at))),
        tool("plus", tr("Add a tile"), add, true, { "data-key": `tile ${gold}` })),
      tiles.map((_, at) => local.tile === `${gold} ${at}`
        && boxed(field.at(at), tr("Tile {n}", { n: at + 1 }), pile(field.at(at), tr("It asks for"), gemOptions([...GEMS, "any"])))));
  }
  return [Object.keys(orders.value).map(stack), action("plus", tr("Add a stack"), () => {
    const added = orders.at(unusedName(Object.keys(orders.value), String));
    added.set([["red"]]);
    reveal(added);
  })];
}

/** @param {Field} root @param {string} name @param {Look} look */
function itemForm(root, name, look) {
  const field = root.at("items", name);
  // A door that asks for the item follows it to its new name.
  const title = new Field(() => noun(name), (wanted) => {
    const table = root.value;
    const doors = table.doors.map((/** @type {Table} */ door) => (door.item === name ? { ...door, item: wanted } : door));
    root.set({ ...table, items: withKey(table.items, name, wanted), doors });
    look({ item: wanted });
  }, "item name");
  return boxed(field, noun(name), textBox(title, tr("Name")),
    html("div.steppers", stepper(field.at("copies"), tr("Copies"), { least: 1, usual: 1 }), stepper(field.at("steps"), tr("More free steps")),
      stepper(field.at("turns"), tr("Free turns of towers")), stepper(field.at("rerolls"), tr("More rolls at the dragon"))),
    amounts(field.at("pay"), tr("It costs"), goodKinds("any")), amounts(field.at("gain"), tr("It gives"), goodKinds("any", "elixirs")),
    toggle(flag(field.at("door")), tr("It opens another door")), toggle(flag(field.at("flight")), tr("It takes the pawn straight there")),
    toggle(field.at("repeats").as(Boolean, Number), tr("It repeats an action")),
    toggle(flag(field.at("manual")), tr("It does something else, which you enter as a correction"))).with({ key: "item" });
}

/** @param {Field} root @param {Local} local @param {Look} look */
function itemsForm(root, local, look) {
  const names = Object.keys(root.value.items);
  const choose = (/** @type {string} */ name) => {
    look({ item: name });
    reveal(root.at("items", name));
  };
  function add() {
    const name = unusedName(names, (n) => tr("thing{n}", { n }));
    root.at("items", name).set({ copies: 1, gain: { gold: 1 } });
    choose(name);
  }
  const option = (/** @type {string} */ name) =>
    optionButton(root.at("items"), [name, [icon(`item-${name}`, null), noun(name)]], local.item === name, () => choose(name))
      .with(local.item === name ? {} : { "data-path": `items.${name}`, "data-label": noun(name) });
  return [html("div.options", names.map(option), tool("plus", tr("Add an item"), add)), names.includes(local.item) && itemForm(root, local.item, look)];
}

/** @type {Subject["parts"]} */
export function touriaEditionParts(root, local, look) {
  /** @type {Option[]} */
  const items = Object.keys(root.value.items).map((name) => [name, noun(name)]);
  const door = (/** @type {Field} */ field) => [toggle(flag(field.at("royal")), capital(tr("royal couple"))), !field.value.royal && [
    amounts(field, tr("It asks for"), goodKinds("any", "elixirs")), selector(field.at("item"), tr("And this item"), [[undefined, tr("nothing")], ...items])]];
  return [
    mapPart(root, local, look),
    { title: tr("Towers"), paths: ["towers", "turning", "start_towers"], lights: TOWERS.map((name) => `tower ${name}`), form: () => [
      html("p.note", tr("Stay in your seat, and give each tower's faces in the order in which you see them as it turns.")), TOWERS.map((name) => towerForm(root, name)),
      toggle(root.at("turning").as((way) => way === "anticlockwise", (wanted) => (wanted ? "anticlockwise" : undefined)), tr("The towers turn anticlockwise"))] },
    { title: tr("Trader's orders"), paths: ["orders"], form: () => ordersForm(root.at("orders"), local, look) },
    { title: trc("to come", "Items"), paths: ["items"], form: () => itemsForm(root, local, look) },
    { title: tr("Doors"), paths: ["doors"], form: () => entries(root.at("doors"), (n) => tr("Door {n}", { n }), door, { gold: 1 }, tr("Add a door")) },
    { title: tr("Gems and die"), paths: ["bag", "die"], form: () => [
      html("div.steppers", GEMS.map((gem) => stepper(root.at("bag", gem), capital(nameOf(gem)), { sign: gem }))), pile(root.at("die"), tr("Faces of the die"), gemOptions())] },
    { title: tr("Rules"), paths: ["start", "seat_bonus", "rules", "free_steps", "refill_below", "name"], form: () => [
      textBox(root.at("name"), tr("Name")), amounts(root.at("start"), tr("Everyone starts with"), goodKinds("elixirs")),
      html("div.steppers", stepper(root.at("free_steps"), tr("Free steps"), { most: 40 }), stepper(root.at("refill_below"), tr("Refill a mine with fewer gems than"), { most: 2 })),
      toggle(root.at("rules", "castle_takes_goal"), tr("Entering the castle costs the goal's hearts and gold"), true),
      toggle(root.at("rules", "dragon_takes_black"), tr("The dragon takes a black gem too"), true),
      entries(root.at("seat_bonus"), (n) => tr("Player {n}", { n }), (field) => amounts(field, tr("Starts with this too"), goodKinds("elixirs")), {}, tr("Add a bonus for a seat"))] },
  ];
}

/** @type {Subject["picture"]} */
export function touriaEditionPicture(table, choices, _, open) {
  const edition = touriaEdition(table);
  const first = (/** @type {Table} */ lists) => each(Object.keys(lists), (key) => lists[key][0]);
  const shown = board(edition, { die: table.die[0], offer: Object.keys(table.items).slice(0, 2), towers: first(table.towers), orders: first(table.orders) });
  /** @param {MouseEvent & { target: Element }} event */
  function click({ target, clientX, clientY }) {
    const box = !target.closest("button") && target.closest(".inside")?.getBoundingClientRect();
    if (box) open?.ground?.(Math.round((100 * (clientX - box.x)) / box.width), Math.round((100 * (clientY - box.y)) / box.height));
  }
  return html("div.picture.touria", { click }, boardView(edition, shown, choices));
}

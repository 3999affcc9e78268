// Touria: the map with a tower at each corner, what lies open, and what a player holds.
/** @import { Choices } from "./choices.js" */
import { html, svg } from "./dom.js";
import { counted, hasIcon, icon } from "./icons.js";
import { nameOf, noun, tr, trc } from "./language.js";
import { distinct, entryOf, range, total } from "./lists.js";

/**
 * @typedef {object} TouriaEdition
 * @property {Record<string, string[]>} towers each one's four faces
 * @property {Record<string, number[]>} spots where each place lies, in percent of the map
 * @property {string[][]} roads
 * @property {string[]} mines
 * @property {string[]} [crossroads]
 * @property {number[]} stacks the gold that each stack of orders pays
 * @property {Record<string, { words?: string }>} items
 */
/**
 * @typedef {object} Board
 * @property {string} [pawn]
 * @property {string} [die]
 * @property {Record<string, number>} towers the number of the face that each shows
 * @property {Record<string, string[]>} mines
 * @property {string[]} offer
 * @property {string[][]} orders
 */
/** How many of each: hearts, gold, swords, elixirs, and gems by their colour. @typedef {Record<string, number>} Hand */

export const GEMS = ["red", "green", "blue", "yellow", "purple", "black"];
const FEW_GEMS = 4; // more are counted, and not laid out one by one

/** @type {Record<string, string>} */
const TOWER_NAMES = {
  nw: trc("tower", "north-west tower"), ne: trc("tower", "north-east tower"),
  se: trc("tower", "south-east tower"), sw: trc("tower", "south-west tower"),
};
/** @param {string} tower */
export const sayTower = (tower) => TOWER_NAMES[tower];

/** As the narrator calls it. @param {Pick<TouriaEdition, "mines">} edition @param {string} name */
export const sayPlace = ({ mines }, name) =>
  (mines.includes(name) && /^m\d+$/.test(name) ? tr("mine {name}", { name: name.slice(1) }) : noun(name));

/** @param {string[]} colours */
export const gemsView = (colours) => html("span.gems", colours.map((colour) => icon(colour)));

const unknown = (text = "?") => html("b.unknown", text);

/** @param {TouriaEdition} edition @param {string} name */
function itemIcon(edition, name) {
  const words = entryOf(edition.items, name)?.words;
  return icon(`item-${name}`, words ? `${noun(name)}: ${words}` : noun(name));
}

/** An edition's own item has no picture, so it has its name. @param {TouriaEdition} edition @param {string} name */
export const itemView = (edition, name) =>
  html("span.item", { "data-spot": `item ${name}` }, itemIcon(edition, name), !hasIcon(`item-${name}`) && html("small", name));

/** Hearts, gold, swords or elixirs. @param {Hand} hand @param {string} name @param {Choices} choices @param {number} [goal] */
export const heldView = (hand, name, choices, goal) =>
  choices.marked(html("span.count", icon(name), html("b", hand[name]), goal ? html("small", `/${goal}`) : null), `held ${name}`);

/**
 * Gems and items. One that is marked stays in view though the last has gone.
 * @param {TouriaEdition} edition @param {Hand} hand @param {string[]} items @param {Choices} choices
 */
export function pouchView(edition, hand, items, choices) {
  const few = total(GEMS.map((gem) => hand[gem])) <= FEW_GEMS;
  const isMarked = (/** @type {string} */ name) => entryOf(choices.marks.badges, `held ${name}`);
  const gems = GEMS.filter((gem) => hand[gem] > 0 || isMarked(gem)).map((gem) => {
    const pile = hand[gem] === 1 || (few && hand[gem]) ? range(hand[gem]).map(() => icon(gem)) : counted(gem, hand[gem]);
    return choices.marked(html("span.pile", pile), `held ${gem}`);
  });
  const kinds = distinct([...items, ...Object.keys(edition.items).filter(isMarked)]).map((name) => {
    const count = items.filter((item) => item === name).length;
    return choices.marked(html("span.pile", itemView(edition, name), count !== 1 && html("b", count)), `held ${name}`);
  });
  return html("span.pouch", gems, kinds);
}

/** @param {TouriaEdition} edition @param {Board} board @param {Choices} choices @param {string} name */
function towerView(edition, board, choices, name) {
  const [face, ...later] = range(4).map((turns) => edition.towers[name][(board.towers[name] + turns) % 4]);
  const shown = choices.spot(`tower ${name}`, ".face", face ? icon(face, null) : unknown(),
    html("small.later", html("b", nameOf(name)), later.map((place) => place && icon(place, null))), " ",
    html("span.shows", face && noun(face)));
  const label = choices.find(`tower ${name}`)?.label;
  const sword = `sword ${name}`;
  return html(`div.tower.${name}`, { key: name, role: "group", "aria-label": sayTower(name) },
    // Voice control finds a button by the words on it.
    label ? shown.with({ "aria-label": `${shown.text}: ${label}` }) : shown,
    choices.find(sword) && choices.spot(sword, ".spin", icon("swords", null)));
}

/** Where there is a choice of gems, each is a button. @param {Board} board @param {Choices} choices @param {string} name */
function mineView(board, choices, name) {
  const lying = entryOf(board.mines, name) ?? [];
  const split = lying.some((gem) => choices.find(`gem ${name} ${gem}`));
  const gems = lying.map((gem) => (split ? choices.spot(`gem ${name} ${gem}`, ".lode", icon(gem))
    : choices.marked(html("span", icon(gem)), `gem ${name} ${gem}`)));
  return choices.spot(`place ${name}`, split ? ".mine.split" : ".mine", gems);
}

/** @param {number[]} spot */
const lyingAt = ([x, y]) => ({ style: `left:${x}%;top:${y}%`, class: y < 15 && "high" });

/** @param {TouriaEdition} edition @param {Board} board @param {Choices} choices @param {string} name */
function placeView(edition, board, choices, name) {
  const spot = edition.spots[name];
  const crossing = edition.crossroads?.includes(name);
  // Near the map's sides, a name shifts inwards.
  const shift = Math.min(Math.max(50, 25 + (spot[0] - 75) * 3), spot[0] * 4 + 5, 90);
  return html("div.place", { key: name, ...lyingAt(spot) },
    edition.mines.includes(name) ? mineView(board, choices, name)
      : choices.spot(`place ${name}`, crossing ? ".disc.crossing" : ".disc", !crossing && icon(name, null)),
    html("span.name", { style: `translate:-${shift}%` }, sayPlace(edition, name)));
}

/** @param {TouriaEdition} edition @param {Board} board */
function pawnView({ spots }, { pawn = "" }) {
  const spot = entryOf(spots, pawn);
  return spot && html("span.pawn", { ...lyingAt(spot), "data-at": pawn }, icon("pawn", tr("the pawn, at {place}", { place: noun(pawn) })));
}

/** @param {TouriaEdition} edition @param {Choices} choices */
function roadsView(edition, choices) {
  const through = (/** @type {string[]} */ places) =>
    `M${places.flatMap((name) => entryOf(edition.spots, name)?.join(" ") ?? []).join("L")}`;
  const ways = edition.roads.map(([from, to]) => tr("{one} to {other}", { one: noun(from), other: noun(to) }));
  const label = trc("map", "Roads: {roads}", { roads: ways.join(", ") });
  const all = edition.roads.map(through).join("");
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    all && [svg("path", { class: "verge", d: all }), svg("path", { class: "way", d: all })],
    choices.marks.walks.map(({ path, flight, look }) => [
      svg("path", { class: `walked ${look}`, d: through(path) }),
      flight && svg("path", { class: `walked flown ${look}`, d: through([...path.slice(-1), flight]) }),
    ]));
}

/** @param {TouriaEdition} edition @param {Board} board @param {Choices} choices */
export function boardView(edition, board, choices) {
  const [nw, ne, sw, se] = ["nw", "ne", "sw", "se"].map((name) => towerView(edition, board, choices, name));
  const orders = html("div.open-cards", { role: "group", "aria-label": tr("Trader's orders") },
    edition.stacks.map((gold, stack) => choices.spot(`order ${gold}`, ".card",
      board.orders[stack].length ? gemsView(board.orders[stack]) : unknown("–"),
      html("span.pays", html("b", gold), icon("gold")))));
  const offer = html("div.open-cards",
    choices.spot("offer", ".card.wide",
      html("span.gems", board.offer.map((name) => itemIcon(edition, name))),
      html("small", board.offer.map(noun).join(", ") || tr("Fairy's offer"))),
    choices.spot("die", ".card", html("span.die", board.die ? icon(board.die) : unknown()), html("small", trc("heading", "Die"))));
  const places = Object.keys(edition.spots).map((name) => placeView(edition, board, choices, name));
  // The towers' sword buttons lie in the map's corners.
  const inCorner = Object.values(edition.spots).some(([x, y]) => Math.abs(x - 50) > 38 && Math.abs(y - 50) > 38);
  const map = html("div.map", html("div.inside", { class: inCorner && "inset" }, roadsView(edition, choices), places, pawnView(edition, board)));
  return html("div.land", nw, orders, ne, map, sw, offer, se);
}

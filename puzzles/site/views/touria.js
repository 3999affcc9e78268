// The race, and a duel of Touria.
/** @import { TouriaEdition } from "../../web/view/board.js" */
/** @import { Marks } from "../../web/view/marks.js" */
/** @import { Painter } from "./picture.js" */
/** @import { Puzzle, State } from "../types.js" */
import { boardView, gemsView, heldView, itemView, pouchView } from "../../web/view/board.js";
import { Choices } from "../../web/view/choices.js";
import { html, panel } from "../../web/view/dom.js";
import { icon } from "../../web/view/icons.js";
import { nameOf, noun, tr, trc } from "../../web/view/language.js";
import { distinct } from "../../web/view/lists.js";
import { parView } from "./picture.js";

/** Marks the turn that the player has begun, or else the last. @param {State} state @param {Marks} marks */
export function markTurn({ turn, trail }, marks) {
  const walk = turn.tower || turn.stuck || turn.sword ? turn : trail ?? turn;
  marks.walks.unshift({ path: [walk.from, ...walk.path], flight: walk.flight, look: "played" });
  if (turn.tower) marks.lit[`tower ${turn.tower}`] ??= "selected";
  if (turn.to && !turn.arrived) marks.lit[`place ${turn.to}`] ??= "selected";
}

/** @param {Puzzle["position"]} position @param {State} holder @param {Choices} choices */
const holdingsView = ({ edition, goal }, { hand, items }, choices) => [
  heldView(hand, "hearts", choices, goal), heldView(hand, "gold", choices, goal), heldView(hand, "swords", choices),
  "elixirs" in hand && heldView(hand, "elixirs", choices), pouchView(edition, hand, items, choices),
];

/** @param {TouriaEdition} edition @param {string[]} names */
function itemsPanel(edition, names) {
  const item = (/** @type {string} */ name) => html("li", icon(`item-${name}`, null), " ", html("b", noun(name)), " ", edition.items[name].words);
  return names.length > 0 && panel(trc("heading", "Items"), html("ul", distinct(names).map(item)));
}

/**
 * @param {TouriaEdition} edition
 * @param {{ draws: string[], rolls: string[], items: string[], orders: string[][][] }} future
 */
function futureView(edition, { draws, rolls, items, orders }) {
  const rows = [
    { what: "draws", name: trc("to come", "Draws"), things: draws.map((colour) => icon(colour)) },
    { what: "rolls", name: trc("to come", "Rolls"), things: rolls.map((colour) => html("span.die", icon(colour))) },
    { what: "items", name: trc("to come", "Items"), things: items.map((name) => itemView(edition, name)) },
    ...edition.stacks.map((gold, stack) =>
      ({ what: "orders", name: tr("Orders for {gold}", { gold }), things: orders[stack].map((tile) => html("span.chip", gemsView(tile))) })),
  ].filter(({ things }) => things.length);
  return html("p.strip", html("small", tr("To come:")),
    rows.map(({ what, name, things }) => html("span.gems", { "data-spot": `future ${what}` }, html("small", name), things)),
    !rows.length && html("small", { "data-spot": "future none" }, tr("no draws and no rolls")));
}

/** @type {Painter} */
export function raceView(puzzle, state, choices) {
  const { edition, start } = puzzle.position;
  return {
    status: [html("div.holdings", holdingsView(puzzle.position, state, choices)), parView(puzzle)],
    board: [boardView(edition, /** @type {any} */ (state), choices), futureView(edition, state.future)],
    side: itemsPanel(edition, [...start.items, ...start.offer, ...start.future.items]),
  };
}

/** @type {Painter} */
export function touriaDuelView({ position }, state, choices, look) {
  const { edition } = position;
  const { rival } = state;
  const seat = look?.seat ?? 0;
  /** @type {[string, number][]} */
  const faces = Object.entries(state.towers).map(([tower, face]) => [tower, (face + rival.ahead) % 4]);
  const player = (/** @type {State} */ holder, /** @type {number} */ at) =>
    html("div.seat", { class: look && at === seat && "moving", "data-seat": at },
      html("b.who", at ? rival.name : tr("You")), holdingsView(position, holder, at === seat ? choices : new Choices()));
  const seen = seat ? html("b", tr("The towers are shown as {player} sees them.", { player: rival.name })) : [
    html("small", tr("{player} sees:", { player: rival.name })),
    faces.map(([tower, face]) => html("span.gems", html("small", nameOf(tower).toUpperCase()), icon(edition.towers[tower][face]))),
  ];
  const board = /** @type {any} */ (seat ? { ...state, towers: Object.fromEntries(faces) } : state);
  return {
    status: [state, rival].map(player),
    board: [boardView(edition, board, choices), html("p.strip", { "data-spot": "rival sees" }, seen)],
    side: itemsPanel(edition, Object.keys(edition.items)),
  };
}

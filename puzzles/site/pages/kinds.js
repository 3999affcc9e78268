// The kinds of puzzle. A duel is played as a race or as a combo is, so each game's has a form of its own.
/** @import { Painter } from "../views/picture.js" */
/** @import { Form, Kind, Puzzle, Rules, State } from "../types.js" */
import { capital, trc } from "../../web/view/language.js";
import { comboRules } from "../rules/combo.js";
import { Drawing } from "../rules/drawing.js";
import { raceRules } from "../rules/race.js";
import { roadsRules } from "../rules/roads.js";
import { comboView, rajasDuelView, roadsView } from "../views/rajas.js";
import { raceView, touriaDuelView } from "../views/touria.js";

/** @type {Record<Kind, { name: string }>} */
export const KINDS = {
  race: { name: capital(trc("kind of puzzle", "race")) },
  roads: { name: capital(trc("kind of puzzle", "roads")) },
  combo: { name: capital(trc("kind of puzzle", "combo")) },
  duel: { name: capital(trc("kind of puzzle", "duel")) },
};

/** @type {Record<Form, { kind: Kind, game: string, rules: (position: any) => Rules, view: Painter, help: string[] }>} */
export const FORMS = {
  race: { kind: "race", game: "Touria", rules: raceRules, view: raceView, help: ["race", "touria"] },
  roads: { kind: "roads", game: "The Dice Charmers", rules: roadsRules, view: roadsView, help: ["roads"] },
  combo: { kind: "combo", game: "The Dice Charmers", rules: comboRules, view: comboView, help: ["combo", "rajas"] },
  "touria-duel": { kind: "duel", game: "Touria", rules: raceRules, view: touriaDuelView, help: ["touria-duel", "touria"] },
  "rajas-duel": { kind: "duel", game: "The Dice Charmers", rules: comboRules, view: rajasDuelView, help: ["rajas-duel", "rajas"] },
};

/** @param {Puzzle} puzzle @returns {Form} */
export const formOf = ({ kind, position }) => (kind !== "duel" ? kind : position.goal ? "touria-duel" : "rajas-duel");

/** @param {Puzzle} puzzle */
export const rulesOf = (puzzle) => FORMS[formOf(puzzle)].rules(puzzle.position);

/** A state of the rules as the pictures take it. @param {Puzzle} puzzle @param {State} state @returns {State} */
export function pictured({ position: { rival } }, state) {
  const picked = state.line.flatMap((/** @type {string} */ move) => move.match(/^pick (.*)/)?.[1] ?? []);
  return { ...(state.arm ? Drawing.shown(state) : state), picked, rival };
}

/** @type {WeakMap<Puzzle, Record<string, any>>} */
const decoded = new WeakMap();

/** Hints, themes and the solution are in Base64, so that no one reads them by accident. @param {Puzzle} puzzle */
export function spoilersOf(puzzle) {
  const spoilers = decoded.get(puzzle) ?? JSON.parse(atob(puzzle.spoilers));
  decoded.set(puzzle, spoilers);
  return spoilers;
}

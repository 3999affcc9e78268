// Stepping through a line on the picture. Each frame is a position of the referee's, with the narrator's words.
/** @import { Sight } from "./stage.js" */
/** @import { Frame, State } from "../types.js" */
import { entryOf } from "../../web/view/lists.js";
import { noMarks } from "../../web/view/marks.js";

/** Tables are merged, and anything else is replaced. @param {State} state @param {State} changes @returns {State} */
function changed(state, changes) {
  const entries = Object.entries(changes).map(([key, value]) =>
    [key, value?.constructor === Object ? changed(entryOf(state, key) ?? {}, value) : value]);
  return { ...state, ...Object.fromEntries(entries) };
}

/** After so many frames, with what the last has changed lit. @param {State} start @param {Frame[]} frames @param {number} count @returns {Sight} */
export function sightAfter(start, frames, count) {
  const past = frames.slice(0, count);
  const last = past.at(-1);
  return {
    state: past.reduce((state, { changes }) => changed(state, changes), /** @type {State} */ ({ ...start, earned: [] })),
    marks: { ...noMarks(), ...last?.marks },
    seat: last?.seat ?? 0,
    part: past.findLast(({ part, seat }) => part && seat === last?.seat)?.part,
  };
}

/** After them all, with all that the last player has changed lit. @param {State} start @param {Frame[]} frames @returns {Sight} */
export function sightAtEnd(start, frames) {
  const sight = sightAfter(start, frames, frames.length);
  const all = frames.filter(({ seat }) => seat === sight.seat).map(({ marks }) => marks);
  const marks = { ...noMarks(), lit: Object.assign({}, ...all.map(({ lit }) => lit)), walks: all.flatMap(({ walks }) => walks ?? []) };
  return { ...sight, marks };
}

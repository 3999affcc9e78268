// @ts-nocheck
import { filled, nameOf, tr, trc } from "../../web/view/language.js";

// A step is one tap: {key, label, icons, after()}. One or more steps make a move, and a state's `line`
// lists the moves made, in the referee's notation. Its `said` has them in the site's language.
export const Steps = (() => {
  // `change` marks a copy of the state, so that a state never changes and undo is free.
  function make(state, key, label, change, more = {}) {
    let next = null;
    const after = () => {
      if (!next) change(next = structuredClone(state));
      return next;
    };
    return { key, label, after, ...more };
  }

  function note(state, write) {
    state.line.push(write(STORED));
    state.said.push(write(SAID));
  }

  // The steps that make the move with this notation, or null.
  function spell(rules, state, move) {
    for (const step of rules.steps(state)) {
      const next = step.after();
      if (next.line.length > state.line.length) {
        if (next.line.at(-1) === move) return [step];
      } else if (move.startsWith(rules.begun(next))) {
        const rest = spell(rules, next, move);
        if (rest) return [step, ...rest];
      }
    }
    return null;
  }

  // The steps of a line, and then those with these keys, as far as they are legal.
  function follow(rules, line, keys = []) {
    const taken = [];
    const here = () => taken.at(-1)?.after() ?? rules.start;
    for (const move of line) {
      const steps = spell(rules, here(), move);
      if (!steps) return taken;
      taken.push(...steps);
    }
    for (const wanted of keys) {
      const step = rules.steps(here()).find(({ key }) => key === wanted);
      if (!step) break;
      taken.push(step);
    }
    return taken;
  }

  // The whole moves among the steps taken: {number, before, after, steps}.
  function moves(rules, taken) {
    const found = [];
    let [before, steps] = [rules.start, []];
    for (const step of taken) {
      const after = step.after();
      steps.push(step);
      if (after.line.length === before.line.length) continue;
      found.push({ number: after.line.length, before, after, steps });
      [before, steps] = [after, []];
    }
    return found;
  }

  // The state before a line and after each move.
  const replay = (rules, line) => [rules.start, ...moves(rules, follow(rules, line)).map(({ after }) => after)];

  return { make, note, spell, follow, moves, replay };
})();

export const removeOne = (things, thing) => things.splice(things.indexOf(thing), 1);

// A move is written twice, by a function of a writer: in the stored notation, and for the player.
// The messages are the referee's own, so that what the page shows can be typed into `kibitz check`.
export const STORED = { name: (word) => word, tr: filled, trc: (_, message, values) => filled(message, values) };
export const SAID = { name: nameOf, tr, trc };

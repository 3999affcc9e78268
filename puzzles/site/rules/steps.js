// A step is one tap: {key, label, after()}. One or more steps make a move, and a state's `line`
// lists the moves made, in the referee's notation. Its `said` has them in the site's language.
const Steps = (() => {
  // `change` marks a copy of the state, so that a state never changes and undo is free.
  function make(state, key, label, change, more = {}) {
    const after = () => {
      const next = structuredClone(state);
      change(next);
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

  // The state before a line and after each move, as far as the line is legal.
  function replay(rules, line) {
    const states = [rules.start];
    for (const move of line) {
      const steps = spell(rules, states.at(-1), move);
      if (!steps) break;
      states.push(steps.at(-1).after());
    }
    return states;
  }

  return { make, note, spell, replay };
})();

const removeOne = (things, thing) => things.splice(things.indexOf(thing), 1);

// A move is written twice, by a function of a writer: in the stored notation, and for the player.
// The messages are the referee's own, so that what the page shows can be typed into `kibitz check`.
const STORED = { name: (word) => word, tr: filled, trc: (_, message, values) => filled(message, values) };
const SAID = { name: nameOf, tr, trc };

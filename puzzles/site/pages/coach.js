// @ts-nocheck
import { tr } from "../../web/view/language.js";
import { entryOf } from "../../web/view/lists.js";
import { Steps } from "../rules/steps.js";
import { Keys } from "./keys.js";
import { formOf, spoilersOf } from "./kinds.js";

// Knows whether par can still be made, and how, from the positions that coaching.py lists.
export function coachOf(puzzle, rules) {
  const MOST_STATES = 2500; // to look through for a way to finish a move, so that a hint is prompt
  const known = spoilersOf(puzzle);
  const { on_par: onPar = {}, open = [], words, hints: firstHints = [] } = known;
  const form = formOf(puzzle);
  const keyOf = (state) =>
    Keys.of(puzzle.position, state, rules.hasGoal ? rules.value(state) : (form === "rajas-duel" && state.line[0]) || 0);

  // Your lead over the rival's best reply: in points, and where those are level, in karma.
  function lead(state) {
    const { rank } = known.replies[state.line[0]];
    const own = [rules.width(state), state.karma, known.karma_spent];
    return own.map((part, at) => part - rank[at]);
  }

  // An answer is judged by the rules and its score, never by the line that we happen to show.
  function isSolved(state) {
    if (form === "rajas-duel") return state.line.length > 0 && lead(state).find(Boolean) > 0;
    if (form === "touria-duel") return state.line.length > 0 && known.wins.includes(Keys.of(puzzle.position, state, state.trail.gambles));
    return (rules.hasGoal?.(state) ?? true) && rules.value(state) === puzzle.par;
  }

  // Of a position between moves. False means only that it is not listed.
  const keepsPar = (state) => isSolved(state) || Object.hasOwn(onPar, keyOf(state));

  // Whether every move from here that keeps par is known.
  const knowsAll = (state) => Object.hasOwn(onPar, keyOf(state)) && !open.includes(keyOf(state));

  // The first move that is proved to have lost par.
  const lost = (moves) => moves.find(({ before, after }) => !keepsPar(after) && knowsAll(before));

  function advice(state) {
    const [move, nudge, plan, purpose] = (entryOf(onPar, keyOf(state)) ?? []).map((at) => words[at]);
    return { move, purpose, texts: words ? [nudge, plan].filter(Boolean) : state.line.length ? [] : firstHints };
  }

  // The fewest steps that finish the move on par: null if there are none, undefined if it gave up.
  function search(state) {
    const ways = [[]];
    for (const way of ways) {
      if (ways.length > MOST_STATES) return undefined;
      for (const step of rules.steps(way.at(-1)?.after() ?? state)) {
        if (step.after().line.length === state.line.length) ways.push([...way, step]);
        else if (keepsPar(step.after())) return [...way, step];
      }
    }
    return null;
  }

  // How to finish the move from `settled` that has come as far as `state`: {steps, purpose}.
  // With no steps, `hopeless` says whether it is proved that there is no way.
  function wayOn(settled, state) {
    const { move, purpose } = advice(settled);
    const planned = move && Steps.spell(rules, state, move);
    if (planned) return { steps: planned, purpose };
    const steps = search(state);
    return { steps, hopeless: steps === null && knowsAll(settled) };
  }

  // How a duel ends after a whole turn: {words}, and the rival's reply as `frames`, where it is known.
  function reply(state) {
    const player = puzzle.position.rival.name;
    if (form === "touria-duel") {
      if (isSolved(state)) return { words: known.won, frames: [] };
      const { pawn, towers, mines, orders, offer, trail } = state;
      const board = Keys.hashed([trail.deeds.length > 0, pawn, towers, mines, orders, offer]);
      const frames = known.reply_frames && known.refuted[board]?.map((at) => known.reply_frames[at]);
      return { words: tr("{player} can then be the first to hold the goal.", { player }), frames: frames ?? [] };
    }
    const { rank: [theirs], frames = [] } = known.replies[state.line[0]];
    const yours = rules.width(state);
    const names = { player, yours, theirs };
    const words = yours > theirs ? tr("After the best reply of {player}, you win by {yours} points to {theirs}.", names)
      : yours < theirs ? tr("{player} replies, and wins by {theirs} points to {yours}.", names)
      : isSolved(state) ? tr("{player} can draw level at {yours} points, but loses on karma.", names)
      : tr("{player} draws level at {yours} points, and is not behind on karma.", names);
    return { words, frames };
  }

  return { isSolved, keepsPar, lost, wayOn, reply, texts: (settled) => advice(settled).texts };
}

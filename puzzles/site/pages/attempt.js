// @ts-nocheck
import { total } from "../../web/view/lists.js";
import { Steps } from "../rules/steps.js";
import { coachOf } from "./coach.js";
import { rulesOf } from "./kinds.js";
import { Progress } from "./progress.js";

// One player's way through a puzzle: the steps taken, saved after each.
export class Attempt {
  #saved = null; // the line as this tab last saw it stored
  #counted = new Set(); // the lines that have been counted as misses

  constructor(date, puzzle) {
    this.date = date;
    this.puzzle = puzzle;
    this.rules = rulesOf(puzzle);
    this.taken = [];
    this.cleared = [];
    this.coach = coachOf(puzzle, this.rules);
    this.catchUp();
  }

  get result() { return Progress.result(this.date, this.puzzle); }
  get state() { return this.taken.at(-1)?.after() ?? this.rules.start; }
  get moves() { return Steps.moves(this.rules, this.taken); }
  get value() { return this.rules.value(this.state); }
  get steps() { return this.over ? [] : this.rules.steps(this.state); }
  get atPar() { return this.coach.isSolved(this.state); }

  // The position before the move that is under way, and that move's steps so far.
  get settled() { return this.moves.at(-1)?.after ?? this.rules.start; }
  get begun() { return this.#afterMoves(this.taken); }

  get over() {
    const outOfTurns = this.rules.hasGoal && this.value >= this.puzzle.par;
    return this.atPar || outOfTurns || this.rules.over(this.state);
  }

  // Takes over what another tab has played since. Says whether there was any.
  catchUp() {
    Progress.refresh();
    const { moves, taps, cleared } = this.result;
    if (this.#saved === this.#storedLine()) return false;
    this.#saved = this.#storedLine();
    this.taken = Steps.follow(this.rules, moves, taps);
    this.cleared = cleared ? Steps.follow(this.rules, cleared.moves, cleared.taps) : [];
    return true;
  }

  take(step) {
    const [only, ...more] = this.rules.steps(step.after());
    this.taken.push(step, ...(only?.formality && !more.length ? [only] : []));
    this.#save();
  }

  // At the start, it brings back what a restart cleared.
  undo() {
    if (!this.taken.length) {
      [this.taken, this.cleared] = [this.cleared, []];
    } else if (this.taken.pop().formality && this.rules.steps(this.state).length === 1) {
      this.taken.pop();
    }
    this.#save();
  }

  restart() {
    [this.taken, this.cleared] = [[], this.taken];
    this.#save();
  }

  goBackTo(number) {
    this.taken = this.moves.slice(0, number - 1).flatMap(({ steps }) => steps);
    this.#save();
  }

  countHint() { Progress.record(this.date, this.puzzle, ({ hints }) => ({ hints: hints + 1 })); }
  giveUp() { Progress.record(this.date, this.puzzle, () => ({ shown: true })); }

  // A wrong line counts once, however often the player is told of it.
  countMiss(line) {
    if (this.#counted.has(line.join("|"))) return;
    this.#counted.add(line.join("|"));
    Progress.record(this.date, this.puzzle, ({ misses }) => ({ misses: misses + 1 }));
  }

  #afterMoves(taken) {
    return taken.slice(total(Steps.moves(this.rules, taken).map(({ steps }) => steps.length)));
  }

  #written(taken) {
    return { moves: taken.at(-1)?.after().line ?? [], taps: this.#afterMoves(taken).map(({ key }) => key) };
  }

  #storedLine() {
    const { moves, taps = [] } = this.result;
    return JSON.stringify([moves, taps]);
  }

  #save() {
    const cleared = this.cleared.length && !this.atPar ? this.#written(this.cleared) : undefined;
    Progress.record(this.date, this.puzzle, ({ shown }) =>
      ({ ...this.#written(this.taken), cleared, solved: this.atPar && !shown, ...(this.atPar && shown && { redone: true }) }));
    this.#saved = this.#storedLine();
  }
}

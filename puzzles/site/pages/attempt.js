// One player's way through a puzzle: the states so far, saved after every step.
class Attempt {
  constructor(date, puzzle) {
    Object.assign(this, { date, puzzle, rules: rulesOf(puzzle) });
    this.states = Steps.replay(this.rules, this.result.moves);
  }

  get result() { return Progress.result(this.date, this.puzzle); }
  get state() { return this.states.at(-1); }
  get value() { return this.rules.value(this.state); }
  get steps() { return this.over ? [] : this.rules.steps(this.state); }

  // An answer is judged by the rules and its value, never by the line that we happen to show.
  get atPar() {
    return (this.rules.over(this.state) || Boolean(this.rules.mayStopEarly)) && this.value === this.puzzle.par;
  }

  get over() { return this.atPar || this.rules.over(this.state); }

  record(news) {
    Progress.record(this.date, this.puzzle, { moves: this.state.line, ...news });
  }

  take(step) {
    const state = step.after();
    const [only, ...more] = this.rules.steps(state);
    this.states.push(only?.formality && !more.length ? only.after() : state);
    const { shown, misses } = this.result;
    this.record(this.atPar ? { solved: !shown } : this.over ? { misses: misses + 1 } : {});
  }

  goBack(steps) {
    this.states.length = Math.max(1, this.states.length - steps);
    this.record({});
  }
}

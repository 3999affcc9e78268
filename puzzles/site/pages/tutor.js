// What is said about an attempt, from where the player is: hints, and the move that lost par.
class Tutor {
  #read = new Set(); // the nudges and plans that have been given
  #hint = null; // {text} or {lit}, for the state that it was asked in
  #guided = null; // the number of moves made, while the steps of the next are lit one by one
  #replaced = null; // the move that lost par, while the best one is shown in its place

  constructor(attempt, update) {
    Object.assign(this, { attempt, update, coach: attempt.coach, given: [] });
  }

  get lost() { return this.coach.lost(this.attempt.moves); }

  // After any change of the line.
  forget() {
    this.#hint = null;
    if (this.#guided !== this.attempt.state.line.length) [this.#guided, this.#replaced] = [null, null];
  }

  hint() {
    const { attempt } = this;
    const { texts } = this.coach;
    const fresh = !this.lost && !attempt.begun.length && texts(attempt.settled).find((text, at) =>
      !this.#read.has(at) && !this.given.includes(text));
    attempt.countHint();
    this.#hint = { text: fresh };
    if (fresh) {
      this.#read.add(texts(attempt.settled).indexOf(fresh));
      this.given.push(fresh);
    } else if (!this.lost) {
      this.#guided = attempt.state.line.length;
    }
  }

  get canHint() { return !this.attempt.over && this.#guided === null && !(this.#hint && this.lost); }

  // {note, actions}, and it lights the marks.
  says(marks) {
    const { attempt, lost } = this;
    if (attempt.atPar) return { note: attempt.puzzle.kind === "duel" && this.coach.reply(attempt.state).words };
    if (lost && (attempt.over || this.#hint || Settings.isOn("feedback"))) return this.#aboutLost(lost, marks);
    if (this.#guided !== null) return this.#guide(marks);
    if (this.#hint?.text) return { note: html("p.hint", this.#hint.text) };
    const isFine = Settings.isOn("feedback") && attempt.moves.length && !attempt.begun.length && this.coach.keepsPar(attempt.state);
    return { note: isFine && html("p.right", tr("✓ Still on par.")) };
  }

  #aboutLost(lost, marks) {
    const { attempt } = this;
    const duel = attempt.puzzle.kind === "duel";
    const reply = duel && attempt.over && this.coach.reply(attempt.state);
    attempt.countMiss(lost.after.line);
    if (reply?.path) marks.walks.push({ ...reply, look: "other" });
    if (reply?.die) marks.lit[`die ${reply.die.join(" ")}`] = "faulty";
    const which = attempt.rules.countsTurns ? tr("Turn {number} lost par:", lost) : tr("Move {number} lost par:", lost);
    const back = (showsBest) => this.update(() => {
      attempt.goBackTo(lost.number);
      this.forget();
      if (showsBest) attempt.countHint();
      if (showsBest) [this.#guided, this.#replaced] = [lost.number - 1, lost];
    });
    return {
      note: reply ? html("p.wrong", reply.words) : html("p.wrong", html("b", duel ? tr("This move loses:") : which), " ", moveView(lost)),
      actions: [
        button(trc("button", "Go back there"), () => back(false), { "data-tool": "go back" }),
        button(trc("button", "Show the best move"), () => back(true), { "data-tool": "best" }),
      ],
    };
  }

  #guide(marks) {
    const { attempt } = this;
    const { steps, purpose, hopeless } = this.coach.wayOn(attempt.settled, attempt.state);
    if (!steps) {
      const again = () => this.update(() => attempt.goBackTo(attempt.moves.length + 1));
      return {
        note: html("p.wrong", hopeless ? tr("This move cannot be finished on par.") : tr("No way to par is known from here.")),
        actions: attempt.begun.length ? [button(trc("button", "Begin the move again"), again, { "data-tool": "go back" })] : [],
      };
    }
    lightStep(marks, steps[0]);
    const beside = this.#replaced && !attempt.begun.length && [
      html("p.wrong", html("b", tr("Yours:")), " ", moveWords(this.#replaced)), html("p.right", html("b", tr("Best:")), " ", moveWords({ steps })),
    ];
    return { note: beside || html("p.hint", html("b", tr("Next: {step}.", { step: steps[0].label })), " ", !attempt.begun.length && purpose) };
  }
}

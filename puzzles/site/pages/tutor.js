// What is said about an attempt, from where the player is: hints, and the move that lost par.
/** @import { Child } from "../../web/view/dom.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Move, Step } from "../types.js" */
import { button, html } from "../../web/view/dom.js";
import { tr, trc } from "../../web/view/language.js";
import { moveWords } from "../views/moves.js";
import { Settings } from "./settings.js";

/** @typedef {{ note?: Child, actions?: Child[], advised?: Step }} Advice */

/** Quoted, as a step's label reads as an order. @param {Move} move */
const sayYours = ({ steps }) => tr("You had chosen: “{move}”", { move: moveWords(steps) });

export class Tutor {
  /** The hints in words so far. @type {string[]} */
  given = [];
  /** Which have been given: 0 for a nudge, 1 for a plan. @type {Set<number>} */
  #read = new Set();
  /** For the state that it was asked in. @type {{ text?: string } | null} */
  #hint = null;
  /** The number of moves made, while the steps of the next are lit one by one. @type {number | null} */
  #guided = null;
  /** The move that lost par, while the best one is shown in its place. @type {Move | null} */
  #replaced = null;

  /** @param {Attempt} attempt @param {(change: () => void) => void} update */
  constructor(attempt, update) {
    this.attempt = attempt;
    this.coach = attempt.coach;
    this.update = update;
  }

  /** @returns {Move | undefined} */
  get lost() {
    return this.coach.lost(this.attempt.moves);
  }

  get canHint() {
    return !this.attempt.over && this.#guided === null && !(this.#hint && this.lost);
  }

  /** After any change of the line. */
  forget() {
    this.#hint = null;
    if (this.#guided !== this.attempt.state.line.length) [this.#guided, this.#replaced] = [null, null];
  }

  hint() {
    const { attempt, lost } = this;
    /** @type {string[]} */
    const texts = lost || attempt.begun.length ? [] : this.coach.texts(attempt.settled);
    const text = texts.find((one, at) => !this.#read.has(at) && !this.given.includes(one));
    attempt.countHint();
    this.#hint = { text };
    if (text) {
      this.#read.add(texts.indexOf(text));
      this.given.push(text);
    } else if (!lost) {
      this.#guided = attempt.state.line.length;
    }
  }

  /** @returns {Advice} */
  advice() {
    const { attempt, lost } = this;
    if (attempt.atPar) return {};
    if (lost && (attempt.over || this.#hint || Settings.isOn("feedback"))) return this.#aboutLost(lost);
    if (this.#guided !== null) return this.#guide();
    if (this.#hint?.text) return { note: html("p.hint", this.#hint.text) };
    const isFine = Settings.isOn("feedback") && attempt.moves.length > 0 && !attempt.begun.length && this.coach.keepsPar(attempt.state);
    return { note: isFine && html("p.right", attempt.puzzle.kind === "duel" ? tr("✓ Right so far.") : tr("✓ Still on par.")) };
  }

  /** @param {Move} lost */
  #aboutLost(lost) {
    const { attempt } = this;
    const { number } = lost;
    attempt.countMiss(lost.after.line);
    const which = attempt.puzzle.kind === "duel" ? tr("After move {number}, you can no longer win.", { number })
      : attempt.rules.countsTurns ? tr("After turn {number}, par is out of reach.", { number }) : tr("After move {number}, par is out of reach.", { number });
    const back = (/** @type {boolean} */ showsBest) => this.update(() => {
      attempt.goBackTo(number);
      this.forget();
      if (!showsBest) return;
      attempt.countHint();
      [this.#guided, this.#replaced] = [number - 1, lost];
    });
    return {
      note: html("p.wrong", html("b", which), " ", sayYours(lost)),
      actions: [
        button(trc("button", "Go back there"), () => back(false), { "data-key": "go back" }),
        button(trc("button", "Show a right move"), () => back(true), { "data-key": "best" }),
      ],
    };
  }

  /** @returns {Advice} */
  #guide() {
    const { attempt } = this;
    const { steps, purpose, hopeless } = this.coach.wayOn(attempt.settled, attempt.state);
    if (!steps) {
      const again = () => this.update(() => attempt.goBackTo(attempt.moves.length + 1));
      return {
        note: html("p.wrong", hopeless ? tr("This move cannot be finished on par.") : tr("No way to par is known from here.")),
        actions: attempt.begun.length ? [button(trc("button", "Begin the move again"), again, { "data-key": "go back" })] : [],
      };
    }
    const [advised] = steps;
    if (this.#replaced && !attempt.begun.length) {
      const right = html("p.right", html("b", tr("Right:")), " ", moveWords(steps));
      return { advised, note: [right, html("p.wrong", sayYours(this.#replaced))] };
    }
    return { advised, note: html("p.hint", html("b", tr("Next: {step}.", { step: advised.label })), " ", !attempt.begun.length && purpose) };
  }
}

// The screen on which one puzzle is played.
/** @import { Screen } from "./screen.js" */
/** @import { Scene } from "./stage.js" */
/** @import { Frame, Listed, Move, Puzzle, State, Step } from "../types.js" */
import { button, html, panel } from "../../web/view/dom.js";
import { capital, tr, trc } from "../../web/view/language.js";
import { moveView } from "../views/moves.js";
import { sayPieces, sayPoints, sayTurns } from "../views/picture.js";
import { isWanted } from "./archive.js";
import { Attempt } from "./attempt.js";
import { Days } from "./days.js";
import { effortOf, feedbackSwitch, GRADES, howToPlay } from "./help.js";
import { keepProgress } from "./keeping.js";
import { formOf, KINDS, pictured } from "./kinds.js";
import { Progress } from "./progress.js";
import { sightAfter, sightAtEnd } from "./replay.js";
import { byId } from "./screen.js";
import { sharePanel } from "./share.js";
import { actorOf, frameNote, solutionFrames, solutionText } from "./solution.js";
import { sightOfPlay, Stage, toolButton } from "./stage.js";
import { troubleNote } from "./streak.js";
import { Tutor } from "./tutor.js";

/** A line on the picture, of which so many frames are `shown`. @typedef {{ isSolution: boolean, start: State, frames: Frame[], shown: number }} Replay */

/** The day's next puzzle that the player is after, or else the newest one of any day. @param {string} date @param {Puzzle} puzzle */
function onwardLink(date, puzzle) {
  const isOpen = (/** @type {string} */ day) => (/** @type {Listed} */ one) => one.id !== puzzle.id && isWanted(day, one);
  const day = [date, ...Days.open().toReversed()].find((each) => SITE.days[each].some(isOpen(each)));
  const next = day && SITE.days[day].find(isOpen(day));
  if (!next) return null;
  const names = { kind: KINDS[next.kind].name, date: Days.short(day) };
  const words = day === date ? tr("Next puzzle: {kind}", names) : tr("Next puzzle: {kind}, {date}", names);
  return html("a.onwards", { href: `#${day}/${next.kind}` }, words);
}

class Play {
  /** @type {Replay | null} */
  #replay = null;
  #isGivingUp = false;

  /** @param {string} date @param {Puzzle} puzzle */
  constructor(date, puzzle) {
    this.date = date;
    this.puzzle = puzzle;
    this.attempt = new Attempt(date, puzzle);
    this.stage = new Stage(puzzle, () => (this.#replay ? this.#replayScene(this.#replay) : this.#playScene()));
    this.tutor = new Tutor(this.attempt, (change) => this.stage.update(change));
    this.share = sharePanel(date);
    this.rulesText = howToPlay(puzzle);
  }

  /** Once it is begun, the address names its day, so that a reload after midnight comes back to it. @param {() => void} change */
  #act(change) {
    history.replaceState(null, "", `#${this.date}/${this.puzzle.kind}`);
    this.#isGivingUp = false;
    this.tutor.forget();
    change();
    keepProgress();
  }

  /** @param {() => void} change of the line */
  #move(change) {
    this.#act(change);
    this.tutor.forget();
  }

  /** @param {() => void} change @returns {() => void} */
  #updating(change) {
    return () => this.stage.update(change);
  }

  /** @param {number} shown */
  #showSolution(shown) {
    const { puzzle, attempt } = this;
    this.stage.update(() => {
      this.#act(() => attempt.giveUp());
      this.#replay = { isSolution: true, start: pictured(puzzle, attempt.rules.start), frames: solutionFrames(puzzle), shown };
    });
    scrollTo(0, 0);
  }

  /** @param {Replay} replay @returns {Scene} */
  #replayScene(replay) {
    const { isSolution, start, frames, shown } = replay;
    const frame = frames[shown - 1];
    const names = { number: shown, count: frames.length };
    const title = isSolution ? tr("The solution, {number} of {count}", names) : tr("The reply, {number} of {count}", names);
    const heading = frame?.turn ? capital(tr("turn {number}", { number: frame.turn })) : frame && actorOf(this.puzzle, frame);
    const step = (/** @type {number} */ by) => this.#updating(() => { replay.shown += by; });
    return {
      ...sightAfter(start, frames, shown),
      isReplay: true,
      prompt: frame ? [title, ". ", heading && `${heading}:`] : tr("This is the position before it. Press Next."),
      note: frame && frameNote(frame),
      tools: [
        toolButton("back", step(-1), shown > 0),
        toolButton("next", step(1), shown < frames.length),
        toolButton("close", this.#updating(() => { this.#replay = null; })),
      ],
    };
  }

  #prompt() {
    const { attempt, puzzle } = this;
    const { countsTurns, hasGoal } = attempt.rules;
    const say = countsTurns ? sayTurns : hasGoal ? sayPieces : sayPoints;
    const scores = { score: say(attempt.value), par: say(puzzle.par) };
    if (!attempt.over) return attempt.rules.prompt(attempt.state);
    if (attempt.atPar && !attempt.result.solved) return tr("That is right. It does not count, as you have seen the solution.");
    if (attempt.atPar) return puzzle.kind === "duel" ? tr("✓ Solved.") : tr("✓ Solved: {score}, and nothing does better.", scores);
    if (puzzle.kind === "duel") return formOf(puzzle) === "touria-duel" ? tr("That does not stop your rival.") : tr("That does not win.");
    return hasGoal ? tr("Par is {par}, and the goal is not reached.", scores) : tr("That makes {score}. Par is {par}.", scores);
  }

  #tools() {
    const { attempt, tutor } = this;
    const { result, taken, cleared } = attempt;
    const giveUp = result.solved || result.shown ? () => this.#showSolution(1) : this.#updating(() => { this.#isGivingUp = true; });
    return [
      toolButton("undo", this.#updating(() => this.#move(() => attempt.undo())), taken.length + cleared.length > 0),
      toolButton("hint", this.#updating(() => this.#act(() => tutor.hint())), tutor.canHint),
      this.stage.aboutButton(),
      toolButton("solution", giveUp),
      toolButton("restart", this.#updating(() => this.#move(() => attempt.restart())), taken.length > 0),
    ];
  }

  /** @returns {Scene} */
  #playScene() {
    const { attempt, puzzle } = this;
    const { taken, cleared, steps } = attempt;
    const { note, actions = [], advised } = this.tutor.advice();
    const isRestarted = !taken.length && cleared.length > 0;
    const result = button(trc("button", "Your result"), () => byId("verdict").scrollIntoView({ block: "center" }), { key: "result" });
    const scene = {
      ...sightOfPlay(puzzle, attempt.state, taken, steps, advised),
      steps,
      take: (/** @type {Step} */ step) => this.#move(() => attempt.take(step)),
      isOpening: !taken.length,
      prompt: this.#prompt(),
      note: note || (isRestarted && tr("Undo brings your moves back.")),
      actions: attempt.atPar ? [onwardLink(this.date, puzzle), result] : actions,
      tools: this.#tools(),
    };
    const whole = this.#isGivingUp ? this.#givingUp(scene) : puzzle.kind === "duel" && attempt.over ? this.#answered(scene) : scene;
    return Progress.trouble() ? { ...whole, note: [troubleNote(), whole.note] } : whole;
  }

  /** @param {Scene} scene @returns {Scene} */
  #givingUp(scene) {
    return {
      ...scene, steps: [],
      prompt: tr("See the solution?"),
      note: tr("Once you have seen the solution, this puzzle cannot count for your streak."),
      actions: [
        button(trc("button", "Keep trying"), this.#updating(() => { this.#isGivingUp = false; }), { key: "keep" }),
        button(trc("button", "Show it"), () => this.#showSolution(1), { key: "show" }),
      ],
    };
  }

  /** A duel's turn is over, so the picture has the rival's reply too. @param {Scene} scene @returns {Scene} */
  #answered(scene) {
    const { attempt } = this;
    const { words, frames } = attempt.coach.reply(attempt.state);
    const note = html(attempt.atPar ? "p.right" : "p.wrong", words);
    if (!frames.length) return { ...scene, note };
    const end = sightAtEnd(scene.state, frames);
    const watch = this.#updating(() => { this.#replay = { isSolution: false, start: scene.state, frames, shown: 1 }; });
    const actions = [button(trc("button", "Step through the reply"), watch, { "data-key": "reply" }), scene.actions];
    return { ...scene, ...(attempt.atPar ? { state: end.state } : end), note, actions };
  }

  #notes() {
    const { attempt, tutor } = this;
    const { moves } = attempt;
    const yours = html("ol", moves.map((/** @type {Move} */ { steps }) => html("li", moveView(steps))));
    const typed = html("details", html("summary", tr("In notation")), moves.map((/** @type {Move} */ { after }) => html("code", after.said.at(-1))));
    const solution = this.#replay?.isSolution && solutionText(this.puzzle, (shown) => this.#showSolution(shown), this.#replay.shown);
    return [
      solution ? panel(tr("The solution"), solution).with({ key: "solution" }) : attempt.atPar && html("section.panel.verdict", { id: "verdict", key: "verdict" },
        html("h3", attempt.result.solved ? tr("✓ Solved.") : tr("Right, after seeing the solution")), this.share(),
        attempt.result.solved && html("p.note", html("a", { href: "#streak" }, tr("How to keep your streak safe")))),
      tutor.given.length > 0 && panel(tr("Hints"), html("ol.hints", tutor.given.map((text) => html("li", text)))).with({ key: "hints" }),
      moves.length > 0 && panel(tr("Your moves"), yours, typed).with({ key: "moves", class: "moves" }),
    ];
  }

  view() {
    const { date, puzzle } = this;
    const { game, side } = this.stage.view();
    return [game, html("div.below", this.#notes(), html("div.side", side), feedbackSwitch(), html("p.note", effortOf(puzzle.kind), " ", GRADES),
      html("details.panel.how", html("summary", tr("How to play: {kind}", { kind: KINDS[puzzle.kind].name })), html("p", puzzle.goal), this.rulesText),
      html("p.note", html("a", { href: `#${date}/print` }, tr("Print this day")), " · ", tr("Puzzle ID:"), " ", html("code", puzzle.id)))];
  }

  catchUp() {
    if (!this.attempt.catchUp()) return;
    this.tutor.forget();
    if (!this.#replay?.isSolution) this.#replay = null;
  }
}

/** @param {string} date @param {Puzzle} puzzle @returns {Screen} */
export function playScreen(date, puzzle) {
  const play = new Play(date, puzzle);
  return { date, kind: puzzle.kind, view: () => play.view(), keydown: (event) => play.stage.keydown(event), catchUp: () => play.catchUp() };
}

// A short guided puzzle, in which each step is lit and explained. It counts for nothing.
/** @import { Screen } from "./screen.js" */
/** @import { Scene } from "./stage.js" */
/** @import { Form, Step } from "../types.js" */
import { button, html } from "../../web/view/dom.js";
import { tr, trc } from "../../web/view/language.js";
import { Steps } from "../rules/steps.js";
import { aboutSpot } from "../views/about.js";
import { LESSONS } from "./generated.js";
import { KINDS, rulesOf } from "./kinds.js";
import { Progress } from "./progress.js";
import { Settings } from "./settings.js";
import { sightOfPlay, Stage, toolButton } from "./stage.js";

const OPENINGS = {
  race: tr("Reach the goal in as few turns as you can. This one takes two: follow the green light."),
  roads: tr("Draw the pieces in their order, to reach what scores most. Follow the green light."),
  combo: tr("Take one die in each turn, and make the most of what it sets off. Follow the green light."),
  "touria-duel": tr("Your rival needs one place, and one tower shows it to them. Use that tower, and it turns away."),
  "rajas-duel": tr("The rival picks after you. Tap their name to see their sheet: the best die may be the one that they need."),
};

/** Until the player has had it, or has begun a puzzle of that form. @param {Form} form */
export function needsLesson(form) {
  if (Settings.isOn(`learnt ${form}`)) return false;
  const met = Progress.ofKind(LESSONS[form].kind);
  return !Object.entries(SITE.days).some(([date, puzzles]) => puzzles.some((one) => one.form === form && met.includes(Progress.result(date, one))));
}

/** @param {Form} form @param {() => void} leave goes on to what the lesson has stood in for @returns {Screen} */
export function lessonScreen(form, leave) {
  const lesson = LESSONS[form];
  const rules = rulesOf(lesson);
  /** @type {Step[]} */
  const way = Steps.follow(rules, lesson.line);
  const stage = new Stage(lesson, scene);
  let done = 0;

  function finish() {
    Settings.set(`learnt ${form}`, true);
    leave();
  }

  function take() {
    done += 1;
    if (way[done]?.formality && rules.steps(way[done - 1].after()).length === 1) done += 1;
  }

  /** @returns {Scene} */
  function scene() {
    const steps = way.slice(done, done + 1);
    const [step] = steps;
    const state = way[done - 1]?.after() ?? rules.start;
    const spot = step && (step.spot ?? (step.key.startsWith("tower ") ? step.key : state.turn && `place ${state.pawn}`));
    return {
      ...sightOfPlay(lesson, state, way.slice(0, done), steps, step), steps, take,
      prompt: step ? tr("Tap: {step}.", { step: step.label }) : tr("✓ That is all there is to it."),
      note: !step ? tr("Tap anything on the board to see what it does. If you are stuck, ask for a hint.")
        : [done === 0 && html("p", OPENINGS[form]), spot && html("p.hint", aboutSpot(lesson, spot))],
      actions: !step && button(trc("button", "On to the puzzle"), finish, { class: "onwards" }),
      tools: [html("b.lesson", tr("A first try: {kind}", { kind: KINDS[lesson.kind].name })), toolButton("skip", finish)],
    };
  }

  return { view: () => stage.view().game, keydown: (event) => stage.keydown(event) };
}

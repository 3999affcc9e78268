// A short guided puzzle, in which each step is lit and explained. It counts for nothing.
const OPENINGS = {
  race: tr("Reach the goal in as few turns as you can. This one takes two: follow the green light."),
  roads: tr("Draw the pieces in their order, to reach what scores most. Follow the green light."),
  combo: tr("Take one die in each turn, and make the most of what it sets off. Follow the green light."),
  "touria-duel": tr("Your rival needs one place, and one tower shows it to them. Use that tower, and it turns away."),
  "rajas-duel": tr("The rival picks after you. Tap their name to see their sheet: the best die may be the one that they need."),
};

// The two games' duels differ, so each has its lesson.
function needsLesson(date, puzzle) {
  const met = Progress.ofKind(puzzle.kind);
  const knows = puzzle.kind === "duel" ? met.length > 1 || met.includes(Progress.result(date, puzzle)) : met.length > 0;
  return !knows && !Settings.isOn(`learnt ${formOf(puzzle)}`);
}

// `leave()` goes on to what the lesson has stood in for.
function lessonPage(form, tabs, leave) {
  const lesson = LESSONS[form];
  const rules = rulesOf(lesson);
  const way = Steps.follow(rules, lesson.line);
  const stage = new Stage(lesson, rules, scene);
  let done = 0;

  function finish() {
    Settings.set(`learnt ${form}`, true);
    leave();
  }

  function take() {
    done += 1;
    if (way[done]?.formality && rules.steps(way[done - 1].after()).length === 1) done += 1;
  }

  function scene() {
    const [step, marks] = [way[done], noMarks()];
    const state = way[done - 1]?.after() ?? rules.start;
    const spot = step && (step.spot ?? (step.key.startsWith("tower ") ? step.key : state.turn && `place ${state.pawn}`));
    if (step) lightStep(marks, step);
    return {
      state, marks, take,
      steps: step ? [step] : [],
      prompt: step ? tr("Tap: {step}.", { step: step.label }) : tr("✓ That is all there is to it."),
      note: !step ? tr("Tap anything on the board to see what it does. If you are stuck, ask for a hint.")
        : [done === 0 && html("p", OPENINGS[form]), spot && html("p.hint", About.text(lesson, spot))],
      actions: step ? [] : [button(trc("button", "On to the puzzle"), finish, { class: "onwards" })],
      tools: [html("b.lesson", tr("A first try: {kind}", { kind: KINDS[lesson.kind].name })), toolButton("skip", finish)],
    };
  }

  stage.draw();
  return html("div.screen", tabs && html("nav.tabs", { "aria-label": tr("The day's puzzles") }, tabs), stage.element);
}

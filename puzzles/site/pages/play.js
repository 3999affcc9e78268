// The screen on which one puzzle is played.
function playPage(date, puzzle) {
  const attempt = new Attempt(date, puzzle);
  const { rules } = attempt;
  const { line, reasons } = spoilersOf(puzzle);
  const stage = new Stage(puzzle, rules, scene);
  const tutor = new Tutor(attempt, update);
  const [tabs, notes] = [html("nav.tabs", { "aria-label": tr("The day's puzzles") }), html("div.notes")];
  const tool = (name) => `[data-tool="${name}"]:enabled`;
  let shown = null; // while the solution is on the picture: how many of its moves
  let asking = false; // whether to give the puzzle up
  let answer = null;

  function update(change, ...wanted) {
    stage.update(change, ...wanted);
  }

  // Once it is begun, the address names its day, so that a reload after midnight comes back to it.
  function act(change) {
    history.replaceState(null, "", `#${date}/${puzzle.kind}`);
    asking = false;
    change();
    tutor.forget();
  }

  function show(moves, ...wanted) {
    update(() => {
      answer ??= Steps.moves(rules, Steps.follow(rules, line));
      act(() => attempt.giveUp());
      shown = moves;
    }, ...wanted, tool("next"));
    stage.element.scrollIntoView({ block: "end" });
  }

  function solutionScene() {
    const move = answer[shown - 1];
    const marks = noMarks();
    for (const { spot, key } of move ? tellingSteps(move) : []) marks.lit[spot ?? key] = "advised";
    const count = { number: shown, count: answer.length };
    return {
      state: move?.after ?? rules.start,
      marks,
      prompt: !move ? tr("The solution: press Next.") : [tr("Move {number} of {count}:", count), " ", moveView(move)],
      note: reasons[shown - 1],
      tools: [
        toolButton("back", () => show(shown - 1, tool("back")), shown > 0),
        toolButton("next", () => show(shown + 1), shown < answer.length),
        toolButton("close", () => update(() => { shown = null; })),
      ],
    };
  }

  function prompt() {
    const scores = { score: sayValue(puzzle, attempt.value), par: sayValue(puzzle, puzzle.par) };
    if (attempt.atPar) return puzzle.kind === "duel" ? tr("✓ Solved.") : tr("✓ Solved: {score}, and nothing does better.", scores);
    if (!attempt.over) return rules.prompt(attempt.state);
    if (puzzle.kind === "duel") return tr("That does not win.");
    return rules.countsTurns ? tr("Par is {par}, and the goal is not reached.", scores) : tr("That makes {score}. Par is {par}.", scores);
  }

  // The day's next puzzle that is still open, or else the newest one of any day.
  function onwards() {
    const isOpen = (day) => (one) => !Progress.result(day, one).solved && !Progress.result(day, one).shown && one.id !== puzzle.id;
    const day = [date, ...Days.open().reverse()].find((each) => SITE.days[each].some(isOpen(each)));
    const next = day && SITE.days[day].find(isOpen(day));
    const names = next && { kind: KINDS[next.kind].name, date: Days.short(day) };
    return [
      next && html("a.onwards", { href: `#${day}/${next.kind}` }, day === date ? tr("Next puzzle: {kind}", names) : tr("Next puzzle: {kind}, {date}", names)),
      button(trc("button", "Your result"), () => notes.querySelector(".verdict").scrollIntoView({ block: "center" })),
    ];
  }

  function playScene() {
    const marks = noMarks();
    const { result, taken, cleared } = attempt;
    const said = !asking ? tutor.says(marks) : {
      note: tr("Once you have seen the solution, this puzzle cannot count for your streak."),
      actions: [button(trc("button", "Keep trying"), () => update(() => { asking = false; })), button(trc("button", "Show it"), () => show(0))],
    };
    const restarted = !taken.length && cleared.length > 0 && tr("Undo brings your moves back.");
    return {
      state: attempt.state,
      steps: asking ? [] : attempt.steps,
      take: (step) => act(() => attempt.take(step)),
      marks,
      prompt: prompt(),
      note: Progress.trouble() ? [troubleNote(), said.note] : said.note || restarted,
      actions: said.actions ?? (attempt.atPar ? onwards() : []),
      tools: [
        toolButton("undo", () => update(() => act(() => attempt.undo()), tool("undo")), taken.length + cleared.length > 0),
        toolButton("hint", () => update(() => {
          act(() => {});
          tutor.hint();
        }, tool("go back"), ".advised.choice", tool("hint")), tutor.canHint),
        stage.aboutButton(),
        toolButton("solution", () => (result.solved || result.shown ? show(0) : update(() => { asking = true; }))),
        toolButton("restart", () => update(() => act(() => attempt.restart()), tool("undo")), taken.length > 0),
      ],
    };
  }

  function drawNotes() {
    const { moves } = attempt;
    const yours = (move) => html("li", moveView(move), html("code", move.after.said.at(-1)));
    replace(notes,
      shown === null && attempt.atPar && html("section.panel.verdict",
        html("h3", attempt.result.solved ? tr("✓ Solved at par") : tr("✓ At par, after seeing the solution")), sharePanel(date)),
      shown !== null && panel(tr("The solution"), solutionText(puzzle, { shown, yours: tutor.lost, show: (to) => show(to) })),
      tutor.given.length > 0 && panel(tr("Hints"), html("ol.hints", tutor.given.map((text) => html("li", text)))),
      moves.length > 0 && panel(tr("Your moves"), html("ol.moves", moves.map(yours))));
  }

  function scene() {
    const made = shown === null ? playScene() : solutionScene();
    drawNotes();
    replace(tabs, dayTabs(date, puzzle.kind));
    showStreak();
    return made;
  }

  stage.onElsewhere = () => {
    if (attempt.catchUp()) tutor.forget();
    stage.draw();
  };
  stage.draw();
  return [
    html("div.screen", tabs, stage.element),
    html("div.below", feedbackSwitch(() => stage.draw()), notes, stage.side, html("p.note", effortOf(puzzle.kind), " ", GRADES),
      html("details.panel.how", html("summary", tr("How to play: {kind}", { kind: KINDS[puzzle.kind].name })), howToPlay(puzzle)),
      html("p.note", html("a", { href: `#${date}/print` }, tr("Print this day")), " · ", tr("Puzzle ID:"), " ", html("code", puzzle.id))),
  ];
}

const dayTabs = (date, kind) => SITE.days[date].map((one) =>
  html("a", { href: `#${date}/${one.kind}`, "aria-current": one.kind === kind && "page" },
    KINDS[one.kind].name, Progress.result(date, one).solved && html("span", { role: "img", "aria-label": trc("archive", "solved") }, " ✓")));

const troubleNote = () => Progress.trouble() && html("p.wrong", Progress.trouble() === "unsaved"
  ? tr("This browser does not let the page save anything, so export your progress before you leave.")
  : tr("Your stored progress could not be read, and has been put aside. Import a copy, if you have one."));

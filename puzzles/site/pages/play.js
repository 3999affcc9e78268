const TOOLS = {
  undo: trc("button", "Undo"), restart: trc("button", "Restart"), hint: trc("button", "Hint"),
  solution: trc("button", "Solution"), back: trc("button", "Back"), next: trc("button", "Next"),
  close: trc("button", "Close solution"), show: trc("button", "Show it"), stay: trc("button", "Keep trying"),
};

// The screen on which one puzzle is played.
function playPage(date, puzzle) {
  const attempt = new Attempt(date, puzzle);
  const { rules } = attempt;
  const { hints, line, reasons } = spoilersOf(puzzle);
  let cell = null; // the cell whose shapes are on offer
  let shown = null; // while the solution is on the picture: how many of its moves
  let hintsOpen = attempt.result.hints;
  let asking = false; // whether to give the puzzle up
  let answer = null;

  const tabs = html("nav.tabs", { "aria-label": tr("The day's puzzles") });
  const [status, board, side, notes, news, tray, tools] =
    ["status", "board", "side", "notes", "news", "tray", "tools"].map((name) => html(`div.${name}`));
  const prompt = html("p.prompt", { role: "status" });
  const game = html(`div.game.${puzzle.kind}`, { keydown, click: tapElsewhere },
    status, board, html("div.aside", html("div.controls", prompt, news, tray, tools), notes, side));

  // Everything is drawn anew, so the focus has to be put back: on the first of these that exists.
  function update(change, ...wanted) {
    const byKeyboard = document.activeElement?.matches(":focus-visible");
    change();
    draw();
    const next = [...wanted, ".tray .choice", ".choice", ".tools button:enabled"]
      .map((selector) => game.querySelector(selector)).find(Boolean);
    next?.focus({ preventScroll: !byKeyboard });
  }

  const tool = (name) => `[data-tool="${name}"]:enabled`;
  const reveal = (selector) => game.querySelector(selector)?.scrollIntoView({ block: "center" });

  function take(step) {
    update(() => {
      cell = null;
      attempt.take(step);
    }, ".verdict", ".face.choice", ".cell.choice");
    reveal(".verdict");
    if (board.contains(document.activeElement) && ![...board.querySelectorAll(".choice")].some(isInSight)) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    }
  }

  function select(chosen) {
    update(() => { cell = chosen; }, ".shape", `[data-cell="${chosen ?? cell}"]`);
    game.querySelector(".shapes")?.scrollIntoView({ block: "nearest" });
  }

  function tapElsewhere({ target }) {
    if (cell !== null && target.isConnected && !target.closest("button, .shapes")) select(null);
  }

  const back = (steps, ...wanted) => update(() => {
    cell = null;
    attempt.goBack(steps);
  }, ...wanted);

  function hint() {
    update(() => {
      hintsOpen = Math.min(hintsOpen + 1, hints.length);
      attempt.record({ hints: hintsOpen });
    }, ".hints li:last-child");
    reveal(".hints li:last-child");
  }

  function show(moves, ...wanted) {
    update(() => {
      answer ??= Steps.replay(rules, line);
      attempt.record({ shown: true });
      [shown, asking, cell] = [moves, false, null];
    }, ...wanted, tool("next"));
    if (!moves) game.scrollIntoView();
  }

  function wantSolution() {
    if (attempt.result.solved || attempt.result.shown) show(0);
    else update(() => { asking = true; }, tool("stay"));
    reveal(".asking");
  }

  function keydown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("textarea")) return;
    const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const shortcut = { u: "undo", h: "hint" }[event.key.toLowerCase()];
    if (way && shown !== null) {
      game.querySelector(tool(way > 0 ? "next" : "back"))?.click();
    } else if (way && !attempt.over) {
      moveFocus(game, event);
    } else if (event.key === "Escape" && cell !== null) {
      select(null);
    } else if (shortcut) {
      game.querySelector(tool(shortcut))?.click();
    } else {
      return;
    }
    event.preventDefault();
  }

  const toolButton = (name, click, enabled = true) =>
    button(TOOLS[name], click, { "data-tool": name, disabled: !enabled && "" });

  function drawTools() {
    const begun = attempt.states.length > 1;
    replace(tools, shown === null ? [
      toolButton("undo", () => back(1, tool("undo")), begun),
      toolButton("restart", () => back(Infinity), begun),
      toolButton("hint", hint, hintsOpen < hints.length),
      toolButton("solution", wantSolution),
    ] : [
      toolButton("back", () => show(shown - 1, tool("back")), shown > 0),
      toolButton("next", () => show(shown + 1), shown < line.length),
      toolButton("close", () => update(() => { shown = null; })),
    ]);
  }

  function says() {
    if (shown === 0) return tr("The solution: press Next.");
    if (shown) {
      const step = { number: shown, count: line.length, move: answer[shown].said.at(-1) };
      return puzzle.kind === "combo" ? trc("part of a turn", "Move {number} of {count}: {move}", step)
        : tr("Move {number} of {count}: {move}", step);
    }
    const scores = { score: sayValue(puzzle, attempt.value), par: sayValue(puzzle, puzzle.par) };
    if (attempt.atPar) return tr("Solved: {score}, and nothing does better.", scores);
    if (attempt.over) return tr("That makes {score}. Par is {par}: undo, or restart.", scores);
    const late = puzzle.kind === "race" && attempt.value >= puzzle.par;
    return [rules.prompt(attempt.state), late && tr("Par is {par}, so this is over par.", scores)].filter(Boolean).join(" ");
  }

  function drawNotes() {
    const verdict = attempt.atPar && html("section.panel.verdict", { tabindex: -1 },
      html("h3", attempt.result.solved ? tr("✓ Solved at par") : tr("✓ At par, after seeing the solution")), sharePanel(date));
    const question = asking && html("section.panel.asking",
      html("p", tr("Once you have seen the solution, this puzzle cannot count for your streak.")),
      html("div.row", toolButton("show", () => show(0)),
        toolButton("stay", () => update(() => { asking = false; }))));
    const given = hints.slice(0, hintsOpen).map((text) => html("li", { tabindex: -1 }, text));
    const moves = attempt.state.said.map((move) => html("li", move));
    replace(notes, shown !== null
      ? panel(tr("The solution"), solutionText(puzzle, shown, (moves) => show(moves, tool(`move ${moves}`))))
      : [verdict, question, given.length > 0 && panel(tr("Hints, for the starting position"), html("ol.hints", given))]);
    side.append(...(shown === null && moves.length ? [panel(tr("Your moves"), html("ol.moves", moves))] : []));
  }

  function drawTabs() {
    const day = date === Days.today() ? "today" : date;
    replace(tabs, SITE.days[date].map((one) =>
      html("a", { href: `#${day}/${one.kind}`, "aria-current": one.kind === puzzle.kind && "page" },
        KINDS[one.kind].name, Progress.result(date, one).solved && html("span", { role: "img", "aria-label": trc("archive", "solved") }, " ✓"))));
  }

  function draw() {
    const choices = new Choices(shown === null ? attempt.steps : [], take, { cell, select });
    const picture = pictureOf(puzzle, rules, shown === null ? attempt.state : answer[shown], choices);
    replace(status, picture.status);
    replace(board, picture.board);
    replace(news, shown ? html("small", reasons[shown - 1]) : picture.news);
    replace(side, picture.side);
    replace(tray, choices.tray());
    prompt.textContent = says();
    drawTools();
    drawNotes();
    drawTabs();
    showStreak();
  }

  draw();
  return [
    html("div.day", html("h2", Days.say(date)), tabs),
    date < Days.latest() && html("p.note", tr("This is an earlier day."), " ", html("a", { href: "#today" }, tr("Go to the newest puzzles."))),
    date === Days.latest() && date < Days.today() && html("p.note", tr("Today has no puzzles here, so these are the newest.")),
    goalOf(puzzle),
    game,
    html("details.panel.how", html("summary", tr("How to play: {kind}", { kind: KINDS[puzzle.kind].name })), howToPlay(puzzle.kind)),
    html("p.note", html("a", { href: `#${date}/print` }, tr("Print this day")), " · ", tr("Puzzle ID:"), " ", html("code", puzzle.id)),
  ];
}

const goalOf = (puzzle) => html("p.goal", puzzle.goal.replace(/\.?$/, ". "),
  html("span.par", html("b", tr("Par {par}", puzzle)), " ", gradeOf(puzzle)));

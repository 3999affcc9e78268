// A day on paper: a page for each puzzle, and the answers on pages of their own.
function printPage({ date, puzzles }) {
  const heading = (title) => html("h2", title, html("small", ` ${SITE.title}, ${Days.say(date)}`));

  function sheet(puzzle) {
    const rules = rulesOf(puzzle);
    const { status, board, side } = pictureOf(puzzle, rules, rules.start);
    // Paper may have no colour, so each die is named in full.
    const named = html("div.board", board);
    for (const die of named.querySelectorAll(".rolled")) die.lastChild.textContent = die.firstChild.getAttribute("aria-label");
    return html(`article.sheet.${formOf(puzzle)}`, heading(KINDS[puzzle.kind].name), goalOf(puzzle),
      rules.countsTurns && html("div.status", puzzle.kind === "race" && trc("heading", "You hold"), status),
      named, html("div.how", side, howToPlay(puzzle)));
  }

  const answers = html("article.sheet.answers", { hidden: "" }, heading(trc("heading", "Answers")),
    html("div.columns", puzzles.map((puzzle) => html("section", html("h3", KINDS[puzzle.kind].name), solutionText(puzzle, { brief: true })))));
  const wanted = html("input", { type: "checkbox", change: () => { answers.hidden = !wanted.checked; } });
  return [
    html("div.row.unprinted", button(trc("button", "Print"), () => print()),
      html("label", wanted, " ", tr("Add the answers, on a page of their own"))),
    puzzles.map(sheet), answers,
  ];
}

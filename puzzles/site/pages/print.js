// A day on paper: a page for each puzzle, and the answers on pages of their own.
function printPage({ date, puzzles }) {
  const heading = (title) => html("h2", title, html("small", ` ${SITE.title}, ${Days.say(date)}`));

  function sheet(puzzle) {
    const rules = rulesOf(puzzle);
    const { status, board, side } = pictureOf(puzzle, rules, rules.start);
    return html(`article.sheet.of-${puzzle.kind}`, heading(KINDS[puzzle.kind].name), goalOf(puzzle),
      html(`div.game.${puzzle.kind}`, puzzle.kind === "race" && html("div.status", trc("heading", "You hold"), status),
        html("div.board", board), html("div.aside", html("div.side", side))),
      html("div.how", howToPlay(puzzle.kind)));
  }

  const answers = html("article.sheet.answers", { hidden: "" }, heading(trc("heading", "Answers")),
    html("div.columns", puzzles.map((puzzle) => html("section", html("h3", KINDS[puzzle.kind].name), solutionText(puzzle)))));
  const wanted = html("input", { type: "checkbox", change: () => { answers.hidden = !wanted.checked; } });
  return [
    html("div.row.unprinted", button(trc("button", "Print"), () => print()),
      html("label", wanted, " ", tr("Add the answers, on a page of their own"))),
    puzzles.map(sheet), answers,
  ];
}

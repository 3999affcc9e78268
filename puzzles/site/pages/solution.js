// The explained solution. With `show`, each move is a button that puts it on the picture.
// `yours` is the player's move that lost par, which stands beside the move of its number.
function solutionText(puzzle, { shown, show, yours, brief } = {}) {
  const { summary, line, reasons, sections, themes } = spoilersOf(puzzle);
  const rules = rulesOf(puzzle);
  const row = (move, at) => {
    const words = [moveView(move), html("span.reason", reasons[at]), html("code", move.after.said.at(-1))];
    const attributes = { "aria-current": at + 1 === shown && "step", "data-tool": `move ${at + 1}` };
    return html("li", show ? button(words, () => show(at + 1), attributes) : words,
      yours?.number === at + 1 && html("p.wrong", html("b", tr("Yours:")), " ", moveView(yours)));
  };
  return html("div.solution",
    summary.map((text) => html("p", text)),
    html("ol", Steps.moves(rules, Steps.follow(rules, line)).map(row)),
    !brief && sections.map(([heading, rows]) => [heading && html("h4", heading), rows.map((text) => html("p", text))]),
    themes.length > 0 && html("p.note", tr("Themes: {themes}.", { themes: themes.join(", ") })));
}

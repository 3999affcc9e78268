// The explained solution. With `show`, each move is a button that puts it on the picture.
function solutionText(puzzle, shown = null, show = null) {
  const { summary, line, reasons, sections, themes } = spoilersOf(puzzle);
  const { said } = Steps.replay(rulesOf(puzzle), line).at(-1);
  const move = (text, at) => {
    const words = [html("b", text), html("span", reasons[at])];
    const attributes = { "aria-current": at + 1 === shown && "step", "data-tool": `move ${at + 1}` };
    return html("li", show ? button(words, () => show(at + 1), attributes) : words);
  };
  return html("div.solution",
    summary.map((row) => html("p", row)),
    html("ol", said.map(move)),
    sections.map(([heading, rows]) => [heading && html("h4", heading), rows.map((row) => html("p", row))]),
    themes.length > 0 && html("p.note", tr("Themes: {themes}.", { themes: themes.join(", ") })));
}

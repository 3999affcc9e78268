// The answer to a position that was set up, a move at a time on the picture.
async function answerScreen(page, name) {
  const started = await ask("position/solve", { name });
  const search = new Search(started, (_, changed) => changed && page.draw());
  const { scene } = started;
  let [shown, local] = [0, {}];
  const steps = () => search.result?.steps ?? [];
  const show = (step) => {
    shown = Math.max(0, Math.min(step, steps().length));
    page.draw();
  };
  page.endings.push(() => search.cancel());
  page.keys = { ArrowRight: () => show(shown + 1), ArrowLeft: () => show(shown - 1) };
  search.done.catch((error) => { report(error); page.draw(); });

  function dock(step) {
    if (!search.result) return search.state !== "done" && [waitingFor(search, tr("Solving")), readiness];
    return [search.state !== "done" && waitingFor(search, tr("still looking")), html("div.stepping", tool("back", trc("button", "Back"), () => show(shown - 1), shown > 0),
      html("p.prompt", { role: "status" }, step ? `${shown}. ${step.text}` : search.result.summary[0] ?? search.result.title),
      tool("next", trc("button", "Next"), () => show(shown + 1), shown < steps().length)),
    html("p", step ? step.said : search.result.summary.slice(1).join(" ") || steps()[0]?.said)];
  }

  page.render = () => {
    const step = steps()[shown - 1];
    const choices = new Choices([], null, { marks: markMove(noMarks(), step ?? {}, "played") });
    const look = (changes) => { local = { ...local, ...changes }; page.draw(); };
    const { result } = search;
    return [topBar(name, address("position", name)), html("div.table.answer",
      html("div.stage", picture({ ...scene, table: step?.table ?? scene.table, before: scene.table }, choices, { ...local, look }),
        html("div.dock", dock(step))),
      html("div.side", { "data-scroll": "side" }, result && html("section.panel.log", html("h3", result.title),
        html("ul", result.steps.map(({ text, said }, at) => html("li", button([html("small", at + 1), html("span", html("b", text), " ", said)],
          () => { show(at + 1); scrollTo(0, 0); }, { "data-key": `step ${at}`, "aria-current": at + 1 === shown && "step" })))),
        sectionsView(result.sections))))];
  };
}

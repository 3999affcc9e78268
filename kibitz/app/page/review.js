// The review of a game: who played better, the graph, and the key moments.
async function reviewScreen(page, name) {
  const search = new Search(ask("review/start", { name }), () => page.draw());
  let part = 0;
  const looks = {};
  page.endings.push(() => search.leave());
  page.render = () => [topBar(tr("Review of the game"), address("game", name)), html("div.sheet-of-paper.review", content())];

  // The server draws the plot, and has escaped the names in it.
  function plot(markup, at) {
    const drawn = new DOMParser().parseFromString(markup, "text/html").querySelector("svg");
    return html(`div.plot.${at ? "on-desktop" : "on-phone"}`, drawn);
  }

  function moment(one) {
    const marks = markMove(markMove(noMarks(), one.better, "best", one.better.label), one.played, "played", one.played.label);
    const taps = [...one.better.taps ?? [], ...one.played.taps ?? []];
    const look = (changes) => { looks[one.at] = { ...looks[one.at], ...changes }; page.draw(); };
    return html("article.panel.moment", html("h2", html("span.letter", one.letter), one.heading),
      picture(one.scene, new Choices([], null, { marks }), { ...one, pane: paneFor(taps), ...looks[one.at], look }),
      html("div", lessonView(one), action("play", tr("Try this position again"),
        () => opening("game", "review/again", { name, at: one.at, title: `${name} - ${one.letter}` }), "primary")));
  }

  function content() {
    if (search.state === "done" && !search.result) return null;
    if (!search.result) {
      return [waitingFor(search, tr("Going through every move")), readiness,
        html("progress", { value: search.seconds, max: 1.15 * (search.started?.seconds ?? 1), "aria-label": tr("Going through every move") })];
    }
    const { parts } = search.result;
    const { summary, plots, moments, swings, no_mistake: noMistake } = parts[part];
    return [
      parts.length > 1 && chooser(new Field(() => part, (chosen) => { part = chosen; page.draw(); }, "part"), trc("heading", "Players"),
        parts.map(({ player }, at) => [at, player ? capital(player) : tr("Everyone")]), { bare: true }),
      html("section.panel", summary.map((row, at) => html(at ? "p" : "p.lead", row)), plots.map(plot)),
      html("h2", tr("Key moments")), noMistake && html("p", noMistake), moments.map(moment),
      swings.length > 0 && html("section.panel", html("h2", tr("The biggest swings of luck")), swings.map((swing) => html("p", swing))),
    ];
  }

  search.done.catch((error) => { report(error); page.draw(); });
}

// Live advice, and what is said about a move.
const sectionsView = (sections) => sections.map(([heading, rows]) =>
  [heading && html("h4", heading), rows.map((row) => html(heading ? "p" : "p.note", row))]);

const lessonView = ({ cost, played, better, note }) => [html("p", cost),
  [[played, "played"], [better, "best"]].map(([{ label, moves, reasons }, look]) =>
    html(`div.option.${look}`, html("p", `${label}: `, html("b", moves)), reasons.map((reason) => html("p", reason)))),
  note && html("p.note", note)];

// It follows one position at a time, and its search ends when that changes.
class Adviser {
  constructor(page, name) {
    Object.assign(this, { page, name, search: null, position: null });
    page.endings.push(() => this.follow(null));
  }

  get result() { return this.search?.result?.moves?.length ? this.search.result : null; }

  follow(position, at) {
    if (position === this.position) return;
    this.search?.cancel();
    this.position = position;
    this.search = position && new Search(ask("advice/start", { name: this.name, at }), (_, changed) => changed && this.page.draw());
    this.search?.done.catch((error) => {
      if (this.position === position) this.position = this.search = null;
      this.page.draw();
      report(error);
    });
  }

  mark(marks) {
    this.result?.moves.forEach((move, rank) => markMove(marks, move, rank ? "other" : "best", move.brief));
  }

  // The best move in a line, for where the panel is out of sight.
  line() {
    const [best] = this.result?.moves ?? [];
    return best ? [html("b.figure.best", best.brief), html("span", best.text), html("u", tr("Why?"))]
      : this.search && [html("span.spinner"), html("span", this.search.state === "compiling" ? tr("Getting ready") : tr("Looking for the best move"))];
  }

  panel(play, tryAnother) {
    const { result, search } = this;
    if (!search) return null;
    if (!result) return html("section.panel.advice", waitingFor(search, tr("Looking for the best move")), readiness);
    const move = ({ move: notation, text, brief, figures, range: [lower, value, upper], reasons }, rank) => html("li",
      html("div.heading", html(`b.figure.${rank ? "other" : "best"}`, brief), html("b", text),
        play && tool("play", tr("Play {move}", { move: text }), () => play(notation), true, { "data-key": `advised ${notation}` })),
      !result.solo && html("span.doubt", html("i", { style: `left:${100 * lower}%;right:${100 - 100 * upper}%` }), html("b", { style: `left:${100 * value}%` })),
      html("p.note", figures), reasons.map((reason) => html("p", reason)));
    const state = search.state !== "done" ? [html("span.spinner"), tr("still looking")] : result.proved ? tr("proved") : tr("estimated");
    return html("section.panel.advice", { tabindex: -1 },
      html("div.heading", html("h3", result.solo ? tr("Turns to the goal") : tr("Winning chance of {player}", { player: result.player })), html("small", state)),
      html("ol", result.moves.map(move)), action("help", tr("Try another move"), tryAnother),
      result.notes.map((note) => html("p.note", note)));
  }
}

// After each of the user's moves it looks for a real mistake, and the engine waits for that.
class Tutor {
  constructor(page, name, takeBack, goOn) {
    Object.assign(this, { name, takeBack, goOn, searches: new Set(), speaking: false });
    page.endings.push(() => this.stop());
  }

  get busy() { return this.searches.size > 0 || this.speaking; }

  stop() {
    for (const search of this.searches) search.cancel();
    this.searches.clear();
  }

  async check(first, last) {
    const search = new Search(ask("advice/tutor", { name: this.name, first, last }));
    this.searches.add(search);
    const found = await search.done.catch(report);
    if (!this.searches.delete(search)) return;
    if (!found?.mistake) return this.goOn();
    this.stop();
    this.speaking = true;
    let back = false;
    dialog(tr("There was a better move"), (close) => [lessonView(found.mistake), html("div.row",
      action("undo", tr("Take it back"), () => { back = true; close(); }, "primary"), action(null, tr("Play on"), close))], () => {
      this.speaking = false;
      (back ? this.takeBack : this.goOn)(found.mistake.at);
    });
  }
}

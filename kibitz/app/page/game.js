// A game: following a real one, or playing the engine. The server says what is shown, and what can be tapped.
/** @import { Drawing, Explanation, GameView, Offer, Scene, Told } from "./types.js" */
import { gemsView } from "../../puzzles/web/view/board.js";
import { Choices } from "../../puzzles/web/view/choices.js";
import { button, html } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { tr, trc, trn } from "../../puzzles/web/view/language.js";
import { noMarks } from "../../puzzles/web/view/marks.js";
import { Adviser, paragraphs, sectionsView, Tutor } from "./advice.js";
import { gameMenu } from "./game_menu.js";
import { markMove, paneFor, picture } from "./pictures.js";
import { correcting } from "./position.js";
import { action, address, busy, link, Page, readiness, report, tool, topBar, waitingFor } from "./screen.js";
import { ask, CONFLICT, hasStatus, pause, Search } from "./server.js";

/**
 * A move that is tried and not played: first its taps, and then what is said about it.
 * @typedef {{ scene: Scene, offer?: Offer, tried?: Drawing & { move: string, steps: string[] }, search?: Search<Explanation> }} Trial
 */

const ENGINE_PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 900;
const showPanel = (/** @type {string} */ selector) => document.querySelector(selector)?.scrollIntoView({ behavior: "smooth" });

/** @param {Page} page @param {string} name */
export async function gameScreen(page, name) {
  const view = await ask("game/view", { name });
  if (view.draft) await correcting(page, view);
  else new GameScreen(page, view).show(view);
}

/** A paragraph for each player's steps in a row, and one for each run of luck. @param {Told[]} rows */
function newsView(rows) {
  /** @type {Told[]} */
  const runs = [];
  for (const row of rows) {
    const last = runs.at(-1);
    if (last?.turn === row.turn && last.player === row.player) last.text += ` ${row.text}`;
    else runs.push({ ...row });
  }
  return runs.map(({ player, text }) => html("p.told", player && html("b", tr("{player} played:", { player })), " ", text));
}

/** @param {Told} row */
const toldView = ({ player, text }) => [player && html("b", `${player}: `), text];

class GameScreen {
  /** @type {{ seat?: number, pane?: string, cell?: string | null }} */
  gaze = {};
  /** @type {Trial | null} */
  trial = null;
  /** @type {Search<object> | null} */
  engine = null;

  /** @param {Page} page @param {GameView} view */
  constructor(page, view) {
    this.page = page;
    this.view = view;
    this.adviser = new Adviser(page);
    this.tutor = new Tutor(page, (to) => this.change("game/undo", { to }), () => this.wakeEngine());
    page.endings.push(() => this.engine?.cancel(), () => this.trial?.search?.cancel());
    page.render = () => this.render();
    page.onReturn = () => this.catchUp();
    page.keys = {
      u: () => this.undo(), r: () => this.redo(), c: () => this.correct(), a: () => this.switchAdvice(),
      ",": () => this.step(-1), ".": () => this.step(1),
      Escape: () => (this.gaze.cell ? this.select(null) : this.isEntering && this.undo()),
    };
  }

  get isNow() { return this.view.at === this.view.length; }
  get offer() { return this.trial ? this.trial.offer : this.view.offer; }
  get tapped() { return this.offer?.tapped.map(({ key }) => key) ?? []; }
  get isEntering() { return this.tapped.length > 0 || Boolean(this.trial) || this.view.changing !== undefined; }

  /** @param {GameView} view */
  show(view) {
    if (!this.page.open) return;
    if (view.revision !== this.view.revision || !view.thinking) {
      this.engine?.cancel();
      this.engine = null;
    }
    this.trial?.search?.cancel();
    [this.view, this.trial, this.gaze] = [view, null, {}];
    this.adviser.follow(view);
    this.wakeEngine();
    this.page.draw();
  }

  /** @param {number} [at] */
  async load(at) {
    this.show(await ask("game/view", { name: this.view.name, at }));
  }

  /** Another tab, or a command, may have played meanwhile. */
  async catchUp() {
    const { name, revision } = this.view;
    const now = await ask("game/view", { name }).catch(() => null);
    if (now && now.revision !== revision && this.view.revision === revision) this.show(now);
  }

  /** About the game as it is on the screen. @param {string} call @param {Record<string, unknown>} keys */
  ask(call, keys) {
    const { name, revision } = this.view;
    return ask(call, { name, revision, ...keys }).catch(async (error) => {
      if (hasStatus(error, CONFLICT)) await this.load();
      throw error;
    });
  }

  /** @param {string} call @param {Record<string, unknown>} keys */
  change(call, keys = {}) {
    return this.page.act(async () => {
      const { name, length, tutor, scene, turn } = this.view;
      const next = await this.ask(call, keys);
      if (!["game/tap", "game/play"].includes(call)) this.tutor.stop();
      else if (tutor && next.length > length && scene.mover !== null) this.tutor.check(name, length, next.length, turn);
      this.show(next);
      scrollTo(0, 0);
    });
  }

  async wakeEngine() {
    if (!this.view.thinking || this.engine || this.tutor.busy || !this.page.open) return;
    const { name, revision } = this.view;
    const start = () => pause(ENGINE_PAUSE).then(() => (search.cancelled ? null : ask("game/engine", { name, revision })));
    /** @type {Search<object>} */
    const search = new Search(start, () => this.page.draw());
    this.engine = search;
    await search.done.catch((error) => {
      if (hasStatus(error, CONFLICT)) return null;
      report(error);
      return pause(3000);
    });
    const next = this.engine === search && await ask("game/view", { name }).catch(() => this.view);
    if (this.engine !== search) return;
    this.engine = null;
    this.show(next);
  }

  /** @param {string[]} tapped */
  tap(tapped) {
    const { changing } = this.view;
    if (this.trial) return this.try(tapped);
    return changing === undefined ? this.change("game/tap", { tapped }) : this.change("game/change", { at: changing, tapped });
  }

  /** @param {string[]} tapped */
  try(tapped) {
    const { name, at, passes } = this.view;
    const start = () => ask("advice/try", { name, at, passes, tapped });
    return this.page.act(async () => {
      const answer = await start();
      this.trial?.search?.cancel();
      this.trial = { ...answer, search: answer.tried && new Search(start, () => this.page.draw(), answer) };
      this.trial?.search?.done.catch(report);
      this.gaze = {};
      this.page.draw();
      scrollTo(0, 0);
    });
  }

  undo() {
    if (this.tapped.length) this.tap(this.tapped.slice(0, -1));
    else if (this.isEntering) this.stopEntering();
    else if (this.isNow && this.view.can_undo) this.change("game/undo");
  }

  stopEntering() { return this.trial ? this.show(this.view) : this.visit(this.view.changing); }
  redo() { return this.isNow && this.view.can_redo && this.change("game/redo"); }
  correct() { return this.isNow && busy(correcting(new Page(), this.view)).catch(report); }

  /** @param {number} [at] */
  visit(at) { return this.page.act(() => this.load(at).then(() => scrollTo(0, 0))); }

  /** @param {1 | -1} way */
  step(way) {
    const { stops, at } = this.view;
    return this.visit(way > 0 ? stops.find((stop) => stop > at) : stops.findLast((stop) => stop < at) ?? at);
  }

  /** @param {string} move */
  play(move) { return this.change("game/play", { move, passes: this.view.passes }); }

  /** What is on the screen stays. */
  switchAdvice() {
    return this.page.act(async () => {
      const changes = await this.ask("game/advice", { advice: !this.view.advice });
      this.view = { ...this.view, ...changes };
      this.adviser.follow(this.view);
      this.page.draw();
    });
  }

  /** @param {string | null} cell */
  select(cell) {
    this.page.draw(".shape", `[data-cell="${cell ?? this.gaze.cell}"]`);
    this.gaze = { ...this.gaze, cell };
  }

  marks() {
    const { view, trial, offer } = this;
    const marks = noMarks();
    if (trial?.tried) markMove(marks, trial.tried, "played", "?");
    else if (view.next && !offer) markMove(marks, view.next, "played");
    if (!offer?.tapped.some(({ tone }) => tone !== "aside") && !trial?.offer) this.adviser.mark(marks);
    if (view.walk && !view.next) marks.walks.unshift({ ...view.walk, look: "last" });
    if (view.scene.table.step?.mine) marks.lit[`place ${view.scene.table.step.mine}`] = "changed";
    for (const { spot, key } of offer?.tapped ?? []) marks.lit[spot ?? key] = "selected";
    return marks;
  }

  render() {
    const { view, trial, offer, gaze, isNow } = this;
    const choices = new Choices(offer?.taps, ({ key }) => this.tap([...this.tapped, key]),
      { cell: gaze.cell, select: (cell) => this.select(cell), marks: this.marks() });
    // While the engine plays, a person's own sheet stays in view.
    const person = view.thinking ? view.scene.players.findIndex(({ level }) => !level) : -1;
    const board = picture({ ...view.scene, ...trial?.scene }, choices, {
      seat: person < 0 ? undefined : person, pane: offer ? undefined : paneFor((trial?.tried ?? view.next)?.taps ?? []), ...gaze,
      tapped: offer?.tapped,
      look: (changes) => {
        this.gaze = { ...gaze, ...changes };
        this.page.draw();
      },
    });
    // A cell's roads stay out of the tray, even while another player's sheet is shown.
    for (const { key, arms } of choices.steps) if (arms) choices.shown.add(key);
    const isByEngine = view.news.some(({ player }) => view.scene.players.some(({ name, level }) => level && name === player));
    const canPlay = isNow && view.changing === undefined;
    return [
      topBar(view.name, "#",
        tool("undo", trc("button", "Undo"), () => this.undo(), (isNow && view.can_undo) || this.isEntering),
        tool("redo", tr("Redo"), () => this.redo(), isNow && view.can_redo),
        tool("history", tr("Step through the game"), () => this.step(-1), view.stops.some((stop) => stop < view.at)),
        tool("edit", tr("Correct the position"), () => this.correct(), isNow),
        tool(view.advice ? "eye" : "eye-off", view.advice ? tr("Hide advice") : tr("Show advice"), () => this.switchAdvice(), true, { "data-key": "advice" }),
        tool("menu", tr("More"), () => gameMenu(this.page, view, (call, keys) => this.change(call, keys), () => this.try([])))),
      html("div.table",
        html("div.stage", board, html("div.dock", { class: isByEngine && "with-news" }, this.controls(choices),
          html("div.talk", { key: `${view.revision} ${view.at}`, tabindex: 0 }, this.talk(isByEngine)))),
        html("div.side", trial?.search ? verdictView(trial.search) : this.adviser.panel(canPlay ? (move) => this.play(move) : null, () => this.try([])),
          this.logView())),
    ];
  }

  /** What is asked now, and the buttons that answer it. @param {Choices} choices */
  controls(choices) {
    const { view, trial, offer } = this;
    const { table, players, seat, shares } = view.scene;
    const close = action("close", trial ? trc("button", "Close") : trc("button", "Cancel"), () => this.stopEntering());
    if (trial?.tried) {
      const { move } = trial.tried;
      return html("div.row", action("book", tr("Read why"), () => showPanel(".verdict"), "on-phone"), this.isNow && action("play", tr("Play it"), () => this.play(move)), close);
    }
    if (offer) {
      const mode = trial ? tr("Only trying") : view.changing !== undefined ? tr("Changing a step") : players.length === 1 && tr("Turn {n}", { n: view.turn });
      const drawn = table.step?.drawn;
      const buttons = choices.tray();
      const asides = buttons.filter(({ attributes }) => String(attributes.class).includes("aside"));
      return [
        html("p.prompt", { role: "status" }, mode && html("b.figure.played", mode), " ", offer.prompt, " ", drawn && gemsView(drawn)),
        html("div.tray", buttons.filter((one) => !asides.includes(one)), (trial || view.changing !== undefined) && close),
        asides.length > 0 && html("div.tray.asides", html("small", tr("Or before that:")), asides),
      ];
    }
    if (!this.isNow) return this.stepping();
    if (!shares) return [waitingFor(this.engine, tr("{player} is thinking.", { player: players[seat].name })), readiness()];
    return [html("p.prompt.result", icon("crown", null), view.prompt), html("div.row",
      link("chart", tr("Review the game"), address("review", view.name), "primary"),
      link(null, tr("New game"), address("new", table.game, view.deals ? "play" : "follow")))];
  }

  stepping() {
    const { name, at, length, stops, next, scene } = this.view;
    const slide = (/** @type {{ target: HTMLInputElement }} */ { target }) => this.visit(stops[Number(target.value)] ?? length);
    const repeats = { "data-repeats": true };
    return [
      html("div.stepping", tool("first", tr("The start"), () => this.visit(0), at > 0), tool("back", tr("A step back"), () => this.step(-1), at > 0, repeats),
        html("input", { type: "range", max: stops.length, value: stops.filter((stop) => stop < at).length, "aria-label": tr("Step of the game"), change: slide }),
        tool("next", tr("A step on"), () => this.step(1), true, repeats), tool("last", tr("Back to now"), () => this.visit())),
      html("div.row.actions", next?.can_change && action("edit", tr("Change this step"), () => this.change("game/change", { at, tapped: [] })),
        !scene.shares && action("play", tr("Go on in a copy"), () => this.page.opening("game", "game/branch", { name, title: name, at }))),
    ];
  }

  /** What has just happened, and the advice. @param {boolean} isByEngine */
  talk(isByEngine) {
    const { view, trial } = this;
    if (trial?.tried) return html("p", html("b", tr("Why not this move?")), " ", trial.tried.steps.join(" "));
    const line = !trial && this.adviser.line(() => showPanel(".advice"));
    if (view.next && !view.offer) {
      return [html("p.told", html("b", tr("Turn {n}", { n: view.turn }), ": "), view.prompt), html("p.told", html("b", tr("Next came:")), " ", view.next.steps.join(" ")), line];
    }
    return [this.laterView(), html("div.news", { class: line && !isByEngine && "on-desktop" }, newsView(view.news)), line];
  }

  /** Nothing that was entered goes without a word. */
  laterView() {
    const { later, dropped, misfit, can_redo: fits } = this.view;
    const gone = dropped > 0 && trn("{n} later step had no place any more, and was left out.", "{n} later steps had no place any more, and were left out.", dropped);
    const kept = later > 0 && (fits ? trn("{n} later step is kept.", "{n} later steps are kept.", later)
      : trn("{n} later step is kept, but does not fit here. Enter what happened instead.", "{n} later steps are kept, but the first does not fit here. Enter what happened instead.", later));
    return (gone || kept) && this.isNow && html("p.kept", { role: "status" }, gone, " ", kept, " ", misfit && [html("b", tr("It was:")), " ", misfit, " "],
      kept && [fits && button(tr("Play them again"), () => this.change("game/redo", { all_steps: true }), { "data-key": "later again" }), " ",
        button(tr("Drop them"), () => this.change("game/forget"), { "data-key": "later drop" })]);
  }

  logView() {
    const turns = [...new Set(this.view.log.map(({ turn }) => turn))].toReversed();
    const row = (/** @type {Told} */ told) => html("li", button(toldView(told), () => this.visit(told.at), { "data-key": `log ${told.at}` }));
    return turns.length > 0 && html("section.panel.log", html("h3", tr("The last turns. Tap a step to see it, or to change it.")),
      turns.map((n) => html("div", { key: n }, html("h4", tr("Turn {n}", { n })), html("ul", this.view.log.filter(({ turn }) => turn === n).map(row)))));
  }
}

/** @param {Search<Explanation>} search */
function verdictView(search) {
  const { result } = search;
  return html("section.panel.verdict", result ? [paragraphs(result.summary), sectionsView([...result.passages, ...result.sections])]
    : waitingFor(search, tr("Comparing it with the best move")));
}

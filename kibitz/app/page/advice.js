// Live advice, and what is said about a move.
/** @import { Marks } from "../../puzzles/web/view/marks.js" */
/** @import { Page } from "./screen.js" */
/** @import { Advice, Candidate, GameView, Lesson, Section } from "./types.js" */
import { button, html } from "../../puzzles/web/view/dom.js";
import { tr } from "../../puzzles/web/view/language.js";
import { markMove } from "./pictures.js";
import { action, dialog, readiness, report, tool, waitingFor } from "./screen.js";
import { ask, Search } from "./server.js";

/** @param {string[]} rows */
export const paragraphs = (rows, look = "") => rows.map((row) => html(`p.${look}`, row));

/** @param {string[]} steps */
const stepsView = (steps) => (steps.length > 1 ? html("ol.steps", steps.map((step) => html("li", step))) : paragraphs(steps, "steps"));

/** @param {Section[]} sections */
export const sectionsView = (sections) => sections.map(([heading, rows]) => [heading && html("h4", heading), paragraphs(rows, heading ? "" : "note")]);

/** @param {Lesson} lesson */
export function lessonView({ cost, played, better, note }) {
  const options = Object.entries({ played, best: better }).map(([look, { label, steps, reasons }]) =>
    html(`div.option.${look}`, html("b", label), paragraphs(steps), paragraphs(reasons, "reason")));
  return [html("p", cost), options, note && html("p.note", note)];
}

/** It follows the position on the screen, and its search ends when that changes. */
export class Adviser {
  /** @type {Search<Advice> | null} */
  search = null;
  /** What was found before the moves were played out. @type {Advice | null} */
  #earlier = null;
  #place = "";
  #keys = {};

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.endings.push(() => this.search?.cancel());
  }

  get result() {
    return this.search?.result?.moves?.length ? this.search.result : this.#earlier;
  }

  /** @param {GameView} view */
  follow({ name, revision, at, passes, advice, thinking, scene }) {
    const place = advice && scene.mover !== null && !thinking ? `${revision} ${at} ${passes}` : "";
    if (place === this.#place) return;
    this.search?.cancel();
    [this.#place, this.#keys, this.#earlier, this.search] = [place, { name, at, passes }, null, null];
    if (place) this.#start("advice/start", this.#keys);
  }

  /** @param {string} call @param {object} keys */
  #start(call, keys) {
    this.search?.cancel();
    /** @type {Search<Advice>} */
    const search = new Search(() => ask(call, keys), () => this.page.draw());
    this.search = search;
    search.done.catch((error) => {
      if (this.search === search) [this.#place, this.#earlier, this.search] = ["", null, null];
      report(error);
    }).finally(() => this.page.draw());
  }

  /** @param {Advice} advice */
  #playOut(advice) {
    this.#earlier = advice;
    this.#start("advice/rollout", { ...this.#keys, moves: advice.moves.map(({ move }) => move) });
    this.page.draw();
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.result?.moves.forEach((move, rank) => markMove(marks, move, rank ? "other" : "best", move.brief));
  }

  /** The best move alone, for where the panel is out of sight. @param {() => void} showPanel */
  line(showPanel) {
    if (!this.result) return this.search && waitingFor(this.search, tr("Looking for the best move")).with({ class: "on-phone" });
    const { player, solo, moves: [best] } = this.result;
    const heading = solo ? tr("Best:") : tr("Best for {player}:", { player });
    return button([html("b.figure.best", best.brief), " ", html("b", heading), " ", best.now.join(" "), " ", html("u", tr("Why?"))],
      showPanel, { class: "line on-phone", "data-key": "line" });
  }

  /** @param {((move: string) => unknown) | null} play @param {() => unknown} tryAnother */
  panel(play, tryAnother) {
    const { result, search } = this;
    if (!search) return null;
    if (!result) return html("section.panel.advice", waitingFor(search, tr("Looking for the best move")), readiness());

    /** @param {Candidate} candidate @param {number} rank */
    const row = ({ move, steps, brief, figures, range: [lower, value, upper], reasons }, rank) => html("li", { key: move },
      html("div.heading", html(`b.figure.${rank ? "other" : "best"}`, brief), html("small", figures),
        play && tool("play", tr("Play it"), () => play(move), true, { "data-key": `advised ${move}` })),
      !result.solo && html("span.doubt", html("i", { style: `left:${100 * lower}%;right:${100 - 100 * upper}%` }), html("b", { style: `left:${100 * value}%` })),
      stepsView(steps), paragraphs(reasons, "reason"));
    const state = result.proved ? tr("proved") : search.state === "done" ? tr("estimated") : [html("span.spinner"), tr("still looking")];
    return html("section.panel.advice",
      html("div.heading", html("h3", result.solo ? tr("Turns to the goal") : tr("Winning chance of {player}", { player: result.player })), html("small", state)),
      paragraphs(result.outlook), html("ol.moves", result.moves.map(row)),
      html("div.row", action("help", tr("Try another move"), tryAnother),
        result.close && !this.#earlier && action("dice", tr("Play the close moves out"), () => this.#playOut(result))),
      this.#earlier && search.state !== "done" && waitingFor(search, tr("Playing each move to the end, many times. That takes up to 20 seconds.")),
      paragraphs(result.notes, "note"));
  }
}

/** After each of the user's moves it looks for a real mistake, and the engine waits for that. */
export class Tutor {
  /** @type {Set<Search<{ mistake?: Lesson }>>} */
  #searches = new Set();
  #speaking = false;
  /** The turn in which the user has chosen to play on. One word a turn is enough. */
  #excused = 0;

  /** @param {Page} page @param {(to: number) => unknown} takeBack @param {() => unknown} goOn */
  constructor(page, takeBack, goOn) {
    this.takeBack = takeBack;
    this.goOn = goOn;
    page.endings.push(() => this.stop());
  }

  get busy() {
    return this.#searches.size > 0 || this.#speaking;
  }

  stop() {
    for (const search of this.#searches) search.cancel();
    this.#searches.clear();
  }

  /** @param {string} name @param {number} first @param {number} last @param {number} turn */
  async check(name, first, last, turn) {
    if (turn === this.#excused) return;
    /** @type {Search<{ mistake?: Lesson }>} */
    const search = new Search(() => ask("advice/tutor", { name, first, last }));
    this.#searches.add(search);
    const mistake = (await search.done.catch(report))?.mistake;
    if (!this.#searches.delete(search)) return;
    if (mistake) this.#speak(mistake, turn);
    else this.goOn();
  }

  /** @param {Lesson} mistake @param {number} turn */
  #speak(mistake, turn) {
    this.#excused = turn;
    this.stop();
    this.#speaking = true;
    let then = this.goOn;
    dialog(tr("There was a better move"), (close) => [html("div.scrolling", lessonView(mistake)), html("div.row",
      action("undo", tr("Take it back"), () => {
        this.#excused = 0;
        then = () => this.takeBack(mistake.at);
        close();
      }, "primary"), action(null, tr("Play on"), close))], () => {
      this.#speaking = false;
      then();
    });
  }
}

// The turns of all saved games at which a far better one was missed, to try again.
/** @import { Page } from "./screen.js" */
/** @import { Lesson } from "./types.js" */
import { Choices } from "../../puzzles/web/view/choices.js";
import { html } from "../../puzzles/web/view/dom.js";
import { tr } from "../../puzzles/web/view/language.js";
import { picture } from "./pictures.js";
import { action, readiness, topBar, waitingFor } from "./screen.js";
import { ask, Refusal, Search } from "./server.js";

/** @typedef {{ name: string, at: number, turn: number, player: string, scene: Lesson["scene"], answer: string[] }} Mistake */

/** @param {Page} page */
export async function mistakesScreen(page) {
  /** @type {Search<{ mistakes: Mistake[], done: number, games: number }>} */
  const search = new Search(() => ask("mistakes/start"), () => page.draw());
  let trouble = "";
  /** For each mistake, the sheet and the tab that are looked at. @type {Record<string, object>} */
  const gazes = {};
  page.endings.push(() => search.leave());
  search.done.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    trouble = error.message;
    page.draw();
  });

  /** @param {Mistake} one */
  function mistake({ name, at, turn, player, scene, answer }) {
    const key = `${name} ${at}`;
    const look = (/** @type {object} */ changes) => {
      gazes[key] = { ...gazes[key], ...changes };
      page.draw();
    };
    return html("article.panel.moment", { key }, html("h2", tr("{game}, turn {turn}", { game: name, turn })),
      picture(scene, new Choices([]), { ...gazes[key], look }),
      html("div", html("p", tr("{player} had a far better turn here. Can you find it?", { player })),
        action("play", tr("Try this position again"), () => page.opening("game", "review/again", { name, at, title: `${name} - ${turn}` }), "primary"),
        html("details", html("summary", tr("Show the answer")), html("ol", answer.map((step) => html("li", step))))));
  }

  function content() {
    if (trouble) return html("p.panel.trouble", { role: "alert" }, trouble);
    const { mistakes = [], done = 0, games = 1 } = search.result ?? {};
    const busy = search.state !== "done";
    return [
      mistakes.map(mistake),
      busy && [waitingFor(search, tr("Going through every move")), readiness(),
        html("progress", { value: done, max: games, "aria-label": tr("Going through every move") })],
      !busy && !mistakes.length && html("p.panel", tr("Kibitz has found no turn in your games where you missed a far better one.")),
    ];
  }

  page.render = () => [topBar(tr("Practise my mistakes"), "#"), html("div.sheet-of-paper.review", content())];
}

// The review of a game: who played better, the graph, and the key moments.
/** @import { Child } from "../../puzzles/web/view/dom.js" */
/** @import { Page } from "./screen.js" */
/** @import { Lesson } from "./types.js" */
import { Choices } from "../../puzzles/web/view/choices.js";
import { html, svg } from "../../puzzles/web/view/dom.js";
import { capital, tr, trc } from "../../puzzles/web/view/language.js";
import { noMarks } from "../../puzzles/web/view/marks.js";
import { lessonView, paragraphs } from "./advice.js";
import { chooser, Field } from "./forms.js";
import { markMove, paneFor, picture } from "./pictures.js";
import { action, address, readiness, topBar, waitingFor } from "./screen.js";
import { ask, Refusal, Search } from "./server.js";

/** @typedef {{ player: string | null, summary: string[], plots: string[], no_mistake: string, moments: Lesson[], swings: string[] }} Part */

/** @param {Node} node @returns {Child} */
const viewOf = (node) => (node instanceof Element
  ? svg(node.localName, Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value])), [...node.childNodes].map(viewOf))
  : node.textContent);

/** The server draws the plot, for a phone and for a desktop. @param {string} markup @param {number} at */
const plotView = (markup, at) => html("div.plot", { class: at ? "on-desktop" : "on-phone" },
  [...new DOMParser().parseFromString(markup, "text/html").querySelectorAll("svg")].slice(0, 1).map(viewOf));

/** @param {Page} page @param {string} name */
export async function reviewScreen(page, name) {
  /** @type {Search<{ parts: Part[] }>} */
  const search = new Search(() => ask("review/start", { name }), () => page.draw());
  let [part, trouble] = [0, ""];
  /** For each moment, the sheet and the tab that are looked at. @type {Record<number, object>} */
  const gazes = {};
  page.endings.push(() => search.leave());
  search.done.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    trouble = error.message;
    page.draw();
  });

  /** @param {Lesson} one */
  function moment(one) {
    const { at, letter, better, played } = one;
    const marks = markMove(markMove(noMarks(), better, "best", better.label), played, "played", played.label);
    const look = (/** @type {object} */ changes) => {
      gazes[at] = { ...gazes[at], ...changes };
      page.draw();
    };
    return html("article.panel.moment", { key: at }, html("h2", html("span.letter", letter), one.heading),
      picture(one.scene, new Choices([], undefined, { marks }), { pane: paneFor([...better.taps ?? [], ...played.taps ?? []]), ...gazes[at], look }),
      html("div", lessonView(one),
        action("play", tr("Try this position again"), () => page.opening("game", "review/again", { name, at, title: `${name} - ${letter}` }), "primary")));
  }

  function content() {
    if (trouble) return html("p.panel.trouble", { role: "alert" }, trouble);
    if (!search.result) {
      return [waitingFor(search, tr("Going through every move")), readiness(),
        html("progress", { value: search.seconds, max: 1.15 * (search.started?.seconds ?? 1), "aria-label": tr("Going through every move") })];
    }
    const { parts } = search.result;
    const { summary: [lead, ...summary], plots, moments, swings, no_mistake: noMistake } = parts[part];
    const chosen = new Field(() => part, (wanted) => {
      part = wanted;
      page.draw();
    }, "part");
    return [
      parts.length > 1 && chooser(chosen, trc("heading", "Players"), parts.map(({ player }, at) => [at, player ? capital(player) : tr("Everyone")]), { bare: true }),
      html("section.panel", html("p.lead", lead), paragraphs(summary), plots.map(plotView)),
      html("h2", tr("Key moments")), noMistake && html("p", noMistake), moments.map(moment),
      swings.length > 0 && html("section.panel", html("h2", tr("The biggest swings of luck")), paragraphs(swings)),
    ];
  }

  page.render = () => [topBar(tr("Review of the game"), address("game", name)), html("div.sheet-of-paper.review", content())];
}

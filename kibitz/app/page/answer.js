// The answer to a position that was set up, a move at a time on the picture.
/** @import { Page } from "./screen.js" */
/** @import { Answer } from "./types.js" */
import { Choices } from "../../puzzles/web/view/choices.js";
import { button, html } from "../../puzzles/web/view/dom.js";
import { tr, trc } from "../../puzzles/web/view/language.js";
import { noMarks } from "../../puzzles/web/view/marks.js";
import { paragraphs, sectionsView } from "./advice.js";
import { markMove, paneFor, paneOf, picture } from "./pictures.js";
import { address, readiness, report, tool, topBar, waitingFor } from "./screen.js";
import { ask, Search } from "./server.js";

/** @param {Page} page @param {string} name */
export async function answerScreen(page, name) {
  const start = () => ask("position/solve", { name });
  const started = await start();
  /** @type {Search<Answer>} */
  const search = new Search(start, () => page.draw(), started);
  let [shown, gaze] = [0, {}];
  page.endings.push(() => search.cancel());
  page.keys = { ArrowRight: () => show(shown + 1), ArrowLeft: () => show(shown - 1) };
  search.done.catch(report);

  /** 0 is the position itself, and each further step is the one after a move. @param {number} step */
  function show(step) {
    [shown, gaze] = [Math.max(0, Math.min(step, search.result?.steps.length ?? 0)), {}];
    page.draw();
    scrollTo(0, 0);
  }

  /** @param {Answer} answer */
  function dock({ title, proved, summary, steps }) {
    const step = steps[shown - 1];
    const repeats = { "data-repeats": true };
    const first = steps.length > 0 && html("p", html("b", tr("First:")), " ", steps[0].steps.join(" "));
    return [
      html("div.stepping", tool("back", trc("button", "Back"), () => show(shown - 1), shown > 0, repeats),
        html("p.prompt", { role: "status" }, step ? tr("Step {n} of {all}", { n: shown, all: steps.length }) : title),
        tool("next", trc("button", "Next"), () => show(shown + 1), shown < steps.length, repeats)),
      html("div.talk", { key: shown, tabindex: 0 }, step ? [paragraphs(step.steps), step.remark && html("p.reason", step.remark)]
        : [started.scene.players ? [first, paragraphs(summary, "on-phone")] : [paragraphs(summary.slice(0, 1)), first],
          search.state !== "done" && waitingFor(search, proved ? tr("Looking for more to explain") : tr("still looking"))]),
    ];
  }

  /** @param {Answer} answer */
  function side({ summary, passages, steps, sections }) {
    const rows = steps.map((step, at) => html("li", button([html("b", `${at + 1}. `), step.steps.join(" "), " ", html("span.reason", step.remark)],
      () => show(at + 1), { "data-key": `step ${at}`, "aria-current": at + 1 === shown ? "step" : null })));
    return html("section.panel.log", paragraphs(summary), started.scene.players ? sectionsView(passages) : html("ul", rows), sectionsView(sections));
  }

  page.render = () => {
    const { result } = search;
    const step = result?.steps[shown - 1];
    const marks = step?.marks ?? markMove(noMarks(), result?.first ?? {}, "best");
    const pane = step ? paneOf(step.marks.part) : paneFor(result?.first.taps ?? []);
    const look = (/** @type {object} */ changes) => {
      gaze = { ...gaze, ...changes };
      page.draw();
    };
    return [topBar(name, address("position", name)), html("div.table.answer",
      html("div.stage", picture({ ...started.scene, ...step?.scene }, new Choices([], undefined, { marks }), { pane, ...gaze, look }),
        html("div.dock", result ? dock(result) : search.state !== "done" && [waitingFor(search, tr("Solving")), readiness()])),
      html("div.side", result && side(result)))];
  };
}

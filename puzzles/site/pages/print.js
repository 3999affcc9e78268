// A day on paper: a page for each puzzle, and the answers on pages of their own.
/** @import { Screen } from "./screen.js" */
/** @import { Day, Puzzle } from "../types.js" */
import { Choices } from "../../web/view/choices.js";
import { button, html } from "../../web/view/dom.js";
import { tr, trc } from "../../web/view/language.js";
import { goalView, parView } from "../views/picture.js";
import { Days } from "./days.js";
import { howToPlay } from "./help.js";
import { FORMS, formOf, KINDS, pictured, rulesOf } from "./kinds.js";
import { redraw } from "./screen.js";
import { solutionText } from "./solution.js";

/** @param {Day} day @returns {Screen} */
export function printScreen({ date, puzzles }) {
  const heading = (/** @type {string} */ title) => html("h2", title, html("small", ` ${SITE.title}, ${Days.say(date)}`));
  let withAnswers = false;

  /** @param {Puzzle} puzzle */
  function sheet(puzzle) {
    const form = formOf(puzzle);
    const { status, board, side } = FORMS[form].view(puzzle, pictured(puzzle, rulesOf(puzzle).start), new Choices(), null);
    const isTouria = FORMS[form].game === "Touria";
    return html(`article.sheet.${form}`, heading(KINDS[puzzle.kind].name),
      goalView(puzzle).with({}, " ", !isTouria && puzzle.kind !== "duel" && parView(puzzle)),
      isTouria && html("div.status", form === "race" && trc("heading", "You hold"), status),
      html("div.board", board), html("div.how", side, howToPlay(puzzle)));
  }

  const answers = () => html("article.sheet.answers", heading(trc("heading", "Answers")),
    html("div.columns", puzzles.map((puzzle) => html("section", html("h3", KINDS[puzzle.kind].name), solutionText(puzzle)))));

  function change() {
    withAnswers = !withAnswers;
    redraw();
  }

  const view = () => [
    html("div.row.unprinted", button(trc("button", "Print"), () => print()),
      html("label.setting", html("input", { type: "checkbox", checked: withAnswers, change }), tr("Add the answers, on a page of their own"))),
    puzzles.map(sheet), withAnswers && answers(),
  ];
  return { view, date };
}

// What every form's picture takes and gives.
/** @import { Choices } from "../../web/view/choices.js" */
/** @import { Child } from "../../web/view/dom.js" */
/** @import { Puzzle, State } from "../types.js" */
import { html } from "../../web/view/dom.js";
import { tr, trc, trn } from "../../web/view/language.js";

/**
 * What the player looks at. On paper there is none, and everything is shown.
 * @typedef {object} Look
 * @property {number} seat whose towers or sheet: 1 for the rival's
 * @property {string | null} part of the sheet
 * @property {(change: { seat?: number, part?: string }) => void} at
 */
/** @typedef {{ status: Child, board: Child, side?: Child, news?: Child }} Picture */
/** @typedef {(puzzle: Puzzle, state: State, choices: Choices, look: Look | null) => Picture} Painter */

/** @param {number} count */
export const sayPoints = (count) => trn("{n} point", "{n} points", count);
/** @param {number} count */
export const sayTurns = (count) => trn("{n} turn", "{n} turns", count);
/** @param {number} count */
export const sayPieces = (count) => trn("{n} piece", "{n} pieces", count);

/** @param {{ grade: number | null }} puzzle */
export function gradeView({ grade }) {
  const title = tr("Grade {grade} of 5", { grade });
  return grade && html("span.grade", { role: "img", "aria-label": title, title }, "●".repeat(grade) + "○".repeat(5 - grade));
}

/** @param {Puzzle} puzzle */
export const parView = ({ par }) => html("b.par", { "data-spot": "goal" }, tr("Par {par}", { par }));

/** @param {Puzzle} puzzle */
export const goalView = (puzzle) => html("p.goal", puzzle.goal.replace(/\.?$/, ". "),
  puzzle.position.rival?.sheet && html("span.tapping", tr("Tap a name to see that sheet."), " "),
  Boolean(puzzle.grade) && html("span.graded", trc("filter", "Grade"), " ", gradeView(puzzle)));

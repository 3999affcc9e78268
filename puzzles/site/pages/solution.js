// The explained solution.
/** @import { Frame, Move, Puzzle } from "../types.js" */
import { button, html } from "../../web/view/dom.js";
import { tr } from "../../web/view/language.js";
import { Steps } from "../rules/steps.js";
import { moveWords } from "../views/moves.js";
import { pictured, rulesOf, spoilersOf } from "./kinds.js";

/** A day that is not yet upgraded has only the notation, which the page's own rules play. @param {Puzzle} puzzle @returns {Frame[]} */
export function solutionFrames(puzzle) {
  const { frames, line, reasons } = spoilersOf(puzzle);
  if (frames) return frames;
  const rules = rulesOf(puzzle);
  return Steps.moves(rules, Steps.follow(rules, line)).map((/** @type {Move} */ { steps, after }, at) =>
    ({ says: [moveWords(steps)], why: reasons[at], changes: pictured(puzzle, after), marks: {}, seat: 0, part: steps[0].part }));
}

/** Who acts in a frame of a duel. @param {Puzzle} puzzle @param {Frame} frame @returns {string | undefined} */
export const actorOf = ({ position: { rival } }, { seat, isLuck }) => rival && (isLuck ? tr("Luck") : seat ? rival.name : tr("You"));

/**
 * With `show`, each move is a button that puts it on the picture. Without, it is in brief, for paper.
 * @param {Puzzle} puzzle @param {(count: number) => void} [show]
 */
export function solutionText(puzzle, show, shown = 0) {
  /** @type {{ summary: string[], sections: [string, string[]][], themes: string[] }} */
  const { summary, sections, themes } = spoilersOf(puzzle);
  const frames = solutionFrames(puzzle);
  const moves = frames.map((frame, at) => {
    if (frame.turn && frame.turn === frames[at - 1]?.turn) return null;
    const some = frame.turn ? frames.filter(({ turn }) => turn === frame.turn) : [frame];
    const actor = actorOf(puzzle, frame);
    const words = [actor && html("b", `${actor}: `), some.flatMap(({ says }) => says).join(" "), some.map(({ why }) => why && html("span.reason", why))];
    return html("li", show ? button(words, () => show(at + 1), { "aria-current": some.includes(frames[shown - 1]) ? "step" : null }) : words);
  });
  return html("div.solution",
    summary.map((text) => html("p", text)),
    html("ol", moves),
    show && sections.map(([heading, rows]) => [heading && html("h4", heading), rows.map((text) => html("p", text))]),
    themes.length > 0 && html("p.note", tr("Themes: {themes}.", { themes: themes.join(", ").replaceAll("-", " ") })));
}

/** @param {Frame} frame */
export const frameNote = ({ says, why }) => [html("p", says.join(" ")), why && html("p.hint", why)];

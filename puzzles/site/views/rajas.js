// The road puzzle, the combo, and a duel of The Dice Charmers.
/** @import { Die } from "../../web/view/dice.js" */
/** @import { Prize } from "../../web/view/prizes.js" */
/** @import { RajasEdition } from "../../web/view/sheet.js" */
/** @import { Painter } from "./picture.js" */
/** @import { Puzzle, State } from "../types.js" */
import { Choices } from "../../web/view/choices.js";
import { dieView, turnsView } from "../../web/view/dice.js";
import { button, html } from "../../web/view/dom.js";
import { counted, icon } from "../../web/view/icons.js";
import { capital, tr } from "../../web/view/language.js";
import { distinct, range, total } from "../../web/view/lists.js";
import { prizeView } from "../../web/view/prizes.js";
import { provinceView } from "../../web/view/province.js";
import { piecesView, stockView } from "../../web/view/sheet.js";
import { sheetView } from "./panes.js";
import { parView, sayPieces, sayPoints } from "./picture.js";

const TRACKS = /** @type {const} */ (["fame", "money"]);

/** What all the marks on a sheet's two tracks are worth. @param {RajasEdition} edition @param {State} sheet */
export const pointsOf = (edition, sheet) => total(TRACKS.flatMap((name) => edition[name].widths.slice(0, sheet[name])));

/** @param {Puzzle} puzzle @param {{ what: string, count: number, points: number, each?: number }[]} gains `each` is given where all are worth the same */
function scoreView(puzzle, gains) {
  const terms = gains.map(({ what, count, points, each }, at) => [at > 0 && " + ", html("span.count", icon(what), html("b", count),
    each !== 1 && html("small", each === undefined ? ` (${points})` : ` × ${each}`))]);
  const sum = sayPoints(total(gains.map(({ points }) => points)));
  return [html("span.score", { "data-spot": "score" }, terms, html("b", ` = ${sum}`)), parView(puzzle)];
}

/** @param {State} state */
const earnedView = ({ earned = [] }) =>
  earned.map((/** @type {[string, Prize]} */ [source, prize]) => html("small", `${capital(source)}: `, prizeView(prize)));

/** @type {Painter} */
export function roadsView(puzzle, state, choices) {
  const { province, weights, stock, start, free_order: isFree } = puzzle.position;
  // The pieces that are left are the last of their kinds.
  const count = (/** @type {string[]} */ pieces, /** @type {string} */ kind) => pieces.filter((piece) => piece === kind).length;
  const used = range(start.pieces.length).filter((at) => count(start.pieces.slice(at), start.pieces[at]) > count(state.pieces, start.pieces[at]));
  const hasTargets = province.cells.some((/** @type {{ target?: boolean }} */ { target }) => target);
  return {
    status: hasTargets ? [html("b.score", tr("Drawn: {pieces}", { pieces: sayPieces(state.drawn) })), parView(puzzle)]
      : scoreView(puzzle, TRACKS.map((what) => ({ what, count: state[what], points: state[what] * weights[what], each: weights[what] }))),
    board: [
      piecesView(start.pieces, used, !isFree),
      html("div.fitted", { style: `--rows:${province.cells.length / province.width}` }, provinceView(province, start, { roads: state.roads }, choices)),
      !hasTargets && Object.values(stock).flat().length > 0 && html("div.strip", { "data-spot": "stock" }, stockView(stock, state.sold)),
    ],
  };
}

/** @type {Painter} */
export function comboView(puzzle, state, choices, look) {
  const { edition, start } = puzzle.position;
  const gains = TRACKS.map((what) => {
    const { widths } = edition[what];
    const each = distinct(widths).length === 1 ? widths[0] : undefined;
    return { what, each, count: state[what] - start[what], points: total(widths.slice(start[what], state[what])) };
  });
  return {
    status: scoreView(puzzle, gains),
    news: earnedView(state),
    board: [
      turnsView(start.turns, choices, state.picked.length, state.picked),
      sheetView(edition, start, state, choices, puzzle.parts?.[0], look),
    ],
  };
}

/** @type {Painter} */
export function rajasDuelView({ position, parts }, state, choices, look) {
  const { edition } = position;
  const { rival } = state;
  const [starts, sheets] = [[position.start, position.rival.sheet], [state, rival.sheet]];
  const standing = (/** @type {number} */ seat) => [html("b.who", seat ? rival.name : tr("You"), ":"),
    html("span.points", sayPoints(pointsOf(edition, sheets[seat]))), counted("karma", sheets[seat].karma)];
  const sheet = (/** @type {number} */ seat) => sheetView(edition, starts[seat], sheets[seat], choices, parts?.[seat], look);
  const tab = (/** @type {number} */ seat) =>
    button(standing(seat), () => look?.at({ seat }), { class: "seat", "aria-pressed": seat === look?.seat, "data-seat": seat });

  // Two dice may be alike, so each pick takes one of its own.
  const takers = [{ who: tr("You"), die: state.picked[0] }, { who: rival.name, die: rival.picked?.[0] }];
  const dice = rival.dice.map((/** @type {Die} */ die) => {
    const at = takers.findIndex((taker) => taker.die === die.join(" "));
    if (at < 0) return dieView(die, choices);
    return dieView(die, new Choices(), ".picked").with({}, html("b.badge", takers.splice(at, 1)[0].who));
  });
  return {
    status: look && [0, 1].map(tab),
    news: earnedView(state),
    side: html("p", rival.scoring),
    board: [
      html("div.turn", dice),
      look ? sheet(look.seat) : html("div.sheets", [0, 1].map((seat) => html("div", html("p.seat", standing(seat)), sheet(seat)))),
    ],
  };
}

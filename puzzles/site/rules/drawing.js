// @ts-nocheck
import { noun, tr } from "../../web/view/language.js";
import { distinct, total } from "../../web/view/lists.js";
import { saySides, SIDE_NAMES, SIDES, sidesOf } from "../../web/view/province.js";
import { Steps, STORED } from "./steps.js";

// Drawing one road piece, for the road puzzle and the combo. `state.arm` is the first of two halves.
export const Drawing = (() => {
  const OPPOSITE = { 1: 4, 2: 8, 4: 1, 8: 2 };
  const SHAPES = { straight: [5, 10], curve: [3, 6, 12, 9], halves: [5, 10, 3, 6, 12, 9], half: [] };

  const write = (arms, w) => sidesOf(arms).map((side) => w.trc("sides", "NESW")[SIDES.indexOf(side)]).join("");

  function beside({ width, cells }, cell, side) {
    const column = (cell % width) + (side === 2) - (side === 8);
    const next = cell + { 1: -width, 2: 1, 4: width, 8: -1 }[side];
    return column >= 0 && column < width && next in cells ? next : null;
  }

  // `drawn` is a list of [cell, arms].
  function notation(province, piece, drawn, w) {
    const cells = distinct(drawn.map(([cell]) => cell)).sort((a, b) => a - b);
    const armsIn = (cell) => total(drawn.filter(([at]) => at === cell).map(([, arms]) => arms));
    return `${w.name(piece)} ${cells.map((cell) => `${province.cells[cell].name} ${write(armsIn(cell), w)}`).join(", ")}`;
  }

  // Adds the arms, and gives the cells and the edge prizes that they reach.
  function draw(province, state, drawn) {
    const cells = drawn.map(([cell]) => cell).filter((cell) => !state.roads[cell]);
    const edges = province.edges.filter((edge) =>
      drawn.some(([cell, arms]) => cell === edge.cell && arms & edge.side));
    for (const [cell, arms] of drawn) state.roads[cell] |= arms;
    return { cells, edges };
  }

  // Every step that draws some of a piece. `finish(state, drawn)` does the rest of the move.
  function steps(province, state, piece, finish) {
    const first = state.arm ? [state.arm] : [];
    const complete = (drawn) => (s) => {
      s.arm = null;
      finish(s, drawn);
      Steps.note(s, (writer) => notation(province, piece, drawn, writer));
    };
    const found = province.cells.flatMap(({ name, land }, cell) => {
      const step = (arms, label, change) =>
        Steps.make(state, `${piece} ${name} ${write(arms, STORED)}`, label, change, { spot: `cell ${name}`, arms, piece, part: "province" });
      if (!land) return [];
      if (!state.roads[cell]) {
        const met = total(SIDES.filter((side) => state.roads[beside(province, cell, side)] & OPPOSITE[side]));
        return (state.arm ? [] : SHAPES[piece]).filter((arms) => arms & met).map((arms) =>
          step(arms, tr("Draw {piece} in {cell}, {sides}", { piece: noun(piece), cell: name, sides: saySides(arms) }),
            complete([[cell, arms]])));
      }
      const taken = state.roads[cell] | (state.arm?.[0] === cell ? state.arm[1] : 0);
      return (piece.startsWith("hal") ? sidesOf(~taken) : []).map((side) => {
        const last = piece === "half" || state.arm;
        const begin = (s) => { s.arm = [cell, side]; };
        const where = { cell: name, side: SIDE_NAMES[side] };
        const label = piece === "half" ? tr("Add the half to {cell}, {side}", where)
          : tr("Add one of two halves to {cell}, {side}", where);
        return step(side, label, last ? complete([...first, [cell, side]]) : begin);
      });
    });
    const alone = Steps.make(state, "one half", tr("Draw only this half"), complete(first), { formality: true, plain: true });
    return state.arm ? [...found, alone] : found;
  }

  const passing = (piece) => ({
    write: (w) => w.trc("move", "pass {piece}", { piece: w.name(piece) }),
    label: tr("Pass the {piece}", { piece: noun(piece) }),
    tone: "quiet",
  });

  const SECOND_HALF = tr("Add the second half to any road, or leave it.");
  const shown = (state) =>
    ({ ...state, roads: state.roads.map((arms, cell) => arms | (state.arm?.[0] === cell ? state.arm[1] : 0)) });
  return { PIECES: Object.keys(SHAPES), SECOND_HALF, shown, beside, draw, steps, passing };
})();

// Drawing one road piece, for the road puzzle and the combo. Cells are counted along the rows, and
// `state.roads` has each cell's arms as bits. `state.arm` is the first of two halves.
const Drawing = (() => {
  const SIDES = [1, 2, 4, 8];
  const OPPOSITE = { 1: 4, 2: 8, 4: 1, 8: 2 };
  const NAMES = { 1: "north", 2: "east", 4: "south", 8: "west" };
  const SHAPES = { straight: [5, 10], curve: [3, 6, 12, 9], halves: [5, 10, 3, 6, 12, 9], half: [] };

  const sidesOf = (arms) => SIDES.filter((side) => arms & side);
  const say = (arms) => sidesOf(arms).map((side) => NAMES[side]).join(" and ");
  const write = (arms) => sidesOf(arms).map((side) => NAMES[side][0].toUpperCase()).join("");

  function beside({ width, cells }, cell, side) {
    const column = (cell % width) + (side === 2) - (side === 8);
    const next = cell + { 1: -width, 2: 1, 4: width, 8: -1 }[side];
    return column >= 0 && column < width && next in cells ? next : null;
  }

  // `drawn` is a list of [cell, arms].
  function notation(province, piece, drawn) {
    const cells = distinct(drawn.map(([cell]) => cell)).sort((a, b) => a - b);
    const armsIn = (cell) => total(drawn.filter(([at]) => at === cell).map(([, arms]) => arms));
    return `${piece} ${cells.map((cell) => `${province.cells[cell].name} ${write(armsIn(cell))}`).join(", ")}`;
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
      s.line.push(notation(province, piece, drawn));
    };
    const found = province.cells.flatMap(({ name, land }, cell) => {
      const step = (arms, label, change) =>
        Steps.make(state, `${piece} ${name} ${write(arms)}`, label, change, { cell, arms, piece });
      if (!land) return [];
      if (!state.roads[cell]) {
        const met = total(SIDES.filter((side) => state.roads[beside(province, cell, side)] & OPPOSITE[side]));
        return (state.arm ? [] : SHAPES[piece]).filter((arms) => arms & met).map((arms) =>
          step(arms, `Draw ${piece} in ${name}, ${say(arms)}`, complete([[cell, arms]])));
      }
      const taken = state.roads[cell] | (state.arm?.[0] === cell ? state.arm[1] : 0);
      return (piece.startsWith("hal") ? sidesOf(~taken) : []).map((side) => {
        const last = piece === "half" || state.arm;
        const begin = (s) => { s.arm = [cell, side]; };
        const label = `Add ${piece === "half" ? "the half" : "one of two halves"} to ${name}, ${NAMES[side]}`;
        return step(side, label, last ? complete([...first, [cell, side]]) : begin);
      });
    });
    const alone = Steps.make(state, "one half", "Draw only this half", complete(first), { formality: true });
    return state.arm ? [...found, alone] : found;
  }

  const SECOND_HALF = "Add the second half to any road, or leave it.";
  return { PIECES: Object.keys(SHAPES), NAMES, SECOND_HALF, sidesOf, say, draw, steps };
})();

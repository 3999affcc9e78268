// The combo: the dice of each turn, and the sheet.
const pickedDice = (state) => state.line.filter((move) => move.startsWith("pick ")).map((move) => move.slice("pick ".length));
const earnedView = (state) => state.earned.map(([source, prize]) => html("small", `${capital(source)}: `, Prizes.icons(prize)));

function comboView({ position: { edition, start }, parts }, rules, state, choices) {
  const gained = (what) => [what, state[what] - start[what], total(edition[what].widths.slice(start[what], state[what]))];
  return {
    status: scoreView(["fame", "money"].map(gained)),
    news: earnedView(state),
    board: [
      turnsView(start.turns, choices, start.turns.length - state.turns.length, pickedDice(state)),
      partsView(edition, start, Drawing.shown(state), choices, parts?.[0]),
    ],
  };
}

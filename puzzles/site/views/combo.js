// The combo: the dice of each turn, and the sheet.
function comboView({ edition, start }, rules, state, choices) {
  const { province, river, tracks, goods, levels, palace } = sheetParts(edition, start, Drawing.shown(state), choices);
  const picked = state.line.filter((move) => move.startsWith("pick ")).map((move) => move.slice("pick ".length));
  const gained = (what) => html("span.count", icon(what), html("b", `+${state[what] - start[what]}`));

  return {
    status: [gained("fame"), gained("money"), html("b", `= ${sayPoints(rules.value(state))}`)],
    news: state.earned.map(([source, prize]) => html("small", `${capital(source)}: `, Prizes.icons(prize))),
    board: [turnsView(start.turns, choices, start.turns.length - state.turns.length, picked), province[1], panel(...river)],
    side: [tracks, goods, levels, palace].map((part) => panel(...part)),
  };
}

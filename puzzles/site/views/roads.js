// The road puzzle: the pieces, the province and the goods to sell.
function roadsView({ province, weights, stock, start }, rules, state, choices) {
  const gained = (what) =>
    html("span.count", icon(what), html("b", state[what]), html("small", ` × ${weights[what]}`));

  return {
    status: [gained("fame"), gained("money"), html("b", `= ${sayPoints(rules.value(state))}`)],
    board: [
      piecesView(start.pieces, state.line.length),
      provinceView(province, start, Drawing.shown(state), choices, (site) => site.fame),
    ],
    side: [panel(tr("Goods, in the order in which they sell"), stockView(stock))],
  };
}

// The road puzzle: the pieces, the province and the goods to sell.
function roadsView({ province, weights, stock, start }, rules, state, choices) {
  const piece = (name, at) => {
    const when = at < state.line.length ? ".past" : at === state.line.length ? ".next" : "";
    return html(`li.piece${when}`, { "aria-current": when === ".next" && "step" }, icon(name, null), html("small", noun(name)));
  };
  const rows = Object.entries(stock).filter(([, prices]) => prices.length).map(([good, prices]) =>
    [html("dt", icon(good, null), ` ${noun(good)}`), html("dd", Prizes.icons(prices.map((price) => ["money", price])))]);
  const gained = (what) =>
    html("span.count", icon(what), html("b", state[what]), html("small", ` × ${weights[what]}`));

  return {
    status: [gained("fame"), gained("money"), html("b", `= ${sayPoints(rules.value(state))}`)],
    board: [
      html("ol.pieces", { "aria-label": tr("The pieces, in order") }, start.pieces.map(piece)),
      provinceView(province, start, state, choices, (site) => site.fame),
    ],
    side: [panel(tr("Goods, in the order in which they sell"), rows.length ? html("dl", rows) : trc("goods", "None."))],
  };
}

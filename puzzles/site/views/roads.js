// The road puzzle: the pieces, the province and the goods to sell.
function roadsView({ province, weights, stock, start }, rules, state, choices) {
  const piece = (name, at) => {
    const when = at < state.line.length ? ".past" : at === state.line.length ? ".next" : "";
    return html(`li.piece${when}`, { "aria-current": when === ".next" && "step" }, icon(name, null), html("small", name));
  };
  const rows = Object.entries(stock).filter(([, prices]) => prices.length).map(([good, prices]) =>
    [html("dt", icon(good, null), ` ${good}`), html("dd", Prizes.icons(prices.map((price) => ["money", price])))]);
  const gained = (what) =>
    html("span.count", icon(what), html("b", state[what]), html("small", ` × ${weights[what]}`));

  return {
    status: [gained("fame"), gained("money"), html("b", `= ${counted(rules.value(state), "point")}`)],
    board: [
      html("ol.pieces", { "aria-label": "The pieces, in order" }, start.pieces.map(piece)),
      provinceView(province, start, state, choices, (site) => site.fame),
    ],
    side: [panel("Goods, in the order in which they sell", rows.length ? html("dl", rows) : "None.")],
  };
}

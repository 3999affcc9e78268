// The road puzzle: the pieces, the province and the goods to sell.
// `gains` has for fame and for money how many were gained, and their points.
const scoreView = (gains) => html("span.score", { "data-spot": "score" },
  gains.map(([what, count, points], at) => [at > 0 && " + ", html("span.count", icon(what), html("b", count),
    points !== count && html("small", points % count ? ` (${sayPoints(points)})` : ` × ${points / count}`))]),
  html("b", ` = ${sayPoints(total(gains.map(([, , points]) => points)))}`));

const fitted = (province) => html("div.fitted", province);

function roadsView({ position: { province, weights, stock, start } }, rules, state, choices) {
  return {
    status: scoreView(["fame", "money"].map((what) => [what, state[what], state[what] * weights[what]])),
    board: [
      piecesView(start.pieces, state.line.length),
      fitted(provinceView(province, start, Drawing.shown(state), choices, (site) => site.fame)),
      Object.values(stock).flat().length > 0 && html("div.strip", { "data-spot": "stock" }, stockView(stock)),
    ],
  };
}

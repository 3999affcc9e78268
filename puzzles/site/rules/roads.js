// @ts-nocheck
import { noun, tr, trc } from "../../web/view/language.js";
import { distinct, total } from "../../web/view/lists.js";
import { Drawing } from "./drawing.js";
import { removeOne, Steps, STORED } from "./steps.js";

// The road puzzle: the highest score, or the fewest pieces that reach the targets.
export function roadsRules({ province, weights, stock, start, free_order: freeOrder }) {
  // Prices rise along a row, so every way to share out the markets for any goods is tried.
  function bestSale(cells) {
    const room = (goods) => total(cells.map((cell) => province.cells[cell])
      .filter(({ market }) => market === goods).map(({ sells }) => sells));
    const best = ([good, ...rest], spare) => {
      if (!good) return { money: 0, sold: {} };
      const sales = Array.from({ length: spare + 1 }, (_, extra) => {
        const [prices, others] = [stock[good].slice(0, room(good) + extra), best(rest, spare - extra)];
        return { money: total(prices) + others.money, sold: { [good]: prices.length, ...others.sold } };
      });
      return sales.reduce((one, other) => (other.money > one.money ? other : one));
    };
    return best(Object.keys(stock), room("any"));
  }

  function finish(state, piece, drawn) {
    const { cells, edges } = Drawing.draw(province, state, drawn);
    const before = bestSale(state.selling);
    state.selling.push(...cells.filter((cell) => province.cells[cell].market));
    state.selling.sort((a, b) => a - b);
    const { money, sold } = bestSale(state.selling);
    state.money += money - before.money;
    state.sold = sold;
    state.fame += total(cells.map((cell) => province.cells[cell].fame ?? 0));
    for (const [what, amount] of edges.flatMap(({ prize }) => prize)) state[what] += amount;
    removeOne(state.pieces, piece);
    state.drawn += 1;
  }

  const targets = province.cells.flatMap(({ target }, cell) => (target ? [cell] : []));
  const reachesAll = (state) => targets.length > 0 && targets.every((cell) => state.roads[cell]);
  const next = (state) => (reachesAll(state) ? [] : state.arm ? ["halves"] : freeOrder ? distinct(state.pieces) : state.pieces.slice(0, 1));

  function pass(state, piece) {
    const { write, label, tone } = Drawing.passing(piece);
    return Steps.make(state, write(STORED), label, (s) => {
      removeOne(s.pieces, piece);
      Steps.note(s, write);
    }, { tone, ...(freeOrder && { icons: [piece], brief: trc("button", "Pass") }) });
  }

  const steps = (state) => next(state).flatMap((piece) =>
    [...Drawing.steps(province, state, piece, (s, drawn) => finish(s, piece, drawn)), ...(state.arm ? [] : [pass(state, piece)])]);

  return {
    start: { ...start, line: [], said: [], arm: null, fame: 0, money: 0, drawn: 0, sold: bestSale(start.selling).sold },
    steps,
    begun: () => "",
    prompt: (state) => (state.arm ? Drawing.SECOND_HALF
      : next(state).length > 1 ? tr("Tap a cell for any of the pieces.") : tr("Tap a cell for the {piece}.", { piece: noun(state.pieces[0]) })),
    over: (state) => !next(state).length,
    hasGoal: targets.length ? reachesAll : undefined,
    value: (state) => (targets.length ? state.drawn : state.fame * weights.fame + state.money * weights.money),
  };
}

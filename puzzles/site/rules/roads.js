// @ts-nocheck
import { noun, tr } from "../../web/view/language.js";
import { total } from "../../web/view/lists.js";
import { Drawing } from "./drawing.js";
import { Steps, STORED } from "./steps.js";

// The road puzzle: the pieces in their order, and the highest score.
export function roadsRules({ province, weights, stock, start }) {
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

  function finish(state, drawn) {
    const { cells, edges } = Drawing.draw(province, state, drawn);
    const before = bestSale(state.selling);
    state.selling.push(...cells.filter((cell) => province.cells[cell].market));
    state.selling.sort((a, b) => a - b);
    const { money, sold } = bestSale(state.selling);
    state.money += money - before.money;
    state.sold = sold;
    state.fame += total(cells.map((cell) => province.cells[cell].fame ?? 0));
    for (const [what, amount] of edges.flatMap(({ prize }) => prize)) state[what] += amount;
    state.pieces.shift();
  }

  function steps(state) {
    const [piece] = state.pieces;
    if (!piece) return [];
    const { write, label, tone } = Drawing.passing(piece);
    const pass = Steps.make(state, write(STORED), label, (s) => {
      s.pieces.shift();
      Steps.note(s, write);
    }, { tone });
    return [...Drawing.steps(province, state, piece, finish), ...(state.arm ? [] : [pass])];
  }

  return {
    start: { ...start, line: [], said: [], arm: null, fame: 0, money: 0, sold: bestSale(start.selling).sold },
    steps,
    begun: () => "",
    prompt: (state) => state.arm ? Drawing.SECOND_HALF
      : tr("Tap a cell for the {piece}.", { piece: noun(state.pieces[0]) }),
    over: (state) => !state.pieces.length,
    value: (state) => state.fame * weights.fame + state.money * weights.money,
  };
}

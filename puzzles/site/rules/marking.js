// @ts-nocheck
import { noun, trc } from "../../web/view/language.js";
import { total } from "../../web/view/lists.js";
import { fewestVisits, lowestLevel, shipOf as ship, tentIsSold } from "../../web/view/sheet.js";
import { Drawing } from "./drawing.js";

// Marking a sheet of The Dice Charmers, and the bonuses that each mark earns. These functions
// change the state that they are given. A task is [kind, most, goods].
export function marking(edition) {
  const task = (kind, most = 0, goods = "any") => [kind, most, goods];

  function earn(state, source, prize) {
    if (prize.length) state.earned.push([source, prize]);
    for (const [what, amount] of prize) {
      if (what === "fame" || what === "money") advance(state, what, amount);
      else if (what === "karma") collectKarma(state, amount);
      else if (what in edition.prices) take(state, what, amount);
      else if (what === "sell") state.bonuses.push(task(what, amount));
      else state.bonuses.push(...Array.from({ length: amount }, () => task(what)));
    }
  }

  function advance(state, name, spaces) {
    const { widths, prizes } = edition[name];
    const marked = state[name];
    const reached = Math.min(marked + spaces, widths.length);
    state[name] = reached;
    for (const [space, prize] of prizes) {
      if (marked < space && space <= reached) {
        earn(state, name === "fame" ? trc("source", "fame space {at}", { at: space })
          : trc("source", "money space {at}", { at: space }), prize);
      }
    }
  }

  function collectKarma(state, amount) {
    for (let left = amount; left && state.karma < edition.karma.length; left--) {
      const fame = edition.karma[state.karma++];
      if (fame) earn(state, trc("source", "karma box {at}", { at: state.karma }), [["fame", fame]]);
    }
  }

  function take(state, good, amount = 1) {
    state.goods[good] = Math.min(state.goods[good] + amount, edition.prices[good].length);
  }

  function sell(state, goods) {
    const open = edition.tents.filter((tent) => !tentIsSold(state, tent));
    const money = total(goods.map((good) => edition.prices[good][state.sold[good]++]));
    earn(state, trc("source", "the sale"), money ? [["money", money]] : []);
    for (const tent of open.filter((one) => tentIsSold(state, one))) {
      earn(state, trc("source", "tent {at}", { at: edition.tents.indexOf(tent) + 1 }), tent.prize);
    }
  }

  function upgrade(state, kind) {
    const lowest = lowestLevel(state);
    state.levels[kind] += 1;
    if (lowestLevel(state) > lowest) {
      earn(state, trc("source", "all buildings at level {at}", { at: lowest + 1 }), edition.upgrade_prizes[lowest - 1]);
    }
  }

  function sail(state, space) {
    state.river = [...state.river, space].sort((a, b) => a - b);
    earn(state, trc("source", "river space {at}", { at: space }), edition.river[space - 1].prize);
  }

  function visit(state, person) {
    const times = ++state.palace[person];
    for (const { persons, prizes } of edition.palace) {
      if (persons.includes(person) && fewestVisits(state, persons) === times) {
        const names = persons.map(noun).join("+");
        earn(state, trc("source", "palace row {at} of {names}", { at: times, names }), prizes[times - 1]);
      }
    }
    if (person === "raja") earn(state, trc("source", "the raja"), [["money", 1]]);
    state.now = task({ raja: "upgrade", builder: "halves" }[person] ?? person);
  }

  function draw(state, drawn) {
    const { province } = edition;
    const { cells, edges } = Drawing.draw(province, state, drawn);
    for (const { name, building, market, sells } of cells.map((cell) => province.cells[cell])) {
      const source = trc("source", "the {names} at {at}", { names: noun(building), at: name });
      if (building) earn(state, source, [["fame", state.levels[building]]]);
      if (market) state.now = task("sell", sells, market);
    }
    for (const { cell, prize } of edges) {
      earn(state, trc("source", "the edge at {at}", { at: province.cells[cell].name }), prize);
    }
  }

  // A die's action, as far as it needs no choice.
  function act(state, [colour, face]) {
    if (colour === "purple") {
      for (const good of face.split("+")) take(state, good);
    } else if (colour === "green") {
      state.now = task(face);
    } else if (colour === "blue") {
      const space = edition.river.findIndex(({ symbol }, at) => at >= ship(state) && symbol === face) + 1;
      if (space) sail(state, space);
    } else if (state.palace[face] < 3) {
      visit(state, face);
    }
  }

  return { act, take, sell, upgrade, sail, visit, draw };
}

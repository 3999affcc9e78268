// @ts-nocheck
import { nameOf, noun, tr, trn } from "../../web/view/language.js";
import { distinct } from "../../web/view/lists.js";
import { removeOne } from "./steps.js";

// What each place of Touria takes and gives. A deed is {write(writer), label, icons, change(state)}.
export const Places = (() => {
  const COLOURED = ["red", "green", "blue", "yellow", "purple"];
  const COLOURS = [...COLOURED, "black"];

  const coloured = (gems) => distinct(gems).filter((gem) => gem !== "black");
  const has = (hand, goods) => Object.entries(goods).every(([name, count]) => hand[name] >= count);
  const tally = (gems) =>
    Object.fromEntries(gems.map((gem) => [gem, gems.filter((other) => other === gem).length]));

  function trade(hand, pay, gain) {
    for (const [name, count] of Object.entries(pay)) hand[name] -= count;
    for (const [name, count] of Object.entries(gain)) hand[name] += count;
  }

  const shown = (goods) => Object.entries(goods).flatMap(([name, count]) =>
    (COLOURS.includes(name) ? Array(count).fill(name) : count ? [[name, count]] : []));
  const exchange = (pay, gain) => {
    const [paid, got] = [shown(pay), shown(gain)];
    return paid.length && got.length ? [...paid, "→", ...got] : paid.length ? ["−", ...paid] : got;
  };

  // `icon` stands for a deed that brings no goods.
  function deed(write, label, icon, pay, gain, more = () => {}) {
    const change = (state) => {
      trade(state.hand, pay, gain);
      more(state);
    };
    return { write, label, icons: icon ? [...exchange(pay, gain), icon] : exchange(pay, gain), pay, change };
  }

  function trader(state, edition) {
    return edition.stacks.flatMap((gold, stack) => {
      const tile = state.orders[stack];
      const label = tr("Sell {gems} for {gold} gold", { gems: tile.map(nameOf).join(" + "), gold });
      const write = (w) => w.trc("touria move", "sell order {order}", { order: gold });
      const next = (s) => { s.orders[stack] = s.future.orders[stack].shift() ?? []; };
      return tile.length ? [deed(write, label, null, tally(tile), { gold }, next)] : [];
    });
  }

  function fairy(state) {
    return distinct(state.offer).map((item) =>
      deed((w) => w.trc("touria move", "pick {item}", { item: w.name(item) }),
        tr("Take the {item}", { item: noun(item) }), `item-${item}`, {}, {}, (s) => {
          removeOne(s.offer, item);
          s.offer = [...s.offer, ...s.future.items.splice(0, 1)].sort();
          s.items = [...s.items, item].sort();
        }));
  }

  // He draws three gems, and goes on while all are black.
  function thief({ future: { draws } }) {
    const count = Math.max(3, draws.findIndex((gem) => gem !== "black") + 1);
    return coloured(draws.slice(0, count)).map((gem) =>
      deed((w) => w.trc("touria move", "keep {gem}", { gem: w.name(gem) }),
        tr("Keep {gem}", { gem: nameOf(gem) }), null, {}, { [gem]: 1 }, (s) => s.future.draws.splice(0, count)));
  }

  function goldsmith(state) {
    return COLOURED.flatMap((gem) => {
      const hearts = gem === state.die ? 3 : 2;
      return [
        deed((w) => w.trc("touria move", "pay 2 {gem} for hearts", { gem: w.name(gem) }),
          tr("Pay 2 {gem} for {hearts} hearts", { gem: nameOf(gem), hearts }), null, { [gem]: 2 }, { hearts }),
        deed((w) => w.trc("touria move", "pay {gem} for gold", { gem: w.name(gem) }),
          tr("Pay 1 {gem} for 1 gold", { gem: nameOf(gem) }), null, { [gem]: 1 }, { gold: 1 }),
      ];
    });
  }

  function dragon(state, edition) {
    return state.future.rolls.flatMap((gem, swords) => {
      const write = (w) => (swords ? w.trc("touria move", "roll {times} times", { times: swords + 1 })
        : w.trc("touria move", "roll"));
      const label = swords ? trn("Roll {gem} for {n} sword", "Roll {gem} for {n} swords", swords, { gem: nameOf(gem) })
        : tr("Roll {gem}", { gem: nameOf(gem) });
      const roll = (s) => {
        s.die = gem;
        s.future.rolls.splice(0, swords + 1);
      };
      return [
        (gem !== "black" || edition.dragon_takes_black !== false) && deed((w) => w.trc("touria move", "{roll} and pay {gem}", { roll: write(w), gem: w.name(gem) }),
          tr("{roll}, and pay {gem} for a heart", { roll: label, gem: nameOf(gem) }), null,
          { swords, [gem]: 1 }, { hearts: 1 }, roll),
        { ...deed(write, label, "dice", { swords }, {}, roll), ...(swords && { icons: ["−", ["swords", swords], "dice", gem], brief: "" }) },
      ].filter(Boolean);
    });
  }

  const OFFERS = {
    trader, fairy, thief, goldsmith, dragon,
    swordmaster: () => [deed((w) => w.trc("touria move", "take 2 swords"), tr("Take 2 swords"), null, {}, { swords: 2 })],
    fountain: () => [deed((w) => w.trc("touria move", "drop black"), tr("Drop a black gem"), null, { black: 1 }, {})],
    observatory: () => [],
    tournament: () => [
      deed((w) => w.trc("touria move", "joust for heart"), tr("Pay a sword for a heart"), null, { swords: 1 }, { hearts: 1 }),
      deed((w) => w.trc("touria move", "joust for gold"), tr("Pay a sword for 3 gold"), null, { swords: 1 }, { gold: 3 }),
    ],
  };

  const gamble = (write, label, icon) => [deed(write, label, icon, {}, {}, (s) => { s.turn.gambles = true; })];
  const GAMBLES = {
    thief: () => gamble((w) => w.trc("touria move", "draw"), tr("Draw three gems"), "thief"),
    dragon: () => gamble((w) => w.trc("touria move", "roll"), tr("Roll the die"), "dice"),
  };

  const deeds = (edition, state, place, withLuck) =>
    ((withLuck && GAMBLES[place]) || OFFERS[place])(state, edition).filter(({ pay }) => has(state.hand, pay));
  const FLIGHTS = Object.keys(OFFERS).filter((place) => place !== "observatory");

  return { COLOURS, FLIGHTS, coloured, has, trade, exchange, deeds };
})();

// What each place of Touria takes and gives. A deed is {words, label, icon, change(state)}.
const Places = (() => {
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

  function deed(words, label, icon, pay, gain, more = () => {}) {
    const change = (state) => {
      trade(state.hand, pay, gain);
      more(state);
    };
    return { words, label, icon, pay, change };
  }

  function trader(state, edition) {
    return edition.stacks.flatMap((gold, stack) => {
      const tile = state.orders[stack];
      const label = `Sell ${tile.join(" + ")} for ${gold} gold`;
      const next = (s) => { s.orders[stack] = s.future.orders[stack].shift() ?? []; };
      return tile.length ? [deed(`sell order ${gold}`, label, "gold", tally(tile), { gold }, next)] : [];
    });
  }

  function fairy(state) {
    return distinct(state.offer).map((item) =>
      deed(`pick ${item}`, `Take the ${item}`, "fairy", {}, {}, (s) => {
        removeOne(s.offer, item);
        s.offer = [...s.offer, ...s.future.items.splice(0, 1)].sort();
        s.items = [...s.items, item].sort();
      }));
  }

  // He draws three gems, and goes on while all are black.
  function thief({ future: { draws } }) {
    const count = Math.max(3, draws.findIndex((gem) => gem !== "black") + 1);
    return coloured(draws.slice(0, count)).map((gem) =>
      deed(`keep ${gem}`, `Keep ${gem}`, gem, {}, { [gem]: 1 }, (s) => s.future.draws.splice(0, count)));
  }

  function goldsmith(state) {
    return COLOURED.flatMap((gem) => {
      const hearts = gem === state.die ? 3 : 2;
      return [
        deed(`pay 2 ${gem} for hearts`, `Pay 2 ${gem} for ${hearts} hearts`, "hearts", { [gem]: 2 }, { hearts }),
        deed(`pay ${gem} for gold`, `Pay 1 ${gem} for 1 gold`, "gold", { [gem]: 1 }, { gold: 1 }),
      ];
    });
  }

  function dragon(state) {
    return state.future.rolls.flatMap((gem, swords) => {
      const words = swords ? `roll ${swords + 1} times` : "roll";
      const label = `Roll ${gem}${swords ? ` for ${counted(swords, "sword")}` : ""}`;
      const roll = (s) => {
        s.die = gem;
        s.future.rolls.splice(0, swords + 1);
      };
      return [
        deed(`${words} and pay ${gem}`, `${label}, and pay ${gem} for a heart`, "hearts",
          { swords, [gem]: 1 }, { hearts: 1 }, roll),
        deed(words, label, gem, { swords }, {}, roll),
      ];
    });
  }

  const OFFERS = {
    trader, fairy, thief, goldsmith, dragon,
    swordmaster: () => [deed("take 2 swords", "Take 2 swords", "swords", {}, { swords: 2 })],
    fountain: () => [deed("drop black", "Drop a black gem", "black", { black: 1 }, {})],
    observatory: () => [],
    tournament: () => [
      deed("joust for heart", "Pay a sword for a heart", "hearts", { swords: 1 }, { hearts: 1 }),
      deed("joust for gold", "Pay a sword for 3 gold", "gold", { swords: 1 }, { gold: 3 }),
    ],
  };

  const deeds = (edition, state, place) =>
    OFFERS[place](state, edition).filter(({ pay }) => has(state.hand, pay));
  const FLIGHTS = Object.keys(OFFERS).filter((place) => place !== "observatory");

  return { COLOURS, FLIGHTS, coloured, has, trade, deeds };
})();

// @ts-nocheck
import { sayPlace, sayTower } from "../../web/view/board.js";
import { capital, listing, nameOf, noun, tr, trn } from "../../web/view/language.js";
import { distinct, total } from "../../web/view/lists.js";
import { Places } from "./places.js";
import { removeOne, SAID, Steps, STORED } from "./steps.js";

// The Touria race, a tap at a time. `state.turn` is the turn under way, and `state.trail` the last.
// With a `rival` it is one turn at the table, where nobody knows what luck will bring.
export function raceRules({ edition, goal, start, rival }) {
  const TOWERS = Object.keys(edition.towers);
  const fresh = (from) => ({
    from, sword: null, boots: [], tower: null, to: null, stuck: null,
    path: [], gems: {}, roads: [], passing: false, arrived: false, flight: null, deeds: [], items: [],
    gambles: false,
  });

  const shows = (state, tower, later = 0) => edition.towers[tower][(state.towers[tower] + later) % 4];
  const spin = (state, tower) => { state.towers[tower] = (state.towers[tower] + 1) % 4; };
  const over = ({ hand, turn }) =>
    !underWay(turn) && hand.hearts >= goal && hand.gold >= goal && !hand.black;
  const underWay = (turn) => Boolean(turn.sword || turn.boots.length || turn.tower || turn.stuck);
  const freeLeft = ({ turn }) => Math.max(0,
    edition.free_steps + total(turn.boots.map((item) => edition.items[item].steps)) - turn.path.length);
  const rangeOf = (state) => freeLeft(state) + (edition.no_toll ? 0 : state.hand.gold);

  const exits = (place, used) => edition.roads.flatMap(([a, b], road) =>
    used.includes(road) || (a !== place && b !== place) ? [] : [[a === place ? b : a, road]]);

  function distance(from, to, used = []) {
    const steps = new Map([[from, 0]]);
    for (const [place, count] of steps) {
      for (const [next] of exits(place, used)) if (!steps.has(next)) steps.set(next, count + 1);
    }
    return steps.get(to) ?? Infinity;
  }

  // A sword or boots are offered only if some walk can follow.
  function openings(state) {
    const { turn, hand } = state;
    const away = (tower) => distance(state.pawn, shows(state, tower));
    const towers = TOWERS.filter((tower) => away(tower) <= rangeOf(state)).map((tower) =>
      Steps.make(state, `tower ${tower}`, tr("Choose the {tower}, for the {place}",
        { tower: sayTower(tower), place: noun(shows(state, tower)) }), (s) => {
        Object.assign(s.turn, { tower, to: shows(s, tower) });
      }, { icons: [shows(state, tower)] }));
    const swords = (hand.swords && !turn.sword && !edition.no_sword ? TOWERS : []).map((tower) =>
      Steps.make(state, `sword ${tower}`, tr("Pay a sword to turn the {tower}", { tower: sayTower(tower) }), (s) => {
        s.hand.swords -= 1;
        s.turn.sword = tower;
        spin(s, tower);
      }, { icons: ["swords"] }));
    const boots = distinct(state.items).filter((item) => edition.items[item].steps).map((item) =>
      Steps.make(state, `boots ${item}`, trn("Use the {item}: {n} more step", "Use the {item}: {n} more steps",
        edition.items[item].steps, { item: noun(item) }), (s) => {
        removeOne(s.items, item);
        s.turn.boots = [...s.turn.boots, item].sort();
      }, { icons: [`item-${item}`] }));
    const isStuck = !underWay(turn) && TOWERS.every((tower) => away(tower) > edition.free_steps);
    const stuck = (isStuck ? TOWERS : []).map((tower) =>
      Steps.make(state, `stuck ${tower}`, tr("Do not walk, and only turn the {tower}", { tower: sayTower(tower) }), (s) => {
        Object.assign(s.turn, { stuck: tower, arrived: true });
        spin(s, tower);
      }, { icons: ["redo"], brief: nameOf(tower).toUpperCase() }));
    const leadsOn = (step) => towers.length || openings(step.after()).length;
    return [...towers, ...boots.filter(leadsOn), ...swords.filter((step) => openings(step.after()).length), ...stuck];
  }

  // Only roads from which the tower's place can still be reached and paid for.
  function strides(state) {
    const { turn } = state;
    const range = rangeOf(state);
    const toll = freeLeft(state) ? 0 : 1;
    return exits(state.pawn, turn.roads)
      .filter(([place, road]) => distance(place, turn.to, [...turn.roads, road]) < range)
      .flatMap(([place, road]) => {
        const lying = turn.path.includes(place) ? [] : state.mines[place] ?? [];
        const gems = Places.coloured(lying);
        return (gems.length ? gems : [null]).map((gem) => {
          const found = [gem, "black"].filter((one) => lying.includes(one));
          const names = { place: sayPlace(edition, place) };
          const to = place in state.mines || edition.crossroads?.includes(place) ? tr("Step to {place}", names) : tr("Step to the {place}", names);
          const step = toll ? tr("{step} for 1 gold", { step: to }) : to;
          const label = found.length ? tr("{step}, and take {gems}", { step, gems: listing(found.map(nameOf)) }) : step;
          return Steps.make(state, `go ${place}${gems.length > 1 ? ` ${gem}` : ""}`, label, (s) => {
            s.pawn = place;
            s.turn.passing = false;
            s.hand.gold -= toll;
            s.turn.path.push(place);
            s.turn.roads.push(road);
            if (gem) s.turn.gems[place] = gem;
            for (const one of found) {
              removeOne(s.mines[place], one);
              s.hand[one] += 1;
            }
          }, { spot: gems.length > 1 ? `gem ${place} ${gem}` : `place ${place}`, icons: found, plain: !found.length && !toll });
        });
      });
  }

  // Whatever is done at the tower's place ends the walk, and so turns the tower.
  function there(state, key, label, change, more) {
    return Steps.make(state, key, label, (s) => {
      if (!s.turn.arrived) spin(s, s.turn.tower);
      s.turn.arrived = true;
      change(s);
    }, more);
  }

  function flights(state) {
    const { turn } = state;
    const open = turn.to === "observatory" && !turn.arrived && state.hand.gold;
    return (open ? Places.FLIGHTS : []).map((place) =>
      there(state, `fly ${place}`, tr("Fly to the {place} for 1 gold", { place: noun(place) }), (s) => {
        s.hand.gold -= 1;
        s.turn.flight = place;
        if (place !== "tournament") s.pawn = place;
      }, { spot: `place ${place}`, icons: [place] }));
  }

  function actions(state) {
    const { turn, hand } = state;
    const again = turn.deeds.length;
    if (turn.stuck || turn.items.length || again > 1 || hand.purple < again) return [];
    const paid = { ...state, hand: { ...hand, purple: hand.purple - again } };
    return Places.deeds(edition, paid, turn.flight ?? turn.to, Boolean(rival)).map(({ write, label, icons, change, brief = label }) => {
      const clause = (w) => (again ? w.trc("touria move", "again {action}", { action: write(w) }) : write(w));
      return there(state, clause(STORED), again ? tr("Again, for a purple: {action}", { action: label }) : label, (s) => {
        s.hand.purple -= again;
        change(s);
        s.turn.deeds.push({ stored: clause(STORED), said: clause(SAID) });
      }, { icons: again ? ["purple", "+", ...icons] : icons, brief: icons.includes("→") ? "" : brief });
    });
  }

  function itemUses(state) {
    return distinct(state.items).flatMap((name) => {
      const { trades, pay, gain, words } = edition.items[name];
      if (!trades || !Places.has(state.hand, pay)) return [];
      return [there(state, `use ${name}`, tr("Use the {item}: {effect}", { item: noun(name), effect: words }), (s) => {
        removeOne(s.items, name);
        Places.trade(s.hand, pay, gain);
        s.turn.items.push(name);
      }, { icons: [`item-${name}`, ...Places.exchange(pay, gain)], brief: capital(noun(name)) })];
    });
  }

  function endTurn(state) {
    for (const mine of edition.mines) {
      const gems = state.mines[mine];
      if (gems.length >= edition.refill_below) continue;
      while (gems.length < 2 && state.future.draws.length) {
        const gem = state.future.draws.shift();
        if (gem !== "black" || !gems.includes(gem)) gems.push(gem);
      }
      gems.sort((a, b) => Places.COLOURS.indexOf(a) - Places.COLOURS.indexOf(b));
    }
    Steps.note(state, (writer) => begun(state, writer));
    state.trail = state.turn;
    state.turn = fresh(state.pawn);
  }

  // The notation so far. The sword and the boots may come in either order, so they wait for the tower.
  function begun({ turn }, w = STORED) {
    if (!turn.tower && !turn.stuck) return "";
    const passed = turn.path.at(-1) === turn.to ? turn.path.slice(0, -1) : turn.path;
    const stops = passed.map((place, at) =>
      (turn.gems[place] && passed.indexOf(place) === at ? `${w.name(place)} (${w.name(turn.gems[place])})` : w.name(place)));
    const names = { tower: w.name(turn.tower ?? turn.stuck), place: w.name(turn.to), stops: stops.join(", ") };
    const walk = stops.length ? w.trc("touria move", "{tower} to {place} via {stops}", names)
      : w.trc("touria move", "{tower} to {place}", names);
    const use = (items) => items.length && w.trc("touria move", "use {items}", { items: items.map(w.name).join(", ") });
    return [
      turn.sword && w.trc("touria move", "turn {tower}", { tower: w.name(turn.sword) }),
      use(turn.boots),
      turn.stuck ? w.trc("touria move", "stuck, turn {tower}", names) : walk,
      turn.flight && w.trc("touria move", "fly to {place}", { place: w.name(turn.flight) }),
      ...turn.deeds.map(({ stored, said }) => (w === STORED ? stored : said)),
      use(turn.items),
    ].filter(Boolean).join("; ");
  }

  function steps(state) {
    const { turn } = state;
    if (over(state)) return [];
    if (!turn.tower && !turn.stuck) return openings(state);
    const onward = turn.arrived ? [] : strides(state);
    if (turn.passing || (!turn.arrived && state.pawn !== turn.to)) return onward;
    const end = there(state, "end", tr("End the turn"), endTurn, { formality: turn.arrived, plain: true });
    // A walk may pass its place and come back. That is asked for first, so that no stray tap does it.
    const pass = Steps.make(state, "walk on", tr("Walk on"), (s) => { s.turn.passing = true; }, { plain: true, tone: "quiet" });
    if (turn.gambles) return [end];
    return [...actions(state), ...flights(state), ...itemUses(state), end, ...(onward.length ? [pass] : [])];
  }

  function prompt(state) {
    const { turn } = state;
    if (steps(state).some(({ key }) => key.startsWith("stuck "))) return tr("No place is within the free steps, so you may just turn a tower:");
    if (!turn.tower && !turn.stuck && rival) return tr("Choose a tower.");
    if (!turn.tower && !turn.stuck) return tr("Turn {number}: choose a tower.", { number: state.line.length + 1 });
    if (turn.stuck) return tr("Finish your turn.");
    const place = noun(turn.flight ?? turn.to);
    if (turn.arrived) return tr("At the {place}: finish your turn.", { place });
    if (state.pawn === turn.to && !turn.passing) {
      return flights(state).length ? tr("At the {place}: tap a place to fly there for 1 gold.", { place })
        : tr("At the {place}: what now?", { place });
    }
    const free = freeLeft(state);
    return free ? trn("Walk to the {place}: {n} free step left.", "Walk to the {place}: {n} free steps left.", free, { place })
      : tr("Walk to the {place}: each step costs 1 gold.", { place });
  }

  return {
    start: { ...start, line: [], said: [], turn: fresh(start.pawn), trail: null },
    steps, begun, prompt, over,
    countsTurns: true,
    hasGoal: over,
    value: (state) => state.line.length,
  };
}

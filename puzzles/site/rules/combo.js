// @ts-nocheck
import { sayDie } from "../../web/view/dice.js";
import { capital, noun, tr, trc, trn } from "../../web/view/language.js";
import { total } from "../../web/view/lists.js";
import { sidesOf } from "../../web/view/province.js";
import { shipOf } from "../../web/view/sheet.js";
import { Drawing } from "./drawing.js";
import { marking } from "./marking.js";
import { Steps, STORED } from "./steps.js";

// The part of the sheet that a die of each colour marks, and that has each kind of spot.
const PARTS = { purple: "goods", green: "province", blue: "river", orange: "palace", building: "levels", person: "palace", river: "river" };
const MOST_SALES = 5;
const writeFace = (face, w) => face.split("+").map(w.name).join("+");
const writeDie = ([colour, face], w) => `${w.name(colour)} ${writeFace(face, w)}`;

// The combo: a die a turn, and the choices that follow. `state.now` cannot wait; `state.bonuses` can.
export function comboRules({ edition, start, pair_halves: pairHalves, rival }) {
  const pencil = marking(edition);
  const GOODS = Object.keys(edition.prices);
  const NO_SALE = {
    label: tr("Sell nothing"),
    tone: "quiet",
    write(w) {
      const what = w.tr("nothing");
      return w.trc("move", "sell {what}", { what });
    },
  };
  const isPiece = ([kind]) => Drawing.PIECES.includes(kind);
  const byTask = (a, b) => (a[0] > b[0]) - (a[0] < b[0]) || a[1] - b[1];
  const width = (state) =>
    total(["fame", "money"].flatMap((name) => edition[name].widths.slice(0, state[name])));

  function sales(state, most, kinds) {
    if (!kinds.length) return [[]];
    const [good, ...rest] = kinds;
    const stock = Math.min(most, state.goods[good] - state.sold[good]);
    return Array.from({ length: stock + 1 }, (_, count) =>
      sales(state, most - count, rest).map((others) => [...Array(count).fill(good), ...others])).flat();
  }

  const takings = ({ sold }, lot) =>
    total(lot.map((good, at) => edition.prices[good][sold[good] + at - lot.indexOf(good)]));

  function landings(state, verb) {
    const spaces = edition.river.map((_, at) => at + 1).filter((space) => !state.river.includes(space));
    const ship = shipOf(state);
    return (verb === "sail" ? spaces.filter((n) => n > ship) : spaces.filter((n) => n < ship).reverse()).slice(0, 2);
  }

  // The ways to do a task that draws no road: {write(writer), label, icons, brief, change(state)}.
  function ways(state, [kind, most, goods]) {
    const found = [];
    const add = (write, label, [brief, ...icons], change, spot = "") =>
      found.push({ write, label, brief, icons, change, spot: spot || undefined, part: PARTS[spot.split(" ")[0]] ?? "goods", tray: true });
    if (kind === "sell" || kind === "merchant") {
      const lots = sales(state, kind === "sell" ? most : 2, goods === "any" ? GOODS : [goods]);
      for (const lot of lots.slice(1).sort((a, b) => b.length - a.length)) {
        add((w) => w.trc("move", "sell {what}", { what: lot.map(w.name).join(", ") }),
          tr("Sell {goods}", { goods: lot.map(noun).join(", ") }), ["", ...lot, "→", ["money", takings(state, lot)]], (s) => pencil.sell(s, lot));
        found.at(-1).lot = lot;
      }
    }
    if (kind === "upgrade") {
      for (const name of Object.keys(state.levels).filter((one) => state.levels[one] < 3)) {
        add((w) => w.trc("move", "upgrade {what}", { what: w.name(name) }),
          tr("Upgrade the {building}", { building: noun(name) }), [capital(noun(name)), `building-${name}`],
          (s) => pencil.upgrade(s, name), `building ${name}`);
      }
    }
    if (kind === "palace" || kind === "mogul") {
      for (const name of Object.keys(state.palace).filter((one) => state.palace[one] < 3 && one !== kind)) {
        add((w) => w.trc("move", "visit {what}", { what: w.name(name) }),
          tr("Visit the {person}", { person: noun(name) }), [capital(noun(name)), name], (s) => pencil.visit(s, name), `person ${name}`);
      }
    }
    if (kind === "maharani" || kind === "portuguese") {
      const verb = kind === "maharani" ? "sail" : "back";
      landings(state, verb).forEach((space, at) => add(
        (w) => (verb === "sail" ? w.trc("move", "sail {what}", { what: at + 1 }) : w.trc("move", "back {what}", { what: at + 1 })),
        verb === "sail" ? tr("Sail to {space}", { space }) : tr("Back to {space}", { space }),
        [undefined, "ship"], (s) => pencil.sail(s, space), `river ${space}`));
    }
    if (["goods", "merchant", "portuguese"].includes(kind)) {
      for (const good of GOODS.filter((one) => state.goods[one] < edition.prices[one].length)) {
        add((w) => w.trc("move", "take {what}", { what: w.name(good) }),
          tr("Take {good}", { good: noun(good) }), [capital(noun(good)), "+", good], (s) => pencil.take(s, good), `good ${good}`);
      }
    }
    return found;
  }

  const canDo = (state, task) =>
    (isPiece(task) ? Drawing.steps(edition.province, state, task[0]) : ways(state, task)).length;

  // At the table, two single halves may start a cell together.
  function pairs(state) {
    const halves = [state.now, ...state.bonuses].filter((task) => task?.[0] === "half");
    if (!pairHalves || state.arm || halves.length < 2 || (state.now && state.now !== halves[0])) return [];
    const together = Drawing.steps(edition.province, state, "halves", (s, drawn) => {
      for (let left = s.now ? 1 : 2; left; left--) s.bonuses.splice(s.bonuses.findIndex(([kind]) => kind === "half"), 1);
      Object.assign(s, { now: null, earned: [] });
      pencil.draw(s, drawn);
      settle(s);
    });
    return together.filter(({ arms }) => sidesOf(arms).length === 2);
  }

  // Do what leaves no choice, and drop what cannot be done.
  function settle(state) {
    while (state.now) {
      const { now } = state;
      const count = canDo(state, now);
      if (count > 1 || (count && (isPiece(now) || now[0] === "sell"))) break;
      state.now = null;
      if (count) ways(state, now)[0].change(state);
    }
    if (!state.now && !state.bonuses.some((task) => canDo(state, task))) state.bonuses = [];
    state.bonuses.sort(byTask);
  }

  function whole(state, { write, label, change, ...more }, use = () => {}) {
    return Steps.make(state, write(STORED), label, (s) => {
      Object.assign(s, { earned: [], lot: [] });
      use(s);
      change(s);
      settle(s);
      Steps.note(s, write);
    }, more);
  }

  function stepsOf(state, task, use) {
    if (!isPiece(task)) return ways(state, task).map((way) => whole(state, way, use));
    if (state.arm && task[0] !== "halves") return [];
    return Drawing.steps(edition.province, state, task[0], (s, drawn) => {
      s.earned = [];
      use(s);
      pencil.draw(s, drawn);
      settle(s);
    });
  }

  function picks(state) {
    return (state.turns[0] ?? []).map((die) => whole(state, {
      write: (w) => w.trc("move", "pick {die}", { die: writeDie(die, w) }),
      label: tr("Take {die}", { die: sayDie(die) }),
      icons: [{ die }], spot: `die ${die.join(" ")}`, part: PARTS[die[0]],
      change: (s) => {
        s.turns.shift();
        pencil.act(s, die);
      },
    }));
  }

  // Where the sales are too many for a button each, one is put together a good at a time, in `state.lot`.
  function steps(state) {
    const all = wholeSteps(state);
    const lots = all.filter(({ lot }) => lot);
    if (lots.length <= MOST_SALES) return all;
    const saleOf = (lot) => lots.find((sale) => `${sale.lot.toSorted()}` === `${lot.toSorted()}`);
    const more = GOODS.filter((good) => saleOf([...state.lot, good])).map((good) => {
      const price = takings(state, [...state.lot, good]) - takings(state, state.lot);
      const label = tr("Add {good} to the sale", { good: noun(good) });
      return Steps.make(state, `add ${good}`, label, (s) => { s.lot = [...s.lot, good].sort(); },
        { icons: [good, "→", ["money", price]], brief: "", part: "goods", plain: true });
    });
    if (!state.lot.length) return [...more, ...all.filter(({ lot }) => !lot)];
    return [...more, { ...saleOf(state.lot), brief: trc("button", "Sell"), formality: true }];
  }

  function wholeSteps(state) {
    const { now, bonuses, arm } = state;
    if (now) {
      const use = (s) => { s.now = null; };
      const skip = (way) => [whole(state, { ...way, change: use })];
      const skips = isPiece(now) && !arm ? skip(Drawing.passing(now[0])) : now[0] === "sell" ? skip(NO_SALE) : [];
      return [...stepsOf(state, now, use), ...pairs(state), ...skips];
    }
    if (!bonuses.length) return picks(state);
    const all = bonuses.flatMap((task, at) =>
      arm && !isPiece(task) ? [] : stepsOf(state, task, (s) => s.bonuses.splice(at, 1))).concat(pairs(state));
    // Of two bonuses that serve, the first is used: they are sorted, so it is the smaller sale.
    const kept = all.filter((step, at) => all.findIndex(({ key }) => key === step.key) === at);
    const done = { write: (w) => w.trc("move", "done"), label: tr("Let the bonuses go"), tone: "quiet",
      change: (s) => { s.bonuses = []; } };
    return arm ? kept : [...kept, whole(state, done)];
  }

  function asks([kind, most, goods]) {
    if (kind !== "sell") return edition.asks[kind];
    return goods === "any" ? trn("sell {n} good of any kind", "sell up to {n} goods of any kind", most)
      : trn("sell {n} {good}", "sell up to {n} {good}", most, { good: noun(goods) });
  }

  function prompt(state) {
    if (state.arm) return Drawing.SECOND_HALF;
    if (state.lot.length) return tr("For sale so far: {goods}. Add a good, or sell.", { goods: state.lot.map(noun).join(", ") });
    const waiting = state.bonuses.map(asks).join("; ");
    if (state.now && waiting) return tr("Now {task}. Then: {waiting}.", { task: asks(state.now), waiting });
    if (state.now) return tr("Now {task}.", { task: asks(state.now) });
    if (waiting) return tr("Use a bonus: {waiting}.", { waiting });
    if (rival) return tr("Pick a die.");
    const count = start.turns.length;
    return tr("Turn {number} of {count}: pick a die.", { number: count - state.turns.length + 1, count });
  }

  return {
    start: { ...start, line: [], said: [], arm: null, lot: [], earned: [] },
    steps, prompt, width,
    begun: () => "",
    over: (state) => !state.now && !state.bonuses.length && !state.turns.length,
    value: (state) => width(state) - width(start),
  };
}

// From the tables of Kibitz's files to what the pictures take. A table may have faults.
const TOWERS = ["nw", "ne", "se", "sw"];
const GOODS = ["tea", "silk", "spice"];
const PERSONS = ["mogul", "maharani", "merchant", "raja", "builder", "portuguese"];
const PIECES = ["straight", "curve", "halves", "half"];
const each = (names, value) => Object.fromEntries(names.map((name, at) => [name, value(name, at)]));
const range = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);

const Scenes = (() => {
  const touriaEdition = (table) => ({
    ...table,
    spots: table.layout ?? {},
    stacks: Object.keys(table.orders).map(Number),
    items: each(Object.keys(table.items), (name) => ({ words: entryOf(table.item_words ?? {}, name) })),
  });

  const board = (edition, { pawn, die, mines = {}, offer = [], orders = {}, towers = {} }) => ({
    pawn, die, mines, offer,
    orders: edition.stacks.map((gold) => orders[gold] ?? []),
    towers: each(TOWERS, (name) => (edition.towers[name].includes(towers[name]) ? edition.towers[name].indexOf(towers[name]) : NaN)),
  });

  const hand = ({ hearts = 0, gold = 0, swords = 0, elixirs = 0, gems = [] }) =>
    ({ hearts, gold, swords, elixirs, ...each(GEMS, (colour) => gems.filter((gem) => gem === colour).length) });

  const arms = (letters = "") => total(SIDES.filter((_, at) => letters.includes("NESW"[at])));
  const letters = (bits) => sidesOf(bits).map((side) => "NESW"[SIDES.indexOf(side)]).join("");
  const cellName = (column, row) => `${String.fromCharCode(97 + column)}${row + 1}`;
  const die = (text) => [text.split(" ")[0], text.split(" ").slice(1).join(" ")];

  const prize = ({ cell, side, symbol, one_of: options, per, ...amounts }) =>
    [...Object.entries(amounts), ...(options ? [["one_of", options.map(prize)]] : []), ...(per ? [["per", per]] : [])];

  function province({ province: rows, legend = {}, edges = [], targets = [] }) {
    const marks = rows.map((row) => row.split(" "));
    const cells = marks.flatMap((row, y) => row.map((mark, x) => ({
      name: cellName(x, y), land: !"#R".includes(mark), residence: mark === "R",
      target: targets.includes(cellName(x, y)), ...entryOf(legend, mark),
    })));
    const placed = edges.map((edge) => ({ cell: cells.findIndex(({ name }) => name === edge.cell), side: arms(edge.side), prize: prize(edge) }));
    return { width: marks[0].length, cells, edges: placed.filter(({ cell }) => cell >= 0) };
  }

  const track = ({ spaces, width, bonuses = {} }) => ({
    widths: Array.isArray(width) ? width : Array(spaces).fill(width),
    prizes: Object.entries(bonuses).map(([space, bonus]) => [Number(space), prize(bonus)]),
  });

  const rajasEdition = (table) => ({
    ...table,
    province: province(table),
    buildings: distinct(Object.values(table.legend).map(({ building }) => building).filter(Boolean)),
    prices: table.goods,
    upgrade_prizes: table.upgrades.map(prize),
    tents: table.tents.map((tent, at) => ({
      ends: each(GOODS, (good) => (tent[good] ? total(table.tents.slice(0, at + 1).map((one) => one[good] ?? 0)) : 0)),
      prize: prize(tent.bonus ?? {}),
    })),
    river: table.river.map((space) => ({ symbol: space.symbol, prize: prize(space) })),
    palace: table.palace.map(({ persons, bonuses }) => ({ persons, prizes: bonuses.map(prize) })),
    fame: track(table.fame),
    money: track(table.money),
  });

  const roads = ({ cells }, drawn = {}, residence = "") => cells.map((cell) => arms(drawn[cell.name] ?? (cell.residence ? residence : "")));

  const sheet = (edition, table) => ({
    fame: 0, money: 0, karma: edition.start_karma, karma_spent: 0, river: [], ...table,
    goods: each(GOODS, (good) => table.goods?.[good] ?? 0),
    sold: each(GOODS, (good) => table.sold?.[good] ?? 0),
    levels: each(edition.buildings, (kind) => entryOf(table.levels ?? {}, kind) ?? 1),
    palace: each(PERSONS, (person) => table.palace?.[person] ?? 0),
    roads: roads(edition.province, table.roads, edition.residence),
  });

  return { touriaEdition, board, hand, arms, letters, cellName, die, province, rajasEdition, roads, sheet };
})();

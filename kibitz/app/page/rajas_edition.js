// The parts of a sheet of The Dice Charmers.
const HOUSE_BUILDINGS = ["temple", "fort", "mill", "palace"];
const MARKS = [..."ABCDEFGHIJKLMNOPQSTUVWXYZabcdefghijklmnopqrstuvwxyz"]; // R is the residence

function provincePart(root, local, look) {
  const table = root.value;
  const grid = table.province.map((row) => row.split(" "));
  const { brush = "open", market = "any", sells = 2, kind = "", rim } = local;
  const outerSides = (x, y, rows) => [y === 0 && "N", x === rows[0].length - 1 && "E", y === rows.length - 1 && "S", x === 0 && "W"].filter(Boolean);
  const cells = (rows) => rows.flatMap((row, y) => row.map((_, x) => ({ x, y, name: Scenes.cellName(x, y), sides: outerSides(x, y, rows) })));

  // The legend and the bonuses at the edge follow the cells.
  const withGrid = (rows, legend = table.legend) => ({
    ...table, province: rows.map((row) => row.join(" ")),
    legend: Object.fromEntries(Object.entries(legend).filter(([mark]) => rows.flat().includes(mark))),
    edges: (table.edges ?? []).filter(({ cell, side }) => cells(rows).some(({ name, sides }) => name === cell && sides.includes(side))),
  });

  function paint({ x, y, name }) {
    if (brush === "edge") return look({ rim: name });
    const site = brush === "market" ? { market, sells } : { building: brush === "other" ? kind : brush.replace("building ", "") };
    const plain = entryOf({ open: ".", closed: "#", residence: "R" }, brush);
    const mark = plain ?? MARKS.find((one) => JSON.stringify(table.legend[one]) === JSON.stringify(site)) ?? MARKS.find((one) => !table.legend[one]);
    const rows = grid.map((row, b) => row.map((old, a) => (a === x && b === y ? mark : mark === "R" && old === "R" ? "." : old)));
    return root.set(withGrid(rows, plain ? table.legend : { ...table.legend, [mark]: site }));
  }

  const resized = (width, height) => withGrid(range(height).map((y) => range(width).map((x) => grid[y]?.[x] ?? ".")));
  const setting = (key, value) => new Field(() => value, (wanted) => look({ [key]: wanted }), key);
  const edge = (side) => root.at("edges").as((edges = []) => edges.find((one) => one.cell === rim && one.side === side) ?? {}, (prize, edges = []) => [
    ...edges.filter((one) => one.cell !== rim || one.side !== side),
    ...(Object.keys(prize).some((key) => key !== "cell" && key !== "side") ? [{ cell: rim, side, ...prize }] : []),
  ], `${rim} ${side}`);
  const kinds = distinct([...HOUSE_BUILDINGS, ...Scenes.rajasEdition(table).buildings]);

  return {
    title: PANES.province[0], pane: "province", paths: ["province", "legend", "edges", "residence"], chosen: brush === "edge" && `cell ${rim}`,
    taps: () => cells(grid).filter(({ sides }) => brush !== "edge" || sides.length)
      .map((cell) => ({ key: `cell ${cell.name}`, label: tr("Cell {name}", { name: cell.name }), act: () => paint(cell) })),
    form: () => [
      chooser(setting("brush", brush), tr("Choose what to paint, then tap cells"), [
        ["open", capital(trc("cell", "open"))], ["closed", capital(trc("cell", "closed"))], ["residence", icon("residence", null), capital(trc("cell", "residence"))],
        ...kinds.map((one) => [`building ${one}`, [icon(`building-${one}`, null), !HOUSE_BUILDINGS.includes(one) && one], capital(noun(one))]),
        ["market", icon("sell", null), tr("Market")], ["other", tr("Other building")], ["edge", tr("Bonus at the edge")]]),
      brush === "market" && html("div.steppers", selector(setting("market", market), tr("It buys"), [...GOODS.map((good) => [good, noun(good)]),
        ["any", trc("rajas file", "any")], ["alike", trc("rajas file", "alike")], ["different", trc("rajas file", "different")]]),
      stepper(setting("sells", sells), tr("At most"), { least: 1, most: 3 })),
      brush === "other" && textBox(setting("kind", kind), tr("Name")),
      brush === "residence" && ticks(root.at("residence").as((letters) => sidesOf(Scenes.arms(letters)), (sides) => Scenes.letters(total(sides))), tr("The road runs to the"), SIDE_OPTIONS),
      brush === "edge" && cells(grid).find(({ name }) => name === rim)?.sides.map((side) => prizeForm(edge(side), `${rim}, ${SIDE_NAMES[Scenes.arms(side)]}`)),
      html("div.steppers", stepper(root.as(() => grid[0].length, (width) => resized(width, grid.length), "width"), tr("Columns"), { least: 1, most: 8 }),
        stepper(root.as(() => grid.length, (height) => resized(grid[0].length, height), "height"), tr("Rows"), { least: 1, most: 8 })),
    ],
  };
}

function riverPart(root, { space = 0 }, look) {
  const { river, dice } = root.value;
  const at = Math.min(space, river.length - 1);
  const symbols = distinct(dice.blue);
  const length = root.at("river").as(() => river.length, (count) => range(count).map((n) => river[n] ?? { symbol: symbols[n % symbols.length], money: 1 }), "length");
  return {
    title: PANES.river[0], pane: "river", paths: ["river"], chosen: `river ${at + 1}`,
    taps: () => river.map((_, n) => ({ key: `river ${n + 1}`, label: tr("River space {n}", { n: n + 1 }), act: () => look({ space: n }) })),
    form: () => [
      at >= 0 && [chooser(root.at("river", at, "symbol"), tr("River space {n}", { n: at + 1 }), symbols.map((symbol) => [symbol, symbolView(symbol), noun(symbol)])),
        prizeForm(root.at("river", at), tr("It gives"))],
      stepper(length, tr("Spaces"), { least: 1, most: 60 })],
  };
}

function trackForm(field, name) {
  const spaces = Object.keys(field.value.bonuses ?? {});
  return html("div.entry", html("b", capital(nameOf(name))), stepper(field.at("spaces"), tr("Spaces"), { least: 1, most: 250, sign: name }),
    numbersBox(field.at("width").as((width) => width, (widths) => (widths.length === 1 ? widths[0] : widths)), tr("Width of a space, or of each")),
    spaces.map((space) => boxed(`${field.key} ${space}`, tr("Bonus on space {n}", { n: space }), () => field.at("bonuses", space).set(undefined),
      textBox(keyField(field.at("bonuses"), space), tr("Space")), prizeForm(field.at("bonuses", space), tr("It gives")))),
    action("plus", tr("Add a bonus: {track}", { track: nameOf(name) }), () => field.at("bonuses", unusedName(spaces, String)).set({ karma: 1 })));
}

function rajasEditionParts(root, local, look) {
  const times = [tr("All visited once"), tr("All visited twice"), tr("All visited three times")];
  const faces = (colour, all) => pile(root.at("dice", colour), capital(nameOf(colour)), all.map((face) => [face, dieFace([colour, face]), sayFace(face)]), 12);
  const pairs = GOODS.flatMap((one, at) => GOODS.slice(at).map((other) => `${one}+${other}`));
  return [
    provincePart(root, local, look), riverPart(root, local, look),
    { title: PANES.goods[0], pane: "goods", paths: ["goods", "tents"], form: () => [html("p.note", tr("The price of each box, from the left.")),
      GOODS.map((good) => numbersBox(root.at("goods", good), capital(noun(good)))),
      entries(root.at("tents"), (n) => tr("Tent {n}", { n }), (tent) => [html("div.steppers", GOODS.map((good) => stepper(tent.at(good), capital(noun(good)), { sign: good, most: 6 }))),
        prizeForm(tent.at("bonus"), tr("It gives"))], { tea: 2, silk: 2, spice: 2, bonus: { fame: 1 } }, tr("Add a tent"))] },
    { title: PANES.tracks[0], pane: "tracks", paths: ["fame", "money", "way_round", "karma", "start_karma"], form: () => [
      stepper(root.at("way_round"), tr("Distance between the starts of the two tracks"), { least: 1, most: 9999 }),
      numbersBox(root.at("karma"), tr("Fame in each karma box")), stepper(root.at("start_karma"), tr("Karma at the start"), { sign: "karma" }),
      ["fame", "money"].map((name) => trackForm(root.at(name), name))] },
    { title: PANES.palace[0], pane: "palace", paths: ["palace"], form: () => entries(root.at("palace"), (n) => tr("Group {n}", { n }), (group) => [
      ticks(group.at("persons"), tr("Persons"), PERSONS.map((person) => [person, icon(person, null), capital(noun(person))])),
      times.map((label, at) => prizeForm(group.at("bonuses", at), label))], { persons: ["raja"], bonuses: times.map(() => ({ money: 1 })) }, tr("Add a group")) },
    { title: tr("Upgrades"), pane: "goods", paths: ["upgrades"], form: () => [2, 3].map((level, at) => prizeForm(root.at("upgrades", at), capital(tr("all at {level}:", { level })))) },
    { title: tr("Dice"), paths: ["dice", "name"], form: () => [faces("purple", pairs), faces("green", PIECES), faces("orange", PERSONS),
      textBox(root.at("dice", "blue").as((symbols) => symbols.map(noun).join(", "), (text, old) =>
        text.split(",").map((word) => word.trim()).filter(Boolean).map((word) => old.find((symbol) => noun(symbol) === word) ?? word)), tr("The blue dice's river symbols, with commas")),
      textBox(root.at("name"), tr("Name"))] },
  ].map((part) => ({ ...part, wide: true }));
}

const rajasEditionPicture = (table, choices, shown) =>
  picture({ edition: table, table: { game: "rajas" } }, choices, { ...shown, pane: shown.pane ?? "province" });

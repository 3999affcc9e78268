// The parts of a position of The Dice Charmers that can be edited: at the table, a combo, or roads.
const dieOptions = ({ dice }) => Object.entries(dice).flatMap(([colour, faces]) =>
  distinct(faces).map((face) => [`${colour} ${face}`, dieFace([colour, face]), `${nameOf(colour)} ${sayFace(face)}`]));
const SIDE_OPTIONS = SIDES.map((side) => [side, SIDE_NAMES[side]]);
const armsField = (field) => field.as((letters) => sidesOf(Scenes.arms(letters)), (sides) => Scenes.letters(total(sides)) || undefined);

const cellPart = ({ name }, roads, path, more) => ({
  spot: `cell ${name}`, title: tr("Cell {name}", { name }), paths: [`${path}.${name}`],
  form: () => [ticks(armsField(roads.at(name)), tr("The road runs to the"), SIDE_OPTIONS), more?.()],
});

function sheetFields(edition, sheet, path) {
  const count = (spot, title, ...steppers) => ({
    spot, title, paths: steppers.map(([keys]) => [path, ...keys].join(".")), pane: PANE_OF_SPOT[spot.split(" ")[0]] ?? "tracks",
    form: () => html("div.steppers", steppers.map(([keys, label, limits]) => stepper(sheet.at(...keys), label, limits))),
  });
  const marked = sheet.value?.river ?? [];
  const { province, buildings, river } = Scenes.rajasEdition(edition);
  return [
    ...province.cells.filter(({ land }) => land).map((cell) => ({ ...cellPart(cell, sheet.at("roads"), `${path}.roads`), pane: "province" })),
    ...["fame", "money"].map((name) => count(`track ${name}`, capital(nameOf(name)), [[name], tr("Spaces marked"), { most: edition[name].spaces, sign: name }])),
    count("track karma", trc("heading", "Karma"), [["karma"], tr("Collected"), { usual: edition.start_karma, most: edition.karma.length }], [["karma_spent"], tr("Spent")]),
    ...GOODS.map((good) => count(`good ${good}`, capital(noun(good)), [["goods", good], tr("Circled in all"), { most: edition.goods[good].length }], [["sold", good], tr("Sold")])),
    ...buildings.map((kind) => count(`building ${kind}`, capital(noun(kind)), [["levels", kind], tr("Level"), { least: 1, most: 3, usual: 1 }])),
    ...PERSONS.map((person) => count(`person ${person}`, capital(noun(person)), [["palace", person], tr("Visits"), { most: 3 }])),
    ...range(river.length, 1).map((space) => ({
      spot: `river ${space}`, title: tr("River space {n}", { n: space }),
      act: () => sheet.at("river").set(marked.includes(space) ? marked.filter((one) => one !== space) : [...marked, space].sort((a, b) => a - b)),
    })),
    { title: trc("part of a sheet", "Palace"), paths: [`${path}.palace`], exactly: true, lights: ["person mogul"] },
  ];
}

function rajasParts(edition, root, local, look, { fixedPlayers }) {
  const table = root.value;
  const dice = dieOptions(edition);
  const unfinished = (table.now || table.bonuses || table.rerolled) && action("restart", tr("Back to the start of a turn"), () => {
    const { now, bonuses, rerolled, ...rest } = table;
    root.set(rest);
  });
  if (!table.players) {
    return [...sheetFields(edition, root.at("sheet"), "sheet"), {
      spot: "dice", listed: true, title: tr("Dice"), paths: ["turns", "now", "bonuses"], form: () => [unfinished,
        entries(root.at("turns"), (number) => capital(tr("turn {number}", { number })), (turn) => pile(turn, tr("On offer"), dice, 8), [], tr("Add a turn"))],
    }];
  }
  const seat = local.seat ?? table.turn - 1;
  const others = table.players.flatMap(({ name }, at) => (at === seat ? [] : [{
    title: name, paths: [`players[${at + 1}]`], lights: [`player ${at}`], show: () => look({ seat: at }),
  }]));
  return [...sheetFields(edition, root.at("players", seat), `players[${seat + 1}]`), ...others, {
    spot: "dice", listed: true, title: tr("Dice"), paths: ["dice", "elephant", "rerolled"], form: () => [
      pile(root.at("dice"), tr("On the table"), dice, 8), chooser(root.at("elephant"), tr("On the elephant"), [[undefined, tr("nothing")], ...dice])],
  }, {
    title: trc("heading", "Players"), paths: ["turn", "now", "bonuses", ...table.players.map((_, at) => `players[${at + 1}].name`)], form: () => [
      chooser(root.at("turn"), tr("Whose turn"), table.players.map(({ name }, at) => [at + 1, name])), unfinished,
      !fixedPlayers && table.players.map((_, at) => textBox(root.at("players", at, "name"), tr("Name of player {n}", { n: at + 1 })))],
  }];
}

function roadsParts(root) {
  const table = root.value;
  const kinds = Object.entries(table.legend ?? {}).filter(([, site]) => site.building);
  const target = (name) => toggle(root.at("targets").as((cells = []) => cells.includes(name),
    (wanted, cells = []) => (wanted ? [...cells, name] : cells.filter((cell) => cell !== name)), name), tr("A road must reach this cell"));
  return [
    ...Scenes.province(table).cells.filter(({ land }) => land).map((cell) => cellPart(cell, root.at("roads"), "roads", () => target(cell.name))),
    { title: tr("Pieces"), paths: ["pieces", "order"], form: () => [
      pile(root.at("pieces"), tr("Pieces"), PIECES.map((piece) => [piece, [icon(piece, null), noun(piece)], noun(piece)])),
      chooser(root.at("order"), tr("They come"), [["fixed", tr("in this order")], ["free", tr("in any order")]])] },
    { title: trc("part of a sheet", "Goods"), paths: ["goods"], form: () => [html("p.note", tr("The prices of the goods in stock, in the order in which they sell.")),
      GOODS.map((good) => numbersBox(root.at("goods", good), capital(noun(good))))] },
    { title: tr("Scoring"), paths: ["legend", "weights"], form: () => html("div.steppers",
      kinds.map(([mark, { building }]) => stepper(root.at("legend", mark, "fame"), tr("Fame for: {building}", { building: noun(building) }), { sign: `building-${building}` })),
      stepper(root.at("weights", "fame"), tr("Points for each fame"), { sign: "fame" }), stepper(root.at("weights", "money"), tr("Points for each money"), { sign: "money" })) },
  ];
}

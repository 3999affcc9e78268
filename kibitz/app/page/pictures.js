// A whole position, from the parts that the puzzle site draws too.
const SEATS = { south: trc("touria", "south"), west: trc("touria", "west"), north: trc("touria", "north"), east: trc("touria", "east") };
const PANES = {
  province: [trc("part of a sheet", "Province"), "province"], goods: [trc("part of a sheet", "Goods"), "goods", "levels"],
  river: [trc("heading", "River"), "river"], palace: [trc("part of a sheet", "Palace"), "palace"], tracks: [trc("part of a sheet", "Tracks"), "tracks"],
};
const PANE_OF_SPOT = { cell: "province", river: "river", person: "palace", good: "goods", building: "goods" };
const paneFor = (steps) => Object.entries(PANE_OF_SPOT)
  .find(([kind]) => steps.some(({ spot }) => spot?.startsWith(`${kind} `)))?.[1] ?? "province";

// Draws a move, as the server describes it, into the marks of a picture.
function markMove(marks, { walk, taps = [] }, look, text) {
  const badge = (spot) => { if (text) marks.badges[spot] ??= { text, look }; };
  if (walk) {
    marks.walks.unshift({ ...walk, look });
    badge(walk.path.length > 1 || walk.gems ? `place ${walk.to}` : `tower ${walk.tower}`);
    const spots = [`tower ${walk.tower}`, `sword ${walk.sword}`, ...(walk.gems ?? []).map(([mine, gem]) => `gem ${mine} ${gem}`)];
    if (look === "best") for (const spot of spots) marks.lit[spot] = "advised";
  }
  for (const tap of taps) {
    if (tap.arms && (!marks.badges[tap.spot] || marks.badges[tap.spot].look === look)) marks.ghosts.push({ ...tap, look });
    // A die that is only rerolled gets no figure, as that would read as picking it.
    if (!tap.key.startsWith("reroll ")) badge(tap.spot ?? tap.key);
  }
  return marks;
}
const noMarks = () => ({ badges: {}, lit: {}, walks: [], ghosts: [] });

// `shown` has the `players`, the `mover`, and for a sheet the `seat`, the `pane` and `look(changes)`.
function picture({ edition, table, before = table }, choices, shown) {
  const draw = table.game.startsWith("touria") ? touriaPicture : table.game === "rajas-roads" ? roadsPicture : rajasPicture;
  return html(`div.picture.${table.game}`, draw(edition, table, before, choices, shown));
}

const playerName = (shown, seat, usual) => html("span.who", shown.players?.[seat]?.level && icon("robot", tr("engine")),
  shown.shares?.[seat] > 0 && icon("crown", tr("winner")), html("b", shown.players?.[seat]?.name ?? usual));

function touriaPicture(components, table, _, choices, shown) {
  const edition = Scenes.touriaEdition(components);
  const players = table.players ?? (table.hand ? [table.hand] : []);
  const mover = shown.mover ?? players.findIndex(({ seat }) => seat === table.turn);
  const player = (held, seat) => {
    const hand = Scenes.hand(held);
    const goal = !held.in_castle && table.goal;
    return choices.spot(`player ${seat}`, `.player${seat === mover ? ".moving" : ""}`,
      playerName(shown, seat, held.name ?? capital(SEATS[held.seat] ?? tr("You"))), held.in_castle && icon("castle", tr("in the castle")),
      heldView(hand, "hearts", goal), heldView(hand, "gold", goal), html("span.break"),
      heldView(hand, "swords"), players.length > 1 && heldView(hand, "elixirs"), pouchView(edition, hand, held.items ?? []));
  };
  const opened = table.doors ?? [];
  const doors = players.some((one) => one.in_castle) && html("p.doors", opened.map((door) =>
    html("span.chip", icon("door-open", null), entryOf(edition.door_words, door))), counted("door", edition.doors.length - opened.length));
  return [html("div.players", players.map(player)), boardView(edition, Scenes.board(edition, table), choices), doors];
}

function roadsPicture(_, table, before, choices) {
  const province = Scenes.province(table);
  const [start, now] = [before, table].map(({ roads }) => ({ roads: Scenes.roads(province, roads) }));
  return [piecesView(before.pieces, before.pieces.length - table.pieces.length),
    html("div.panes", html("section.pane.province-pane.shown", provinceView(province, start, now, choices, (site) => site.fame))),
    Object.values(table.goods ?? {}).flat().length > 0 && html("div.stock", stockView(table.goods))];
}

function rajasPicture(components, table, before, choices, shown) {
  const edition = Scenes.rajasEdition(components);
  const sheetsOf = ({ players, sheet }) => (players ?? [sheet ?? {}]).map((one) => Scenes.sheet(edition, one));
  const sheets = sheetsOf(table);
  const turn = Math.min((table.turn ?? 1) - 1, sheets.length - 1);
  const seat = Math.min(shown.seat ?? turn, sheets.length - 1);
  const start = (sheetsOf(before).length === sheets.length ? sheetsOf(before) : sheets)[seat];
  const own = seat === turn || shown.editing ? choices : new Choices();
  const sheet = { ...sheets[seat], roads: [...sheets[seat].roads] };
  for (const { spot, arms } of own === choices ? shown.tapped ?? [] : []) {
    if (arms) sheet.roads[edition.province.cells.findIndex(({ name }) => spot === `cell ${name}`)] |= arms;
  }

  function player(one, at) {
    const [fame, money] = ["fame", "money"].map((name) => total(edition[name].widths.slice(0, one[name])));
    const gap = edition.way_round - fame - money;
    const width = (part) => `width:${Math.min(100, (100 * part) / edition.way_round)}%`;
    return choices.marked(html(`button.player${at === turn ? ".moving" : ""}`,
      { type: "button", "data-key": `seat ${at}`, "aria-pressed": String(at === seat), click: () => shown.look({ seat: at }) },
      playerName(shown, at, one.name), html("small", gap < 0 ? tr("{n} over", { n: -gap }) : tr("{n} to go", { n: gap })),
      html("span.meter", html("i", { style: width(fame) }), html("i", { style: width(money) }))), `player ${at}`);
  }

  const parts = sheetParts(edition, start, sheet, own);
  const pane = shown.pane ?? paneFor(own.steps);
  return [
    table.players && html("div.players", sheets.map(player)),
    table.turns && (shown.editing ? choices.spot("dice", ".dice", turnsView(table.turns.map((dice) => dice.map(Scenes.die)), new Choices()))
      : turnsView(table.turns.map((dice) => dice.map(Scenes.die)), choices)),
    table.players && diceView(table, choices, shown.editing),
    html("div.pane-tabs", Object.entries(PANES).map(([name, [label]]) =>
      button(label, () => shown.look({ pane: name }), { "aria-pressed": String(name === pane), "data-key": `pane ${name}` }))),
    html("div.panes", { "data-scroll": "panes" }, Object.entries(PANES).map(([name, [, ...within]]) =>
      html(`section.pane.${name}-pane${name === pane ? ".shown" : ""}`, { "data-scroll": name },
        within.map((part) => [name !== "province" && html("h3", parts[part][0]), parts[part][1]])))),
    html("p.glance", counted("fame", sheet.fame), counted("money", sheet.money), counted("karma", sheet.karma - sheet.karma_spent),
      GOODS.map((good) => counted(good, sheet.goods[good] - sheet.sold[good])),
      html("span.counted", icon("ship", tr("your ship")), html("b", Marked.ship(sheet)))),
  ];
}

function diceView({ dice = [], elephant, rerolled = [] }, choices, editing) {
  const inner = editing ? new Choices() : choices;
  const none = new Choices();
  const aside = [...rerolled.map(Scenes.die).filter(([, face]) => face).map((die) => dieView(die, inner)),
    elephant && dieView(Scenes.die(elephant), none)].filter(Boolean);
  const all = [dice.map((die) => dieView(Scenes.die(die), inner)),
    aside.length > 0 && html("span.aside", icon("elephant", tr("the elephant")), aside),
    !dice.length && !aside.length && html("small", icon("dice", null), " ", tr("The dice are yet to be rolled."))];
  return editing ? choices.spot("dice", ".dice", all) : html("div.dice", all);
}

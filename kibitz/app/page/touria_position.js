// The parts of a Touria position that can be edited: at the table, alone, or in a race.
const gemOptions = (colours = GEMS) => colours.map((colour) => [colour, icon(colour, null), nameOf(colour)]);
const placeOptions = (places) => places.map((place) => [place, [icon(place, null), noun(place)]]);
const towerTitle = (name) => tr("{tower} tower", { tower: nameOf(name).toUpperCase() });
const orNothing = (field) => field.as((list) => list, (list) => (list.length ? list : undefined));
const dealFuture = (root) => ask("position/deal", { table: root.value }).then(({ future }) => root.at("future").set(future));

function touriaParts(edition, root, look, { fixedPlayers, started, game: inGame }) {
  const table = root.value;
  const items = Object.keys(edition.items).map((name) => [name, [icon(`item-${name}`, null), noun(name)], noun(name)]);
  const tiles = (gold) => [...new Map(edition.orders[gold].map((tile) => [String(tile), tile])).values()]
    .map((tile) => [tile, gemsView(tile), tile.map(nameOf).join("+")]);
  const stacks = Object.keys(edition.orders);
  const faces = gemOptions(distinct(edition.die));
  const nameOfPlayer = ({ name, seat }) => name ?? capital(SEATS[seat] ?? tr("You"));
  const onTurn = table.players?.find(({ seat }) => seat === table.turn);
  const closing = (field) => field.as((value) => value, (value) => { look({ part: null }); return value; });

  const tower = (name) => ({
    spot: `tower ${name}`, title: towerTitle(name), paths: [`towers.${name}`], unset: !table.towers?.[name],
    form: () => chooser(closing(root.at("towers", name)), onTurn ? tr("As {player} sees it", { player: nameOfPlayer(onTurn) }) : tr("It shows"),
      placeOptions(edition.towers[name])),
  });
  const mine = (name) => ({
    spot: `place ${name}`, title: tr("Mine {name}", { name }), paths: [`mines.${name}`],
    form: () => pile(orNothing(root.at("mines", name)), tr("Gems"), gemOptions(), 2),
  });
  const stand = (name) => ({ spot: `place ${name}`, title: tr("Put the pawn here: {place}", { place: noun(name) }), act: () => root.at("pawn").set(name) });
  const order = (gold) => ({
    spot: `order ${gold}`, title: tr("Order for {gold} gold", { gold }), paths: [`orders.${gold}`], unset: !table.orders?.[gold],
    form: () => chooser(closing(root.at("orders", gold)), tr("It asks for"), [...tiles(gold), [undefined, tr("nothing")]]),
  });

  const holdings = (field, held) => [
    html("div.steppers", ["hearts", "gold", "swords", ...(table.players?.length > 1 ? ["elixirs"] : [])]
      .map((name) => stepper(field.at(name), capital(nameOf(name)), { sign: name, most: 999 }))),
    pile(field.at("gems"), tr("Gems"), gemOptions()), pile(field.at("items"), trc("to come", "Items"), items),
    table.players?.length > 1 && toggle(field.at("in_castle"), capital(tr("in the castle"))),
    held.seat && !fixedPlayers && textBox(field.at("name").as((name) => name, (name) => name || undefined), tr("Name")),
    held.seat && !started && chooser(root.as(() => held.seat, (seat) => reseated(held, seat), "seat"), tr("Side of the board"),
      Object.entries(SEATS).filter(([seat]) => seat === held.seat || !table.players.some((one) => one.seat === seat))),
  ];
  function reseated(held, seat) {
    const place = (one) => Object.keys(SEATS).indexOf(one.seat);
    const players = table.players.map((one) => (one === held ? { ...one, seat } : one)).sort((a, b) => place(a) - place(b));
    look({ part: `player ${players.findIndex((one) => one.seat === seat)}` });
    return { ...table, players, turn: table.turn === held.seat ? seat : table.turn };
  }
  const players = table.players?.map((held, at) => ({
    spot: `player ${at}`, title: nameOfPlayer(held), paths: [`players[${at + 1}]`], form: () => holdings(root.at("players", at), held),
  })) ?? [{ spot: "player 0", title: tr("You"), paths: ["hand"], form: () => holdings(root.at("hand"), {}) }];

  // The towers stay as they stand, so the server says what the new player sees of them.
  const turn = new Field(() => table.turn, (side) => ask("position/turn", { table, side, game: inGame })
    .then(({ towers }) => root.set({ ...root.value, turn: side, towers }), report), "turn");
  const game = {
    title: tr("Turn and goal"), paths: ["turn", "goal", "step"], form: () => [
      table.players?.length > 1 && chooser(turn, tr("Whose turn"), table.players.map((one) => [one.seat, nameOfPlayer(one)])),
      table.step && action("restart", tr("Back to the start of a turn"), () => root.at("step").set(undefined)),
      table.players?.length > 1 ? chooser(root.at("goal"), tr("Hearts and gold for the goal"), [[7, 7], [5, 5]])
        : stepper(root.at("goal"), tr("Hearts and gold for the goal"), { least: 1, most: table.players ? 7 : 20, usual: 7 }),
    ],
  };
  const aside = {
    title: tr("Used up"), paths: ["gone", "used", "doors", "under"], form: () => [
      stepper(root.at("gone"), tr("Black gems out of the game"), { sign: "black" }), pile(root.at("used"), tr("Items handed in"), items),
      stacks.map((gold) => pile(orNothing(root.at("under", gold)), tr("Filled orders for {gold} gold", { gold }), tiles(gold))),
      pile(root.at("doors"), tr("Open doors"), Object.entries(edition.door_words).filter(([door]) => door !== "royal")),
    ],
  };
  const future = {
    title: tr("To come, next first"), paths: ["future"], form: () => [
      action("restart", tr("Deal at random"), () => dealFuture(root).catch(report)),
      pile(root.at("future", "draws"), trc("to come", "Draws"), gemOptions()), pile(root.at("future", "rolls"), trc("to come", "Rolls"), faces),
      pile(root.at("future", "items"), trc("to come", "Items"), items),
      stacks.map((gold) => pile(orNothing(root.at("future", "orders", gold)), tr("Orders for {gold}", { gold }), tiles(gold))),
    ],
  };

  const stands = Object.keys(edition.layout).filter((name) => ![...edition.mines, ...edition.crossroads ?? [], "tournament"].includes(name));
  const parts = [
    ...TOWERS.map(tower), ...edition.mines.map(mine), ...stands.map(stand), ...stacks.map(order), ...players, game, table.players ? aside : future,
    { spot: "offer", title: tr("Fairy's offer"), paths: ["offer"], unset: !table.offer?.length, form: () => pile(root.at("offer"), trc("to come", "Items"), items, 2) },
    { spot: "die", title: trc("heading", "Die"), paths: ["die"], unset: !table.die, form: () => chooser(closing(root.at("die")), tr("It shows"), faces) },
  ];
  // What does not add up is marked wherever some of it lies.
  const holders = (key) => (table.players ?? [table.hand]).flatMap((held, at) => (held?.[key]?.length ? [`player ${at}`] : []));
  const counts = [
    { title: tr("Gems"), paths: ["gems"], lights: [...holders("gems"), ...Object.keys(table.mines ?? {}).map((name) => `place ${name}`)] },
    { title: trc("to come", "Items"), paths: ["items"], lights: [...holders("items"), "offer"] },
    { title: trc("heading", "Players"), paths: ["players"], exactly: true, lights: players.map(({ spot }) => spot) },
  ];
  return [...parts, ...counts];
}

// The parts of a Touria box.
const ACTION_PLACES = ["swordmaster", "trader", "fairy", "fountain", "thief", "goldsmith", "dragon", "observatory"];
const goodKinds = (...more) => ["hearts", "gold", "swords", ...GEMS, ...more].map((name) => [name, name, capital(nameOf(name))]);

function mapPart(root, local, look) {
  const table = root.value;
  const { point, joining } = local;
  const layout = table.layout ?? {};
  const own = [...table.mines, ...table.crossroads ?? []];
  const renamed = (name) => (one) => (one === point ? name : one);
  const withPoints = (change, roads) => ({
    ...table, roads, mines: table.mines.map(change).filter(Boolean), crossroads: (table.crossroads ?? []).map(change).filter(Boolean),
    layout: Object.fromEntries(Object.entries(layout).map(([name, spot]) => [change(name), spot]).filter(([name]) => name)),
  });

  function tap(name) {
    if (!joining || !point || point === name) return look({ point: point === name ? null : name });
    const others = table.roads.filter((road) => !(road.includes(point) && road.includes(name)));
    root.at("roads").set(others.length < table.roads.length ? others : [...others, [point, name]]);
    return look({ point: name });
  }

  function add(key, letter) {
    const name = unusedName(Object.keys(layout), (n) => `${letter}${n}`);
    const lattice = range(81).map((at) => [10 + 10 * (at % 9), 10 + 10 * Math.floor(at / 9)]);
    const room = ([x, y]) => Math.min(...Object.values(layout).map(([a, b]) => Math.hypot(a - x, b - y)));
    const spot = lattice.reduce((best, one) => (room(one) > room(best) ? one : best));
    root.set({ ...table, [key]: [...table[key] ?? [], name], layout: { ...layout, [name]: spot } });
    look({ point: name, joining: false });
  }

  const name = new Field(() => point, (wanted) => {
    if (!wanted || entryOf(layout, wanted)) return look({});
    root.set(withPoints(renamed(wanted), table.roads.map((road) => road.map(renamed(wanted)))));
    return look({ point: wanted });
  }, "point");
  const isChosen = Boolean(entryOf(layout, point));
  return {
    title: tr("Map"), paths: ["roads", "mines", "crossroads", "layout"], wide: true, chosen: isChosen && `place ${point}`,
    taps: () => Object.keys(layout).map((place) => ({ key: `place ${place}`, label: noun(place), act: () => tap(place) })),
    ground: (x, y) => (isChosen && !joining ? root.at("layout", point).set([x, y]) : look({ point: null })),
    form: () => [
      chooser(new Field(() => Boolean(joining), (wanted) => look({ joining: wanted, point: null }), "tool"), tr("Map"),
        [[false, tr("Move points")], [true, tr("Draw roads")]], { bare: true }),
      html("p.note", joining ? tr("Tap one point after another. That draws a road between them, or removes the one that is there.")
        : tr("Tap a point, and then where it belongs.")),
      isChosen && !joining && [
        html("div.steppers", stepper(root.at("layout", point, 0), tr("From the left"), { most: 100, by: 3 }), stepper(root.at("layout", point, 1), tr("From the top"), { most: 100, by: 3 })),
        own.includes(point) && [textBox(name, tr("Name")), action("trash", tr("Remove {thing}", { thing: point }),
          () => root.set(withPoints(renamed(null), table.roads.filter((road) => !road.includes(point)))))],
      ],
      html("div.row", action("plus", tr("Add a mine"), () => add("mines", "m")), action("plus", tr("Add a crossroads"), () => add("crossroads", "x")),
        action("trash", tr("Remove all roads"), () => root.at("roads").set([]))),
      html("p.note", tr("Mines are refilled in this order: {mines}.", { mines: table.mines.join(", ") })),
      table.mines.indexOf(point) > 0 && action("back", tr("Refill {mine} earlier", { mine: point }), () => {
        const at = table.mines.indexOf(point);
        root.at("mines").set(table.mines.with(at, table.mines[at - 1]).with(at - 1, point));
      }),
    ],
  };
}

// A table whose keys the user names. One that is taken is not changed.
const keyField = (field, key) => field.as(() => key, (wanted, table) => (!wanted || entryOf(table, wanted) ? table
  : Object.fromEntries(Object.entries(table).map(([name, value]) => [name === key ? wanted : name, value]))), `key ${key}`);

function touriaEditionParts(root, local, look) {
  const table = root.value;
  const places = ACTION_PLACES.map((place) => [place, capital(noun(place))]);
  const flag = (field) => field.as(Boolean, (wanted) => wanted || undefined);
  const tower = (name) => html("div.entry", html("b", towerTitle(name)), html("div.steppers",
    range(4).map((at) => selector(root.at("towers", name, at), tr("Face {n} of the {tower} tower", { n: at + 1, tower: nameOf(name) }), places, { bare: true }))),
  selector(root.at("start_towers", name), tr("At the start, south sees"), [[undefined, tr("any face")], ...places]));

  const stack = (gold) => boxed(`orders ${gold}`, tr("Orders for {gold}", { gold }), () => root.at("orders", gold).set(undefined),
    textBox(keyField(root.at("orders"), gold), capital(nameOf("gold"))),
    html("div.options", table.orders[gold].map((tile, at) => optionButton(root.at("orders", gold), [at, tile.length ? gemsView(tile) : "?"],
      local.tile === `${gold} ${at}`, () => look({ tile: `${gold} ${at}` }))),
    tool("plus", tr("Add a tile"), () => { root.at("orders", gold).set([...table.orders[gold], []]); look({ tile: `${gold} ${table.orders[gold].length}` }); },
      true, { "data-key": `tile ${gold}` })),
    table.orders[gold].map((_, at) => local.tile === `${gold} ${at}` && [pile(root.at("orders", gold, at), tr("It asks for"), gemOptions([...GEMS, "any"])),
      action("trash", tr("Remove this tile"), () => root.at("orders", gold, at).set(undefined))]));

  function item(name) {
    const field = root.at("items", name);
    return boxed(field.key, noun(name), () => field.set(undefined),
      textBox(new Field(() => name, (wanted) => { keyField(root.at("items"), name).set(wanted); look({ item: wanted }); }, "item name"), tr("Name")),
      html("div.steppers", stepper(field.at("copies"), tr("Copies"), { least: 1, usual: 1 }), stepper(field.at("steps"), tr("More free steps")),
        stepper(field.at("turns"), tr("Free turns of towers")), stepper(field.at("rerolls"), tr("More rolls at the dragon"))),
      amounts(field.at("pay"), tr("It costs"), goodKinds("any")), amounts(field.at("gain"), tr("It gives"), goodKinds("any", "elixirs")),
      toggle(flag(field.at("door")), tr("It opens another door")), toggle(flag(field.at("flight")), tr("It takes the pawn straight there")),
      toggle(field.at("repeats").as(Boolean, (wanted) => Number(wanted)), tr("It repeats an action")),
      toggle(flag(field.at("manual")), tr("It does something else, which you enter as a correction")));
  }

  const itemNames = Object.keys(table.items);
  const door = (field) => [toggle(flag(field.at("royal")), capital(tr("royal couple"))), !field.value.royal && [
    amounts(field, tr("It asks for"), goodKinds("any", "elixirs")),
    selector(field.at("item"), tr("And this item"), [[undefined, tr("nothing")], ...itemNames.map((name) => [name, noun(name)])])]];

  return [mapPart(root, local, look), ...[
    { title: tr("Towers"), paths: ["towers", "turning", "start_towers"], lights: TOWERS.map((name) => `tower ${name}`), form: () => [
      html("p.note", tr("Stay in your seat, and give each tower's faces in the order in which you see them as it turns.")), TOWERS.map(tower),
      toggle(root.at("turning").as((way) => way === "anticlockwise", (wanted) => (wanted ? "anticlockwise" : undefined)), tr("The towers turn anticlockwise"))] },
    { title: tr("Trader's orders"), paths: ["orders"], form: () => [Object.keys(table.orders).map(stack),
      action("plus", tr("Add a stack"), () => root.at("orders", unusedName(Object.keys(table.orders), String)).set([["red"]]))] },
    { title: trc("to come", "Items"), paths: ["items"], form: () => [
      html("div.options", itemNames.map((name) => optionButton(root.at("items"), [name, [icon(`item-${name}`, null), noun(name)]], local.item === name, () => look({ item: name }))),
        tool("plus", tr("Add an item"), () => {
          const name = unusedName(itemNames, (n) => tr("thing{n}", { n }));
          root.at("items", name).set({ copies: 1, gain: { gold: 1 } });
          look({ item: name });
        })), itemNames.includes(local.item) && item(local.item)] },
    { title: tr("Doors"), paths: ["doors"], form: () => entries(root.at("doors"), (n) => tr("Door {n}", { n }), door, { gold: 1 }, tr("Add a door")) },
    { title: tr("Gems and die"), paths: ["bag", "die"], form: () => [
      html("div.steppers", GEMS.map((gem) => stepper(root.at("bag", gem), capital(nameOf(gem)), { sign: gem }))), pile(root.at("die"), tr("Faces of the die"), gemOptions())] },
    { title: tr("Rules"), paths: ["start", "seat_bonus", "rules", "free_steps", "refill_below", "name"], form: () => [
      textBox(root.at("name"), tr("Name")), amounts(root.at("start"), tr("Everyone starts with"), goodKinds("elixirs")),
      html("div.steppers", stepper(root.at("free_steps"), tr("Free steps"), { most: 40 }), stepper(root.at("refill_below"), tr("Refill a mine with fewer gems than"), { most: 2 })),
      toggle(root.at("rules", "castle_takes_goal"), tr("Entering the castle costs the goal's hearts and gold"), true),
      toggle(root.at("rules", "dragon_takes_black"), tr("The dragon takes a black gem too"), true),
      entries(root.at("seat_bonus"), (n) => tr("Player {n}", { n }), (field) => amounts(field, tr("Starts with this too"), goodKinds("elixirs")), {}, tr("Add a bonus for a seat"))] },
  ].map((part) => ({ ...part, wide: true }))];
}

function touriaEditionPicture(table, choices, _, open) {
  const edition = Scenes.touriaEdition(table);
  const first = (lists) => each(Object.keys(lists), (key) => lists[key][0]);
  const land = boardView(edition, Scenes.board(edition,
    { die: table.die[0], offer: Object.keys(table.items).slice(0, 2), towers: first(table.towers), orders: first(table.orders) }), choices);
  const inside = land.querySelector(".inside");
  inside.addEventListener("click", ({ target, clientX, clientY }) => {
    const { x, y, width, height } = inside.getBoundingClientRect();
    if (!target.closest("button")) open?.ground?.(Math.round((100 * (clientX - x)) / width), Math.round((100 * (clientY - y)) / height));
  });
  return html("div.picture.touria", land);
}

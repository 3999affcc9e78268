// The combo: the dice of each turn, and the sheet.
function comboView({ edition, start }, rules, state, choices) {
  const { pencil } = rules;
  const THREE = [1, 2, 3];
  const unseen = (words) => html("span.unseen", " ", words);

  // The sheet is long, so what can be tapped on it is offered in the tray as well.
  function spot(key, name, ...children) {
    const step = choices.find(key);
    return step ? choices.button(step, name, children) : html(`span${name}`, children);
  }

  function box(before, now, ...inside) {
    return html(`span.box${before ? ".old" : now ? ".new" : ""}`, inside, now && unseen(trc("box", "marked")));
  }

  function dice(offer, at) {
    const current = at === start.turns.length - state.turns.length;
    const picked = state.line.filter((move) => move.startsWith("pick "))[at];
    return html("div.turn", { role: "group", "aria-label": capital(tr("turn {number}", { number: at + 1 })) }, html("b", at + 1),
      offer.map(([colour, face]) => {
        const key = `pick ${colour} ${face}`;
        const signs = { purple: face.split("+"), green: [face], blue: ["ship"], orange: ["palace"] }[colour];
        const fate = !picked ? "" : picked === key ? ".picked" : ".past";
        return spot(current ? key : null, `.rolled.${colour}${fate}`,
          html("span", picked === key && "✓", signs.map((name) => icon(name, null))),
          html("small", face.split("+").map((part, at) => [at > 0 && ["+", html("wbr")], noun(part)])));
      }));
  }

  function track(name) {
    const { widths, prizes } = edition[name];
    const ahead = prizes.filter(([space]) => space > start[name]);
    const names = { count: widths.length, track: nameOf(name), widths: widths.slice(state[name]).join(" ") };
    const worth = distinct(widths).length === 1
      ? trn("of {count} {track}, {n} point each", "of {count} {track}, {n} points each", widths[0], names)
      : tr("of {count} {track}, next worth {widths}", names);
    return html("li", icon(name, null), html("b", ` ${state[name]}`), html("small", " ", worth),
      html("div.boxes", ahead.map(([space, prize]) => box(false, space <= state[name], `${space}:`, Prizes.icons(prize)))));
  }

  function goods([good, prices]) {
    const boxes = prices.map((price, at) => {
      const gap = edition.tents.some(({ ends }) => ends[good] === at + 1);
      const inStock = at >= state.sold[good] && at < state.goods[good];
      const shown = inStock ? html("span.box.stock", price, unseen(trc("box", "in stock")))
        : box(at < start.sold[good], at < state.sold[good], price);
      return [shown, gap && html("span.gap")];
    });
    return html("li.boxes", spot(`take ${good}`, ".thing", icon(good)), boxes);
  }

  const tents = edition.tents.map((tent, at) =>
    box(pencil.tentIsSold(start, tent), pencil.tentIsSold(state, tent), `${at + 1}:`, Prizes.icons(tent.prize)));

  const building = (kind) => html("li.boxes",
    spot(`upgrade ${kind}`, ".thing.wide", icon(buildingIcon(kind), null), noun(kind)),
    THREE.map((level) => box(level <= start.levels[kind], level <= state.levels[kind], level)));
  const upgrades = edition.upgrade_prizes.map((prize, at) =>
    box(pencil.lowestLevel(start) > at + 1, pencil.lowestLevel(state) > at + 1,
      tr("all at {level}:", { level: at + 2 }), Prizes.icons(prize)));

  const person = (name) => html("li.boxes", spot(`visit ${name}`, ".thing.wide", noun(name)),
    THREE.map((time) => box(time <= start.palace[name], time <= state.palace[name])));
  const group = ({ persons, prizes }) => html("li.boxes", html("small.grow", persons.map(noun).join(", ")),
    prizes.map((prize, at) =>
      box(pencil.fewestVisits(start, persons) > at, pencil.fewestVisits(state, persons) > at, Prizes.icons(prize))));

  function riverSpace({ symbol, prize }, at) {
    const space = at + 1;
    const marked = state.river.includes(space);
    const mark = start.river.includes(space) ? ".old" : marked ? ".new" : "";
    return spot(choices.steps.find((step) => step.space === space)?.key, `.box.water${mark}`,
      html("small", `${space} ${noun(symbol)}`), marked && unseen(trc("box", "marked")),
      html("span", space === pencil.ship(state) && icon("ship", tr("your ship")), Prizes.icons(prize)));
  }

  const karma = edition.karma.map((fame, at) =>
    box(at < start.karma, at < state.karma, fame > 0 && Prizes.icons([["fame", fame]])));
  const gained = (what) => html("span.count", icon(what), html("b", `+${state[what] - start[what]}`));

  return {
    status: [gained("fame"), gained("money"), html("b", `= ${sayPoints(rules.value(state))}`)],
    news: state.earned.map(([source, prize]) => html("small", `${capital(source)}: `, Prizes.icons(prize))),
    board: [
      html("div.turns", start.turns.map(dice)),
      provinceView(edition.province, start, state, choices, (site) => state.levels[site.building]),
      panel(trc("heading", "River"), html("div.river", edition.river.map(riverSpace))),
    ],
    side: [
      panel(tr("Tracks, and the bonuses ahead"), html("ul", track("fame"), track("money"))),
      panel(tr("Goods and their prices; those in a ring are in stock"), html("ul", Object.entries(edition.prices).map(goods),
        html("li.boxes", html("small", trc("heading", "Tents")), tents))),
      panel(tr("Levels of buildings"), html("ul.pairs", Object.keys(state.levels).map(building)), html("div.boxes", upgrades)),
      panel(tr("Palace, and the bonuses of each group"),
        html("ul.pairs", Object.keys(state.palace).map(person)), html("ul", edition.palace.map(group))),
      panel(trc("heading", "Karma"), html("div.boxes", icon("karma", null), karma)),
    ],
  };
}

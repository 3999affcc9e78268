// The combo: the dice of each turn, and the sheet.
function comboView({ edition, start }, rules, state, choices) {
  const { pencil } = rules;
  const THREE = [1, 2, 3];

  // The sheet is long, so what can be tapped on it is offered in the tray as well.
  function spot(key, name, ...children) {
    const step = choices.find(key);
    return step ? choices.button(step, name, children) : html(`span${name}`, children);
  }

  function box(before, now, ...inside) {
    return html(`span.box${before ? ".old" : now ? ".new" : ""}`, inside, now && html("span.unseen", " marked"));
  }

  function dice(offer, at) {
    const current = at === start.turns.length - state.turns.length;
    const picked = state.line.filter((move) => move.startsWith("pick "))[at];
    return html("div.turn", { role: "group", "aria-label": `Turn ${at + 1}` }, html("b", at + 1),
      offer.map(([colour, face]) => {
        const key = `pick ${colour} ${face}`;
        const signs = { purple: face.split("+"), green: [face], blue: ["ship"], orange: ["palace"] }[colour];
        const fate = !picked ? "" : picked === key ? ".picked" : ".past";
        return spot(current ? key : null, `.rolled.${colour}${fate}`,
          html("span", picked === key && "✓", signs.map((name) => icon(name, null))), html("small", face));
      }));
  }

  function track(name) {
    const { widths, prizes } = edition[name];
    const ahead = prizes.filter(([space]) => space > start[name]);
    const worth = distinct(widths).length === 1 ? `${counted(widths[0], "point")} each`
      : `next worth ${widths.slice(state[name]).join(" ")}`;
    return html("li", icon(name, null), html("b", ` ${state[name]}`), html("small", ` of ${widths.length} ${name}, ${worth}`),
      html("div.boxes", ahead.map(([space, prize]) => box(false, space <= state[name], `${space}:`, Prizes.icons(prize)))));
  }

  function goods([good, prices]) {
    const boxes = prices.map((price, at) => {
      const gap = edition.tents.some(({ ends }) => ends[good] === at + 1);
      const inStock = at >= state.sold[good] && at < state.goods[good];
      const shown = inStock ? html("span.box.stock", price, html("span.unseen", " in stock"))
        : box(at < start.sold[good], at < state.sold[good], price);
      return [shown, gap && html("span.gap")];
    });
    return html("li.boxes", spot(`take ${good}`, ".thing", icon(good)), boxes);
  }

  const tents = edition.tents.map((tent, at) =>
    box(pencil.tentIsSold(start, tent), pencil.tentIsSold(state, tent), `${at + 1}:`, Prizes.icons(tent.prize)));

  const building = (kind) => html("li.boxes",
    spot(`upgrade ${kind}`, ".thing.wide", icon(buildingIcon(kind), null), kind),
    THREE.map((level) => box(level <= start.levels[kind], level <= state.levels[kind], level)));
  const upgrades = edition.upgrade_prizes.map((prize, at) =>
    box(pencil.lowestLevel(start) > at + 1, pencil.lowestLevel(state) > at + 1, `all at ${at + 2}:`, Prizes.icons(prize)));

  const person = (name) => html("li.boxes", spot(`visit ${name}`, ".thing.wide", name),
    THREE.map((time) => box(time <= start.palace[name], time <= state.palace[name])));
  const group = ({ persons, prizes }) => html("li.boxes", html("small.grow", persons.join(", ")),
    prizes.map((prize, at) =>
      box(pencil.fewestVisits(start, persons) > at, pencil.fewestVisits(state, persons) > at, Prizes.icons(prize))));

  function riverSpace({ symbol, prize }, at) {
    const space = at + 1;
    const marked = state.river.includes(space);
    const mark = start.river.includes(space) ? ".old" : marked ? ".new" : "";
    return spot(choices.steps.find((step) => step.space === space)?.key, `.box.water${mark}`,
      html("small", `${space} ${symbol}`), marked && html("span.unseen", " marked"),
      html("span", space === pencil.ship(state) && icon("ship", "your ship"), Prizes.icons(prize)));
  }

  const karma = edition.karma.map((fame, at) =>
    box(at < start.karma, at < state.karma, fame > 0 && Prizes.icons([["fame", fame]])));
  const gained = (what) => html("span.count", icon(what), html("b", `+${state[what] - start[what]}`));

  return {
    status: [gained("fame"), gained("money"), html("b", `= ${counted(rules.value(state), "point")}`)],
    news: state.earned.map(([source, prize]) => html("small", `${capital(source)}: `, Prizes.icons(prize))),
    board: [
      html("div.turns", start.turns.map(dice)),
      provinceView(edition.province, start, state, choices, (site) => state.levels[site.building]),
      panel("River", html("div.river", edition.river.map(riverSpace))),
    ],
    side: [
      panel("Tracks, and the bonuses ahead", html("ul", track("fame"), track("money"))),
      panel("Goods at their prices; a ring is in stock", html("ul", Object.entries(edition.prices).map(goods),
        html("li.boxes", html("small", "Tents"), tents))),
      panel("Levels of buildings", html("ul.pairs", Object.keys(state.levels).map(building)), html("div.boxes", upgrades)),
      panel("Palace, and the bonuses of each group",
        html("ul.pairs", Object.keys(state.palace).map(person)), html("ul", edition.palace.map(group))),
      panel("Karma", html("div.boxes", icon("karma", null), karma)),
    ],
  };
}

// The Dice Charmers: the dice, and the parts of a sheet.
const Marked = {
  ship: (sheet) => Math.max(0, ...sheet.river),
  tentIsSold: (sheet, { ends }) => Object.entries(ends).every(([good, end]) => sheet.sold[good] >= end),
  lowestLevel: (sheet) => Math.min(...Object.values(sheet.levels)),
  fewestVisits: (sheet, persons) => Math.min(...persons.map((person) => sheet.palace[person])),
};

const sayFace = (face) => face.split("+").map(noun).join("+");
const symbolView = (symbol) => (hasIcon(`river-${symbol}`) ? icon(`river-${symbol}`, noun(symbol)) : html("small.word", symbol));

function dieFace([colour, face]) {
  return html(`span.pips.${colour}`, { role: "img", "aria-label": `${nameOf(colour)} ${sayFace(face)}`, title: sayFace(face) },
    colour === "blue" ? symbolView(face) : face.split("+").map((name) => icon(name, null)));
}

const dieView = (die, choices, name = "", spot = `die ${die.join(" ")}`) =>
  choices.spot(spot, `.rolled${name}`, dieFace(die), html("small", sayFace(die[1])));

// Each part as a title and a picture. What is marked on `sheet` and not on `start` stands out.
// With `only`, which says what can matter in a puzzle, the rest is left out.
function sheetParts(edition, start, sheet, choices, only = null) {
  const THREE = [1, 2, 3];
  const unseen = (words) => html("span.unseen", " ", words);
  const box = (before, now, ...inside) =>
    html(`span.box${before && now ? ".old" : now ? ".new" : ""}`, inside, now && unseen(trc("box", "marked")));
  const earned = (test, ...inside) => box(test(start), test(sheet), inside);
  const about = (spot, element) => fill(element, { "data-spot": spot }, []);
  const inReach = (name, space) => !only || (start[name] < space && space <= only[name]);

  function track(name) {
    const { widths, prizes } = edition[name];
    const names = { count: widths.length, track: nameOf(name), widths: widths.slice(sheet[name], sheet[name] + 8).join(" ") };
    const worth = distinct(widths).length === 1
      ? trn("of {count} {track}, {n} point each", "of {count} {track}, {n} points each", widths[0], names)
      : tr("of {count} {track}, next worth {widths}", names);
    const boxes = prizes.filter(([space]) => inReach(name, space)).map(([space, prize]) =>
      about("track prize", earned((one) => space <= one[name], `${space}:`, Prizes.icons(prize))));
    const marked = choices.spot(`track ${name}`, ".thing", icon(name, null), html("b", sheet[name]));
    if (only) return boxes.length > 0 && html("li.boxes", marked, boxes);
    return html("li", html("div.boxes", marked, html("small", worth)), html("div.boxes", boxes));
  }

  function goods([good, prices]) {
    const boxes = prices.map((price, at) => {
      if (only && (at < start.sold[good] || at >= only.goods[good])) return null;
      const gap = edition.tents.some(({ ends }) => ends[good] === at + 1);
      const inStock = at >= sheet.sold[good] && at < sheet.goods[good];
      const shown = inStock ? html("span.box.stock", price, unseen(trc("box", "in stock")))
        : earned((one) => at < one.sold[good], price);
      return [about("price", shown), gap && html("span.gap")];
    });
    return (!only || good in only.goods) && html("li.boxes", choices.spot(`good ${good}`, ".thing", icon(good)), boxes);
  }

  const lacking = ({ ends }) => Object.entries(ends).map(([good, end]) => end > sheet.sold[good] && counted(good, end - sheet.sold[good]));
  const tents = edition.tents.flatMap((tent, at) => (only && !only.tents.includes(at) ? []
    : about("tent", earned((one) => Marked.tentIsSold(one, tent), only ? [lacking(tent), ":"] : `${at + 1}:`, Prizes.icons(tent.prize)))));

  const building = (kind) => html("li.boxes",
    choices.spot(`building ${kind}`, ".thing.wide", icon(`building-${kind}`, null), html("span", noun(kind))),
    THREE.map((level) => about(`building ${kind}`, earned((one) => level <= one.levels[kind], level))));
  const upgrades = edition.upgrade_prizes.map((prize, at) => (!only || only.upgrades.includes(at + 2))
    && about("upgrades", earned((one) => Marked.lowestLevel(one) > at + 1, tr("all at {level}:", { level: at + 2 }), Prizes.icons(prize))));

  const person = (name) => html("li.boxes",
    choices.spot(`person ${name}`, ".thing.wide", icon(name, null), html("span", noun(name))),
    THREE.map((time) => about(`person ${name}`, earned((one) => time <= one.palace[name]))));

  function group({ persons, prizes }, number) {
    const boxes = prizes.flatMap((prize, at) => (only && !only.rows.some(([one, times]) => one === number && times === at + 1) ? []
      : earned((one) => Marked.fewestVisits(one, persons) > at, only && `${at + 1}×`, Prizes.icons(prize))));
    return boxes.length > 0 && about("group", html("li.boxes", html("span.grow", persons.map((name) => icon(name))), boxes));
  }

  function riverSpace({ symbol, prize }, at) {
    const space = at + 1;
    const marked = sheet.river.includes(space);
    const mark = !marked ? "" : start.river.includes(space) ? ".old" : ".new";
    return (!only || only.river.includes(space) || (only.river.length > 0 && space === Marked.ship(start)))
      && choices.spot(`river ${space}`, `.box.water${mark}`,
        html("span", html("small", space), space === Marked.ship(sheet) ? icon("ship", tr("your ship")) : symbolView(symbol)),
        marked && unseen(trc("box", "marked")), html("span", Prizes.icons(prize)));
  }

  const karma = edition.karma.flatMap((fame, at) => {
    const prize = fame > 0 && Prizes.icons([["fame", fame]]);
    if (only) return prize && inReach("karma", at + 1) ? about("track karma", earned((one) => at < one.karma, `${at + 1}:`, prize)) : [];
    const unspent = at >= sheet.karma_spent && at < sheet.karma;
    return unspent ? html("span.box.stock", prize, unseen(trc("box", "in stock"))) : earned((one) => at < one.karma, prize);
  });

  return {
    province: [tr("The province"), !only && provinceView(edition.province, start, sheet, choices, (site) => sheet.levels[site.building])],
    river: [trc("heading", "River"), html("div.river", edition.river.map(riverSpace))],
    goods: [tr("Goods and their prices; those in a ring are in stock"),
      html("ul", Object.entries(edition.prices).map(goods), tents.length > 0 && html("li.boxes", icon("tent", trc("heading", "Tents")), tents))],
    levels: [tr("Levels of buildings"),
      (!only || only.levels) && [html("ul.pairs", Object.keys(sheet.levels).map(building)), html("div.boxes", upgrades)]],
    palace: [tr("Palace, and the bonuses of each group"),
      [html("ul.pairs", (only?.persons ?? Object.keys(sheet.palace)).map(person)), html("ul", edition.palace.map(group))]],
    tracks: [tr("Tracks, and their bonuses"), html("ul", track("fame"), track("money"), karma.length > 0
      && html("li.boxes", choices.spot("track karma", ".thing", icon("karma", trc("heading", "Karma")), only && html("b", sheet.karma)), karma))],
  };
}

const piecesView = (pieces, played = 0) => html("ol.pieces", { "aria-label": tr("The pieces, in order") },
  pieces.map((name, at) => html(`li.piece${at < played ? ".past" : at === played ? ".next" : ""}`,
    { "aria-current": at === played && "step", "data-spot": `piece ${name}` }, icon(name, null), html("small", noun(name)))));

function stockView(stock) {
  const rows = Object.entries(stock).filter(([, prices]) => prices.length).map(([good, prices]) =>
    [html("dt", icon(good, null), ` ${noun(good)}`), html("dd", Prizes.icons(prices.map((price) => ["money", price])))]);
  return rows.length ? html("dl", rows) : trc("goods", "None.");
}

// The dice on offer in each turn of a combo. Only those of the `current` turn can be tapped.
const turnsView = (turns, choices, current = 0, picked = []) => html("div.turns", turns.map((offer, at) =>
  html("div.turn", { role: "group", "aria-label": capital(tr("turn {number}", { number: at + 1 })) }, html("b", at + 1),
    offer.map((die) => dieView(die, choices, !picked[at] ? "" : picked[at] === die.join(" ") ? ".picked" : ".past",
      at === current ? undefined : `later ${die.join(" ")}`)))));

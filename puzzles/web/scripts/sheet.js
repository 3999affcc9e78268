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
function sheetParts(edition, start, sheet, choices) {
  const THREE = [1, 2, 3];
  const unseen = (words) => html("span.unseen", " ", words);
  const box = (before, now, ...inside) =>
    html(`span.box${before && now ? ".old" : now ? ".new" : ""}`, inside, now && unseen(trc("box", "marked")));
  const earned = (test, ...inside) => box(test(start), test(sheet), inside);

  function track(name) {
    const { widths, prizes } = edition[name];
    const names = { count: widths.length, track: nameOf(name), widths: widths.slice(sheet[name], sheet[name] + 8).join(" ") };
    const worth = distinct(widths).length === 1
      ? trn("of {count} {track}, {n} point each", "of {count} {track}, {n} points each", widths[0], names)
      : tr("of {count} {track}, next worth {widths}", names);
    return html("li", html("div.boxes", choices.spot(`track ${name}`, ".thing", icon(name, null), html("b", sheet[name])), html("small", worth)),
      html("div.boxes", prizes.map(([space, prize]) => earned((one) => space <= one[name], `${space}:`, Prizes.icons(prize)))));
  }

  function goods([good, prices]) {
    const boxes = prices.map((price, at) => {
      const gap = edition.tents.some(({ ends }) => ends[good] === at + 1);
      const inStock = at >= sheet.sold[good] && at < sheet.goods[good];
      const shown = inStock ? html("span.box.stock", price, unseen(trc("box", "in stock")))
        : earned((one) => at < one.sold[good], price);
      return [shown, gap && html("span.gap")];
    });
    return html("li.boxes", choices.spot(`good ${good}`, ".thing", icon(good)), boxes);
  }

  const tents = edition.tents.map((tent, at) =>
    earned((one) => Marked.tentIsSold(one, tent), `${at + 1}:`, Prizes.icons(tent.prize)));

  const building = (kind) => html("li.boxes",
    choices.spot(`building ${kind}`, ".thing.wide", icon(`building-${kind}`, null), html("span", noun(kind))),
    THREE.map((level) => earned((one) => level <= one.levels[kind], level)));
  const upgrades = edition.upgrade_prizes.map((prize, at) =>
    earned((one) => Marked.lowestLevel(one) > at + 1, tr("all at {level}:", { level: at + 2 }), Prizes.icons(prize)));

  const person = (name) => html("li.boxes",
    choices.spot(`person ${name}`, ".thing.wide", icon(name, null), html("span", noun(name))),
    THREE.map((time) => earned((one) => time <= one.palace[name])));
  const group = ({ persons, prizes }) => html("li.boxes", html("span.grow", persons.map((name) => icon(name))),
    prizes.map((prize, at) => earned((one) => Marked.fewestVisits(one, persons) > at, Prizes.icons(prize))));

  function riverSpace({ symbol, prize }, at) {
    const space = at + 1;
    const marked = sheet.river.includes(space);
    const mark = !marked ? "" : start.river.includes(space) ? ".old" : ".new";
    return choices.spot(`river ${space}`, `.box.water${mark}`,
      html("span", html("small", space), space === Marked.ship(sheet) ? icon("ship", tr("your ship")) : symbolView(symbol)),
      marked && unseen(trc("box", "marked")), html("span", Prizes.icons(prize)));
  }

  const karma = edition.karma.map((fame, at) => {
    const prize = fame > 0 && Prizes.icons([["fame", fame]]);
    const unspent = at >= sheet.karma_spent && at < sheet.karma;
    return unspent ? html("span.box.stock", prize, unseen(trc("box", "in stock"))) : earned((one) => at < one.karma, prize);
  });

  return {
    province: [tr("The province"), provinceView(edition.province, start, sheet, choices, (site) => sheet.levels[site.building])],
    river: [trc("heading", "River"), html("div.river", edition.river.map(riverSpace))],
    goods: [tr("Goods and their prices; those in a ring are in stock"),
      html("ul", Object.entries(edition.prices).map(goods), html("li.boxes", icon("tent", trc("heading", "Tents")), tents))],
    levels: [tr("Levels of buildings"), [html("ul.pairs", Object.keys(sheet.levels).map(building)), html("div.boxes", upgrades)]],
    palace: [tr("Palace, and the bonuses of each group"),
      [html("ul.pairs", Object.keys(sheet.palace).map(person)), html("ul", edition.palace.map(group))]],
    tracks: [tr("Tracks, and their bonuses"), html("ul", track("fame"), track("money"),
      html("li.boxes", choices.spot("track karma", ".thing", icon("karma", trc("heading", "Karma"))), karma))],
  };
}

const piecesView = (pieces, played = 0) => html("ol.pieces", { "aria-label": tr("The pieces, in order") },
  pieces.map((name, at) => html(`li.piece${at < played ? ".past" : at === played ? ".next" : ""}`,
    { "aria-current": at === played && "step" }, icon(name, null), html("small", noun(name)))));

function stockView(stock) {
  const rows = Object.entries(stock).filter(([, prices]) => prices.length).map(([good, prices]) =>
    [html("dt", icon(good, null), ` ${noun(good)}`), html("dd", Prizes.icons(prices.map((price) => ["money", price])))]);
  return rows.length ? html("dl", rows) : trc("goods", "None.");
}

// The dice on offer in each turn of a combo. Only those of the `current` turn can be tapped.
const turnsView = (turns, choices, current = 0, picked = []) => html("div.turns", turns.map((offer, at) =>
  html("div.turn", { role: "group", "aria-label": capital(tr("turn {number}", { number: at + 1 })) }, html("b", at + 1),
    offer.map((die) => dieView(die, choices, !picked[at] ? "" : picked[at] === die.join(" ") ? ".picked" : ".past",
      at === current ? undefined : "")))));

// Touria: the map with a tower at each corner, what lies open, and what a player holds.
const GEMS = ["red", "green", "blue", "yellow", "purple", "black"];
const gemsView = (colours) => html("span.gems", colours.map((colour) => icon(colour)));
const unknown = () => html("b.unknown", "?");

function itemView(edition, name) {
  const words = entryOf(edition.items, name)?.words;
  return fill(icon(`item-${name}`, words ? `${noun(name)}: ${words}` : noun(name)), { "data-spot": "item" }, []);
}

const heldView = (hand, name, goal) =>
  html("span.count", { "data-spot": `held ${name}` }, icon(name), html("b", hand[name]), goal && html("small", `/${goal}`));

function pouchView(edition, hand, items) {
  const few = total(GEMS.map((gem) => hand[gem])) <= 4;
  const pile = (gem) => (few || hand[gem] < 2 ? Array.from({ length: hand[gem] }, () => icon(gem)) : counted(gem, hand[gem]));
  return html("span.gems", GEMS.map((gem) => hand[gem] > 0 && html("span.gems", { "data-spot": `held ${gem}` }, pile(gem))),
    items.map((name) => itemView(edition, name)));
}

// `board` has the pawn, the die, the mines, the offer, the orders, and each tower's face by number.
function boardView(edition, board, choices) {
  function tower(name) {
    const [face, ...later] = [0, 1, 2, 3].map((turns) => edition.towers[name][(board.towers[name] + turns) % 4]);
    const spin = `sword ${name}`;
    const shown = choices.spot(`tower ${name}`, ".face", face ? icon(face, null) : unknown(),
      html("small.later", html("b", nameOf(name)), later.map((place) => place && icon(place))), " ",
      html("span.shows", face && noun(face)));
    // Voice control finds a button by the words on it.
    if (shown.title) shown.setAttribute("aria-label", `${shown.textContent}: ${shown.title}`);
    return html(`div.tower.${name}`, { role: "group", "aria-label": tr("{tower} tower", { tower: nameOf(name) }) }, shown,
      choices.find(spin) && choices.spot(spin, ".spin", icon("swords", null)));
  }

  function mine(name) {
    const lying = entryOf(board.mines, name) ?? [];
    const split = lying.some((gem) => choices.find(`gem ${name} ${gem}`));
    const gem = (colour) => (split ? choices.spot(`gem ${name} ${colour}`, ".lode", icon(colour))
      : choices.marked(html("span", icon(colour)), `gem ${name} ${colour}`));
    return choices.spot(`place ${name}`, split ? ".mine.split" : ".mine", lying.map(gem));
  }

  function place([name, [x, y]]) {
    const crossing = edition.crossroads?.includes(name);
    return html(`div.place${y < 15 ? ".high" : ""}`, { style: `left:${x}%;top:${y}%` },
      edition.mines.includes(name) ? mine(name)
        : choices.spot(`place ${name}`, crossing ? ".disc.crossing" : ".disc", !crossing && icon(name, null)),
      html("span.name", { style: `translate:-${Math.min(Math.max(50, 25 + (x - 75) * 3), x * 4 + 5, 90)}%` }, noun(name)),
      board.pawn === name && html("span.pawn", icon("pawn", tr("the pawn, at {place}", { place: noun(name) }))));
  }

  function roads() {
    const through = (places) => `M${places.map((name) => entryOf(edition.spots, name)?.join(" ")).filter(Boolean).join("L")}`;
    const ways = edition.roads.map(([from, to]) => tr("{one} to {other}", { one: noun(from), other: noun(to) }));
    const all = edition.roads.map(through).join("");
    return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img",
      "aria-label": trc("map", "Roads: {roads}", { roads: ways.join(", ") }) },
      all && [svg("path", { class: "verge", d: all }), svg("path", { class: "way", d: all })],
      choices.marks.walks.map(({ path, flight, look }) => [
        svg("path", { class: `walked ${look}`, d: through(path) }),
        flight && svg("path", { class: `walked flown ${look}`, d: through([path.at(-1), flight]) }),
      ]));
  }

  const orders = html("div.open-cards", { role: "group", "aria-label": tr("Trader's orders") },
    edition.stacks.map((gold, stack) => choices.spot(`order ${gold}`, ".card",
      board.orders[stack].length ? gemsView(board.orders[stack]) : html("b.unknown", "–"),
      html("span.pays", html("b", gold), icon("gold")))));
  const offer = html("div.open-cards",
    choices.spot("offer", ".card.wide",
      html("span.gems", board.offer.map((name) => itemView(edition, name))),
      html("small", board.offer.map(noun).join(", ") || tr("Fairy's offer"))),
    choices.spot("die", ".card", html("span.die", board.die ? icon(board.die) : unknown()), html("small", trc("heading", "Die"))));

  return html("div.land", tower("nw"), orders, tower("ne"),
    html("div.map", html("div.inside", roads(), Object.entries(edition.spots).map(place))),
    tower("sw"), offer, tower("se"));
}

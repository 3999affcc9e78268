// The Touria board: four towers round the map, what you hold, and what lies open.
function raceView({ edition, goal }, rules, state, choices) {
  const { turn, hand } = state;
  const begun = turn.tower || turn.stuck || turn.sword;
  const walk = begun ? turn : state.trail ?? turn;
  const gems = (colours) => html("span.gems", colours.map((colour) => icon(colour)));

  function tower(name) {
    const face = rules.shows(state, name);
    const later = [1, 2, 3].map((turns) => rules.shows(state, name, turns));
    const label = tr("{tower} tower", { tower: nameOf(name) });
    return html(`div.tower${turn.tower === name ? ".used" : ""}`, { role: "group", "aria-label": label },
      choices.spot(`tower ${name}`, ".face", icon(face, null), html("span", html("small", nameOf(name)), noun(face))),
      html("span.later", html("small", trc("tower", "then")), later.map((place) => icon(place))),
      choices.find(`sword ${name}`) && choices.spot(`sword ${name}`, ".spin", icon("swords", null), trc("tower", "turn")));
  }

  function mine(name) {
    const lying = state.mines[name];
    if (!lying.some((gem) => choices.find(`go ${name} ${gem}`))) {
      return choices.spot(`go ${name}`, ".mine", lying.map((gem) => icon(gem)));
    }
    return html("span.mine.split", lying.map((gem) => choices.spot(`go ${name} ${gem}`, ".lode", icon(gem, null))));
  }

  function place([name, [x, y]]) {
    const key = choices.find(`fly ${name}`) ? `fly ${name}` : `go ${name}`;
    const heading = turn.to === name && state.pawn !== name && !turn.arrived;
    return html(`div.place${heading ? ".heading" : ""}${y < 21 ? ".high" : ""}`, { style: `left:${x}%;top:${y}%` },
      name in state.mines ? mine(name) : choices.spot(key, ".disc", icon(name, null)),
      html("span.name", heading ? `▸ ${noun(name)}` : noun(name)),
      state.pawn === name && html("span.pawn", icon("pawn", tr("your pawn, at {place}", { place: noun(name) }))));
  }

  function roads() {
    const through = (places) => `M${places.map((name) => edition.spots[name].join(" ")).join("L")}`;
    const ways = edition.roads.map(([from, to]) => tr("{one} to {other}", { one: noun(from), other: noun(to) }));
    return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img",
      "aria-label": trc("map", "Roads: {roads}", { roads: ways.join(", ") }) },
      svg("path", { class: "way", d: edition.roads.map(through).join("") }),
      svg("path", { class: "walked", d: through([walk.from, ...walk.path]) }),
      walk.flight && svg("path", { class: "flown", d: through([walk.to, walk.flight]) }));
  }

  const item = (name) => html("li", html("b.chip", noun(name)), " ", edition.items[name].words);
  const count = (name, of = "") => html("span.count", icon(name), html("b", hand[name]), of && html("small", of));
  const held = Places.COLOURS.flatMap((colour) => Array(hand[colour]).fill(colour));
  const { future } = state;
  const coming = [
    [trc("to come", "Draws"), gems(future.draws), future.draws],
    [trc("to come", "Rolls"), future.rolls.map((colour) => html("span.die", icon(colour))), future.rolls],
    [trc("to come", "Items"), html("ul", future.items.map(item)), future.items],
    ...edition.stacks.map((gold, stack) =>
      [tr("Orders for {gold}", { gold }), future.orders[stack].map((tile) => html("span.chip", gems(tile))), future.orders[stack]]),
  ].filter(([, , things]) => things.length);
  const [nw, ne, se, sw] = Object.keys(edition.towers).map(tower);

  return {
    status: [
      count("hearts", `/${goal}`), count("gold", `/${goal}`), count("swords"), gems(held),
      state.items.map((name) => html("b.chip", { title: edition.items[name].words }, noun(name))),
    ],
    board: html("div.land", nw, ne,
      html("div.map", html("div.inside", roads(), Object.entries(edition.spots).map(place))), sw, se),
    side: [
      panel(tr("Trader's orders"), html("ul", edition.stacks.map((gold, stack) => state.orders[stack].length > 0
        && html("li", gems(state.orders[stack]), " ", trc("order", "for {gold}", { gold }), " ", icon("gold"))))),
      panel(tr("Fairy's offer"), html("ul", state.offer.map(item))),
      panel(trc("heading", "Die"), html("span.die", icon(state.die, null)),
        " ", state.die === "black" ? tr("Black: no pair gives 3 hearts.")
          : tr("A {colour} pair gives 3 hearts.", { colour: nameOf(state.die) })),
      state.items.length > 0 && panel(tr("Your items"), html("ul", state.items.map(item))),
      panel(tr("To come, next first"), coming.length
        ? html("dl", coming.map(([name, shown]) => [html("dt", name), html("dd", shown)])) : trc("to come", "Nothing.")),
    ],
  };
}

// The race: the board, what you hold, and what is to come.
function raceView({ edition, goal }, rules, state, choices) {
  const { turn, hand, future } = state;
  const walk = turn.tower || turn.stuck || turn.sword ? turn : state.trail ?? turn;
  choices.marks.walks = [{ path: [walk.from, ...walk.path], flight: walk.flight, look: "played" }];
  if (turn.tower) choices.marks.lit[`tower ${turn.tower}`] = "selected";
  if (turn.to && !turn.arrived) choices.marks.lit[`place ${turn.to}`] = "selected";

  const items = (names) => html("ul", names.map((name) =>
    html("li", icon(`item-${name}`, null), " ", html("b", noun(name)), " ", edition.items[name].words)));
  const coming = [
    [trc("to come", "Draws"), gemsView(future.draws), future.draws],
    [trc("to come", "Rolls"), future.rolls.map((colour) => html("span.die", icon(colour))), future.rolls],
    [trc("to come", "Items"), items(future.items), future.items],
    ...edition.stacks.map((gold, stack) =>
      [tr("Orders for {gold}", { gold }), future.orders[stack].map((tile) => html("span.chip", gemsView(tile))), future.orders[stack]]),
  ].filter(([, , things]) => things.length);

  return {
    status: [heldView(hand, "hearts", goal), heldView(hand, "gold", goal), heldView(hand, "swords"), pouchView(edition, hand, state.items)],
    board: boardView(edition, state, choices),
    side: [
      panel(tr("Fairy's offer"), items(state.offer)),
      panel(trc("heading", "Die"), html("span.die", icon(state.die, null)),
        " ", state.die === "black" ? tr("Black: no pair gives 3 hearts.")
          : tr("A {colour} pair gives 3 hearts.", { colour: nameOf(state.die) })),
      state.items.length > 0 && panel(tr("Your items"), items(state.items)),
      panel(tr("To come, next first"), coming.length
        ? html("dl", coming.map(([name, shown]) => [html("dt", name), html("dd", shown)])) : trc("to come", "Nothing.")),
    ],
  };
}

// The race: the board, what you hold, and what is to come.
function markTurn(state, { marks }) {
  const { turn } = state;
  const walk = turn.tower || turn.stuck || turn.sword ? turn : state.trail ?? turn;
  marks.walks.unshift({ path: [walk.from, ...walk.path], flight: walk.flight, look: "played" });
  if (turn.tower) marks.lit[`tower ${turn.tower}`] ??= "selected";
  if (turn.to && !turn.arrived) marks.lit[`place ${turn.to}`] ??= "selected";
}

const holdingsView = ({ edition, goal }, hand, items) =>
  [heldView(hand, "hearts", goal), heldView(hand, "gold", goal), heldView(hand, "swords"), pouchView(edition, hand, items)];

const itemsPanel = (edition, names) => names.length > 0 && panel(trc("heading", "Items"), html("ul", distinct(names).map((name) =>
  html("li", icon(`item-${name}`, null), " ", html("b", noun(name)), " ", edition.items[name].words))));

function raceView({ position }, rules, state, choices) {
  const { edition } = position;
  const { hand, future } = state;
  markTurn(state, choices);
  const coming = [
    ["draws", trc("to come", "Draws"), future.draws.map((colour) => icon(colour))],
    ["rolls", trc("to come", "Rolls"), future.rolls.map((colour) => html("span.die", icon(colour)))],
    ["items", trc("to come", "Items"), future.items.map((name) => itemView(edition, name))],
    ...edition.stacks.map((gold, stack) =>
      ["orders", tr("Orders for {gold}", { gold }), future.orders[stack].map((tile) => html("span.chip", gemsView(tile)))]),
  ].filter(([, , things]) => things.length);

  return {
    status: holdingsView(position, hand, state.items),
    board: [boardView(edition, state, choices), html("p.strip", html("small", tr("To come:")), coming.length
      ? coming.map(([what, name, things]) => html("span.gems", { "data-spot": `future ${what}` }, html("small", name), things))
      : html("small", { "data-spot": "future none" }, tr("no draws and no rolls")))],
    side: itemsPanel(edition, [...state.items, ...state.offer, ...future.items]),
  };
}

// A duel: your side of the table, and the rival's.
function touriaDuelView({ position }, rules, state, choices) {
  const { edition, rival } = position;
  const seat = (name, ...held) => html("div.seat", html("b.who", name), held);
  const sees = (tower) => html("span.gems", html("small", nameOf(tower).toUpperCase()), icon(rules.shows(state, tower, rival.ahead)));
  markTurn(state, choices);
  return {
    status: [
      seat(tr("You"), holdingsView(position, state.hand, state.items)),
      seat(rival.name, holdingsView(position, rival.hand, rival.items), heldView(rival.hand, "elixirs")),
    ],
    board: [boardView(edition, state, choices), html("p.strip", { "data-spot": "rival sees" },
      html("small", tr("{player} sees:", { player: rival.name })), Object.keys(edition.towers).map(sees))],
    side: itemsPanel(edition, Object.keys(edition.items)),
  };
}

// `look` has the `seat` whose sheet is shown, and `at(seat)` shows another. On paper both are.
function rajasDuelView({ position: { edition, start, rival }, parts }, rules, state, choices, look) {
  const sheets = [Drawing.shown(state), rival.sheet];
  const standing = (seat) => [html("b.who", seat ? rival.name : tr("You"), ":"),
    html("span", sayPoints(rules.width(sheets[seat]))), counted("karma", sheets[seat].karma)];
  const sheet = (seat) => partsView(edition, seat ? rival.sheet : start, sheets[seat], seat ? new Choices() : choices, parts[seat]);
  const tab = (seat) => button(standing(seat), () => look.at(seat), { class: "seat", "aria-pressed": String(seat === look.seat), "data-seat": seat });
  const picked = pickedDice(state)[0];
  const taken = rival.dice.findIndex((die) => die.join(" ") === picked);
  return {
    status: look && [0, 1].map(tab),
    news: earnedView(state),
    side: html("p", rival.scoring),
    board: [
      html("div.turn", rival.dice.map((die, at) => dieView(die, choices, at === taken ? ".picked" : ""))),
      look ? sheet(look.seat) : html("div.sheets", [0, 1].map((seat) => html("div", html("p.seat", standing(seat)), sheet(seat)))),
    ],
  };
}

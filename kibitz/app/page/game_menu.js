// What a game's screen offers less often.
function gameMenu(view, { change, setOptions, tryAnother }) {
  const { name, at, players, mover } = view;
  const { game } = view.scene.table;
  const isOpen = at === view.length && !view.shares;

  const whichPlayer = (title, then) => (players.length === 1 ? then(0) : dialog(title, (close) => html("div.menu",
    players.map((player, seat) => action("user", player.name, () => { close(); then(seat); })))));
  const derive = (problem) => (seat) => opening("position", "position/derive",
    { name, at, seat, problem, title: `${name} - ${PROBLEMS[game][problem]}` });

  dialog(name, (close) => {
    const entry = (sign, label, act) => action(sign, label, () => { close(); act(); });
    return html("div.menu",
      mover !== null && !view.thinking && entry("help", tr("Try another move"), tryAnother),
      view.length > 0 && html("a.action", { href: address("review", name) }, icon("chart", null), tr("Review the game")),
      view.deals && entry("hint", view.tutor ? tr("Turn the tutor off") : tr("Turn the tutor on"), () => setOptions({ tutor: !view.tutor })),
      !view.shares && Object.entries(PROBLEMS[game]).map(([problem, label]) => (problem === "table"
        ? entry("edit", tr("Keep this position"), () => derive(problem)(0))
        : entry("flag", tr("Solve from here: {problem}", { problem: label }), () => whichPlayer(label, derive(problem))))),
      exportLink("games", name),
      entry("edit", tr("Rename"), () => renaming("games", name, (renamed) => go("game", renamed))),
      isOpen && players.length > 1 && entry("close", tr("Resign"), () => whichPlayer(tr("Who resigns?"), (seat) => change("game/resign", { seat }))));
  });
}

// Correcting the position in place. Before the first move, it sets the game up.
async function correcting(page, view) {
  const { name, scene } = view;
  let { revision } = view;
  const keep = async (table) => {
    const saved = await ask("game/draft", { name, revision, table });
    revision = saved.revision;
    return saved.faults;
  };
  const table = view.draft ?? scene.table;
  const editor = new Editor(page, {
    title: view.length ? tr("Correct the position") : tr("Match your table"), back: "#", table, write: keep,
    ...positionEditing(scene.edition, { fixedPlayers: true, started: view.length > 0, game: name }),
    onConflict: (error) => { report(error); route(); },
    actions: () => [
      action("check", trc("button", "Done"), () => editor.whenSaved(() => ask("game/correct", { name, revision, table: editor.table }).then(route)),
        "primary", !editor.faults.length),
      action("close", view.length || scene.table.game !== "touria" ? trc("button", "Cancel") : tr("Deal at random"),
        () => editor.whenSaved(() => keep(null).then(route))),
    ],
  });
  editor.save();
}

// Setting up a position, and what can be done with it.
function positionEditing(edition, options = {}) {
  const parts = (root, local, look) => {
    const { game } = root.value;
    if (game === "rajas-roads") return roadsParts(root);
    return game.startsWith("touria") ? touriaParts(edition, root, look, options) : rajasParts(edition, root, local, look, options);
  };
  return {
    parts, intro: tr("Tap anything in the picture to change it."),
    picture: (table, choices, shown) => picture({ edition, table }, choices, { ...shown, pane: shown.pane ?? "province" }),
  };
}

const positionScreen = (page, name) => fileEditor(page, "positions", name, ({ table, edition }, editor) => ({
  ...positionEditing(edition),
  actions() {
    const sound = !editor().faults.length;
    const then = (sign, label, act, look) => action(sign, label, () => editor().whenSaved(act), look, sound);
    // A race starts with no luck listed, since that would contradict most changes to the board.
    const undealt = table.game === "touria-race" && Object.values(editor().table.future ?? {}).every((list) => !Object.keys(list).length);
    const answer = () => go("answer", name);
    return [
      undealt ? then("hint", tr("Deal the luck and solve"), () => dealFuture(editor().root).then(() => editor().whenSaved(answer)), "primary")
        : then("hint", table.players?.length > 1 ? tr("Best move") : tr("Solve"), answer, "primary"),
      table.players && [
        then(null, tr("Follow"), () => opening("game", "game/new", { title: name, game: table.game, seats: [], follow: true, position: name })),
        then(null, trc("button", "Play"), () => go("new", table.game, "play", "position", name)),
      ],
    ];
  },
}));

// Entering your own box, and training the engine on it.
const editionScreen = (page, name) => fileEditor(page, "editions", name, ({ table, training }, editor) => {
  const game = gameOf(String(table.game).toLowerCase());
  let search = training && watch(training);
  page.endings.push(() => search?.leave());

  function watch(starting) {
    const started = new Search(starting, () => page.draw());
    started.done.catch((error) => { report(error); page.draw(); });
    return started;
  }

  function train() {
    const solo = html("input", { type: "checkbox" });
    dialog(tr("Train the engine"), (close) => [
      html("p", tr("The engine can play any box at once. Training on yours makes it stronger, and surer of its figures. It goes on while you play, and any change to the box needs new training.")),
      game === "touria" && html("label.toggle", solo, tr("For the solo game, not the table")),
      html("div.row", [3, 10, 60].map((n) => action(null, trn("{n} minute", "{n} minutes", n), () => {
        close();
        search = watch(ask("edition/train", { name, seconds: 60 * n, solo: solo.checked }));
        page.draw();
      }, n === 10 ? "primary" : "")))]);
  }

  function progress() {
    if (search.state !== "done") {
      const stop = () => ask("search/cancel", { search: search.started.search }).catch(report);
      return [waitingFor(search, tr("Training, for {seconds} seconds so far", { seconds: Math.round(search.seconds) })), search.started && action("close", tr("Stop"), stop)];
    }
    return search.result && html("p.note.trained", { role: "status" }, search.result.improved
      ? tr("It played {games} games, and got stronger.", search.result) : tr("It played {games} games, too few to get stronger.", search.result));
  }

  return {
    parts: game === "touria" ? touriaEditionParts : rajasEditionParts,
    picture: game === "touria" ? touriaEditionPicture : rajasEditionPicture,
    intro: tr("Go through the parts, and make each match your box."),
    actions() {
      const then = (sign, label, act, look) => action(sign, label, () => editor().whenSaved(act), look, !editor().faults.length);
      const use = (mode) => () => go("new", game, mode, "edition", name);
      return [search && progress(), (!search || search.state === "done") && then("robot", tr("Train"), train),
        then(null, tr("Follow"), use("follow")), then(null, trc("button", "Play"), use("play"), "primary")];
    },
  };
});

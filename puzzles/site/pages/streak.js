// The streak, and carrying it to another browser.
const showStreak = () => { document.getElementById("streak").textContent = Progress.streak(); };

function streakPage() {
  const MAX_BYTES = 5e6;
  const figures = html("div.figures");
  const said = html("p", { role: "status" });
  const kept = html("div");

  function draw() {
    const counts = [
      [tr("Streak, in days"), Progress.streak()], [tr("Longest streak"), Progress.longest()], [tr("Puzzles solved"), Progress.solved()],
    ];
    replace(figures, counts.map(([name, count]) => html("p.panel", html("b", count), name)));
    replace(kept, troubleNote() || html("p", tr("Your progress is kept in this browser only. Export it to keep it safe, or to move it.")));
    showStreak();
  }

  function save() {
    Progress.refresh();
    const href = URL.createObjectURL(new Blob([Progress.text()], { type: "application/json" }));
    html("a", { href, download: `kibitz-progress-${Days.today()}.json` }).click();
  }

  async function take() {
    const [file] = chooser.files;
    try {
      if (file.size > MAX_BYTES) throw new Error(tr("it is larger than the limit of 5 MB"));
      const days = Progress.take(await file.text());
      said.textContent = Progress.trouble() === "unsaved" ? tr("It was read, but could not be saved: it lasts until you leave this page.")
        : trn("Imported {n} day, and kept what was here.", "Imported {n} days, and kept what was here.", days);
    } catch (error) {
      said.textContent = tr("{file} was not imported: {cause}. Your progress is unchanged.", { file: file.name, cause: error.message });
    }
    chooser.value = "";
    draw();
  }

  const chooser = html("input", { type: "file", hidden: "", change: take });
  draw();
  return html("div.narrow", html("h2", tr("Your streak")), figures,
    html("p", tr("A day counts once you solve one of its puzzles at par without seeing the solution. You may catch up in the archive."), " ",
      tr("A day with no puzzles breaks no streak.")),
    kept,
    html("div.row", button(trc("button", "Export"), save), button(trc("button", "Import"), () => chooser.click()), chooser), said);
}

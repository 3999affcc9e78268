// The streak, and carrying it to another browser.
const showStreak = () => { document.getElementById("streak").textContent = Progress.streak(); };

function streakPage() {
  const MAX_BYTES = 5e6;
  const figures = html("div.figures");
  const said = html("p", { role: "status" });

  function draw() {
    const counts = { "Streak, in days": Progress.streak(), "Longest streak": Progress.longest(), "Puzzles solved": Progress.solved() };
    replace(figures, Object.entries(counts).map(([name, count]) => html("p.panel", html("b", count), name)));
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
      if (file.size > MAX_BYTES) throw new Error("it is larger than the limit of 5 MB");
      said.textContent = `Imported ${counted(Progress.take(await file.text()), "day")}, and kept what was here.`;
    } catch (error) {
      said.textContent = `${file.name} was not imported: ${error.message}. Your progress is unchanged.`;
    }
    chooser.value = "";
    draw();
  }

  const chooser = html("input", { type: "file", hidden: "", change: take });
  draw();
  return html("div.narrow", html("h2", "Your streak"), figures,
    html("p", "A day counts once you solve one of its puzzles at par without seeing the solution. You may catch up in the archive."),
    html("p", Progress.isKept() ? "Your progress is kept in this browser only. Export it to keep it safe, or to move it."
      : "This browser does not let the page save anything, so export your progress before you leave."),
    html("div.row", button("Export", save), button("Import", () => chooser.click()), chooser), said);
}

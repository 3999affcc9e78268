// Every day that has come, newest first, by month.
function archivePage() {
  const dates = Days.open().reverse();
  const entry = (date, puzzle) => {
    const { solved, shown, ...line } = Progress.result(date, puzzle);
    const mark = solved ? trc("archive", "✓ solved") : shown ? trc("archive", "seen") : Progress.isBegun(line) ? trc("archive", "begun") : "";
    return html(`a${solved ? ".solved" : ""}`, { href: `#${date}/${puzzle.kind}` },
      html("b", KINDS[puzzle.kind].name), gradeOf(puzzle), html("small", mark));
  };
  const row = (date) => html("li",
    html("time", { datetime: date }, Days.say(date, { weekday: "short", day: "numeric" })),
    SITE.days[date].map((puzzle) => entry(date, puzzle)));
  const month = (start) => panel(Days.say(`${start}-01`, { month: "long", year: "numeric" }),
    html("ul.archive", dates.filter((date) => date.startsWith(start)).map(row)));
  return html("div.narrow", html("h2", tr("Archive")), html("p.note", GRADES),
    dates.length ? distinct(dates.map((date) => date.slice(0, 7))).map(month) : html("p", tr("No day has come yet.")));
}

// A day's results as text to pass on. It names no move and no theme.
function sharePanel(date) {
  const row = (puzzle) => {
    const { solved, shown, hints, misses } = Progress.result(date, puzzle);
    const help = [misses && tr("try {number}", { number: misses + 1 }), hints && trn("{n} hint", "{n} hints", hints)].filter(Boolean);
    const words = solved ? [tr("at par"), ...help].join(", ") : shown ? tr("saw the solution") : trc("archive", "open");
    return `${solved ? "✓" : shown ? "✗" : "○"} ${KINDS[puzzle.kind].name}: ${words}`;
  };
  const address = SITE.url ?? (location.protocol === "file:" ? null : location.origin + location.pathname);
  const lines = [
    `${SITE.title}, ${Days.short(date)}`,
    ...SITE.days[date].map(row),
    Progress.streak() > 1 && trn("Streak: {n} day", "Streak: {n} days", Progress.streak()),
    address && `${address}#${date}`,
  ].filter(Boolean);
  const text = html("textarea.share", { readonly: "", rows: lines.length, "aria-label": tr("Your result") }, lines.join("\n"));
  const said = html("span", { role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text.value);
      said.textContent = tr("Copied.");
    } catch {
      text.select();
      said.textContent = tr("Selected: copy it from the box.");
    }
  }

  // Closing the device's share sheet rejects the promise, and is no fault.
  const pass = () => navigator.share({ text: text.value }).catch(() => {});
  return html("div", text, html("div.row", button(trc("button", "Copy result"), copy),
    navigator.share && button(trc("button", "Share"), pass), said));
}

// A day's results as text to pass on. It names no move and no theme.
function sharePanel(date) {
  const row = (puzzle) => {
    const { solved, shown, hints, misses } = Progress.result(date, puzzle);
    const help = [misses && `try ${misses + 1}`, hints && counted(hints, "hint")].filter(Boolean);
    const words = solved ? ["at par", ...help].join(", ") : shown ? "saw the solution" : "open";
    return `${solved ? "✓" : shown ? "✗" : "○"} ${KINDS[puzzle.kind].name}: ${words}`;
  };
  const address = SITE.url ?? (location.protocol === "file:" ? null : location.origin + location.pathname);
  const lines = [
    `${SITE.title}, ${date}`,
    ...SITE.days[date].map(row),
    Progress.streak() > 1 && `Streak: ${Progress.streak()} days`,
    address && `${address}#${date}`,
  ].filter(Boolean);
  const text = html("textarea.share", { readonly: "", rows: lines.length, "aria-label": "Your result" }, lines.join("\n"));
  const said = html("span", { role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text.value);
      said.textContent = "Copied.";
    } catch {
      text.select();
      said.textContent = "Selected: copy it from the box.";
    }
  }

  // Closing the device's share sheet rejects the promise, and is no fault.
  const pass = () => navigator.share({ text: text.value }).catch(() => {});
  return html("div", text, html("div.row", button("Copy result", copy), navigator.share && button("Share", pass), said));
}

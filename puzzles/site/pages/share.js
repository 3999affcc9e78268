// A day's results as text to pass on. It names no move and no theme.
/** @import { Listed } from "../types.js" */
import { button, html } from "../../web/view/dom.js";
import { tr, trc, trn } from "../../web/view/language.js";
import { Days } from "./days.js";
import { KINDS } from "./kinds.js";
import { Progress } from "./progress.js";
import { byId, redraw } from "./screen.js";

/** @param {string} date @param {Listed} puzzle */
function sayResult(date, puzzle) {
  const { solved, shown, hints, misses } = Progress.result(date, puzzle);
  const help = [misses && tr("try {number}", { number: misses + 1 }), hints && trn("{n} hint", "{n} hints", hints)].filter(Boolean);
  const success = puzzle.kind === "duel" ? trc("archive", "solved") : tr("at par");
  const words = solved ? [success, ...help].join(", ") : shown ? tr("saw the solution") : trc("archive", "open");
  return `${solved ? "✓" : shown ? "✗" : "○"} ${KINDS[puzzle.kind].name}: ${words}`;
}

/** @param {string} date */
function sharedLines(date) {
  const address = SITE.url ?? (location.protocol === "file:" ? null : location.origin + location.pathname);
  return [
    `${SITE.title}, ${Days.short(date)}`,
    ...SITE.days[date].map((puzzle) => sayResult(date, puzzle)),
    Progress.streak() > 1 && trn("Streak: {n} day", "Streak: {n} days", Progress.streak()),
    address && `${address}#${date}`,
  ].filter(Boolean);
}

/** It gives the function that draws the panel. @param {string} date */
export function sharePanel(date) {
  let said = "";

  /** @param {string} text */
  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      said = tr("Copied.");
    } catch {
      /** @type {HTMLTextAreaElement} */ (byId("share")).select();
      said = tr("Selected: copy it from the box.");
    }
    redraw();
  }

  return () => {
    const lines = sharedLines(date);
    const text = lines.join("\n");
    // Closing the device's share sheet rejects the promise, and is no fault.
    const pass = () => navigator.share({ text }).catch(() => {});
    return [
      html("textarea.share", { id: "share", readonly: true, rows: lines.length, "aria-label": tr("Your result"), value: text }),
      html("div.row", button(trc("button", "Copy result"), () => copy(text)), "share" in navigator && button(trc("button", "Share"), pass),
        html("span", { role: "status" }, said)),
    ];
  };
}

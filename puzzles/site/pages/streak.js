// The streak, keeping it safe, and carrying it to another browser.
/** @import { Screen } from "./screen.js" */
import { button, create, html, panel } from "../../web/view/dom.js";
import { tr, trc, trn } from "../../web/view/language.js";
import { Days } from "./days.js";
import { isInstalled, keeping, keepProgress } from "./keeping.js";
import { Progress } from "./progress.js";
import { byId, redraw } from "./screen.js";

const MAX_BYTES = 5e6;

export const troubleNote = () => Progress.trouble() && html("p.wrong", Progress.trouble() === "unsaved"
  ? tr("This browser does not let the page save anything, so export your progress before you leave.")
  : tr("Your stored progress could not be read, and has been put aside. Import a copy, if you have one."));

function exportProgress() {
  Progress.refresh();
  const href = URL.createObjectURL(new Blob([Progress.text()], { type: "application/json" }));
  create(html("a", { href, download: `kibitz-progress-${Days.today()}.json` })).click();
}

/** It says how that went. @param {File} file */
async function importProgress(file) {
  try {
    if (file.size > MAX_BYTES) throw new Error(tr("it is larger than the limit of 5 MB"));
    const days = Progress.take(await file.text());
    keepProgress();
    return Progress.trouble() === "unsaved" ? tr("It was read, but could not be saved: it lasts until you leave this page.")
      : trn("Imported {n} day, and kept what was here.", "Imported {n} days, and kept what was here.", days);
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    return tr("{file} was not imported: {cause}. Your progress is unchanged.", { file: file.name, cause });
  }
}

function keepingPanel() {
  const canInstall = location.protocol !== "file:" && !isInstalled();
  return panel(tr("Keeping it"),
    troubleNote() || html("p", keeping.isPersistent || isInstalled() ? tr("This browser keeps your progress until you delete it.")
      : tr("Your progress is in this browser only, which may delete it: Safari does after a week without a visit.")),
    canInstall && html("p", tr("On the home screen it is safe. Choose \"Add to Home Screen\" in the browser's menu, or under Share."), " ",
      tr("On an iPhone or iPad that copy starts empty: export your progress here, and import it there.")),
    keeping.install && button(trc("button", "Add to the home screen"), keeping.install));
}

/** @returns {Screen} */
export function streakScreen() {
  let said = "";

  /** @param {{ target: HTMLInputElement }} event */
  async function change({ target }) {
    if (target.files?.length) said = await importProgress(target.files[0]);
    target.value = "";
    redraw();
  }

  function view() {
    const figures = [
      [tr("Streak, in days"), Progress.streak()], [tr("Longest streak"), Progress.longest()], [tr("Puzzles solved"), Progress.solved()],
    ];
    return html("div.narrow", html("h2", tr("Your streak")),
      html("div.figures", figures.map(([name, count]) => html("p.panel", html("b", count), name))),
      html("p", tr("A day counts once you solve one of its puzzles at par without seeing the solution. You may catch up in the archive."), " ",
        tr("A day with no puzzles breaks no streak.")),
      html("div.row", button(trc("button", "Export"), exportProgress), button(trc("button", "Import"), () => byId("chooser").click()),
        html("input", { id: "chooser", type: "file", hidden: true, change })),
      html("p", { role: "status" }, said),
      keepingPanel());
  }
  return { view };
}

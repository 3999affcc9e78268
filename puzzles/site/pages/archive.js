// Every day that has come, newest first, by month.
/** @import { Screen } from "./screen.js" */
/** @import { Listed } from "../types.js" */
import { html, panel } from "../../web/view/dom.js";
import { tr, trc } from "../../web/view/language.js";
import { distinct } from "../../web/view/lists.js";
import { gradeView } from "../views/picture.js";
import { Days } from "./days.js";
import { GRADES } from "./help.js";
import { KINDS } from "./kinds.js";
import { Progress } from "./progress.js";

/** @param {string} date @param {Listed} puzzle */
function puzzleLink(date, puzzle) {
  const { solved, shown, ...line } = Progress.result(date, puzzle);
  const mark = solved ? trc("archive", "✓ solved") : shown ? trc("archive", "seen") : Progress.isBegun(line) && trc("archive", "begun");
  return html("a", { href: `#${date}/${puzzle.kind}`, class: solved && "solved" },
    html("b", KINDS[puzzle.kind].name), gradeView(puzzle), html("small", mark));
}

/** @param {string} date */
const dayRow = (date) => html("li",
  html("time", { datetime: date }, Days.say(date, { weekday: "short", day: "numeric" })),
  SITE.days[date].map((puzzle) => puzzleLink(date, puzzle)));

function view() {
  const dates = Days.open().toReversed();
  const months = distinct(dates.map((date) => date.slice(0, 7))).map((month) =>
    panel(Days.say(`${month}-01`, { month: "long", year: "numeric" }),
      html("ul.archive", dates.filter((date) => date.startsWith(month)).map(dayRow))));
  return html("div.narrow", html("h2", tr("Archive")), html("p.note", GRADES), dates.length ? months : html("p", tr("No day has come yet.")));
}

/** @returns {Screen} */
export const archiveScreen = () => ({ view });

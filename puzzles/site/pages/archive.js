// Every day that has come, newest first, by month, and a filter for going on with past puzzles.
/** @import { Screen } from "./screen.js" */
/** @import { Listed } from "../types.js" */
import { html, panel } from "../../web/view/dom.js";
import { capital, tr, trc } from "../../web/view/language.js";
import { distinct } from "../../web/view/lists.js";
import { gradeView } from "../views/picture.js";
import { Days } from "./days.js";
import { GRADES } from "./help.js";
import { KINDS } from "./kinds.js";
import { Progress } from "./progress.js";
import { redraw } from "./screen.js";

/** An empty text lets everything through. It holds until the page is closed. */
const filter = { state: "", grade: "", theme: "" };

/** @param {Listed} puzzle @returns {string[]} */
const themesOf = ({ themes }) => (themes ? JSON.parse(atob(themes)) : []);

/** @param {string} date @param {Listed} puzzle */
function passes(date, puzzle, state = filter.state) {
  const { solved, shown, misses, redone } = Progress.result(date, puzzle);
  const isIn = state === "open" ? !solved && !shown : state !== "missed" || (!solved && !redone && (shown || misses > 0));
  return isIn && (!filter.grade || `${puzzle.grade}` === filter.grade) && (!filter.theme || themesOf(puzzle).includes(filter.theme));
}

/** Whether "Next puzzle" may lead to it. @param {string} date @param {Listed} puzzle */
export const isWanted = (date, puzzle) => passes(date, puzzle, filter.state || "open");

/** @param {keyof typeof filter} name @param {string} label @param {string[][]} options each a value and its words */
function chooser(name, label, options) {
  const change = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    filter[name] = target.value;
    redraw();
  };
  const all = [["", trc("filter", "All")], ...options].map(([value, words]) => html("option", { key: value, value }, words));
  return html("label", html("small", label), html("select", { value: filter[name], change }, all));
}

/** @param {Listed[]} puzzles */
const filterView = (puzzles) => html("div.filter",
  chooser("state", trc("filter", "Puzzles"), [["open", trc("filter", "Still open")], ["missed", trc("filter", "Missed")]]),
  chooser("grade", trc("filter", "Grade"), distinct(puzzles.flatMap(({ grade }) => (grade ? `${grade}` : []))).toSorted().map((grade) => [grade, grade])),
  chooser("theme", trc("filter", "Theme"), distinct(puzzles.flatMap(themesOf)).toSorted().map((theme) => [theme, capital(theme).replaceAll("-", " ")])));

/** @param {string} date @param {Listed} puzzle */
function puzzleLink(date, puzzle) {
  const { solved, shown, ...line } = Progress.result(date, puzzle);
  const mark = solved ? trc("archive", "✓ solved") : shown ? trc("archive", "seen") : Progress.isBegun(line) && trc("archive", "begun");
  return html("a", { href: `#${date}/${puzzle.kind}`, class: solved && "solved" },
    html("b", KINDS[puzzle.kind].name), gradeView(puzzle), html("small", mark));
}

/** @param {string} date */
const dayRow = (date) => html("li", { key: date },
  html("time", { datetime: date }, Days.say(date, { weekday: "short", day: "numeric" })),
  SITE.days[date].map((puzzle) => (passes(date, puzzle) ? puzzleLink(date, puzzle) : html("span"))));

function view() {
  const come = Days.open().toReversed();
  const dates = come.filter((date) => SITE.days[date].some((puzzle) => passes(date, puzzle)));
  const months = distinct(dates.map((date) => date.slice(0, 7))).map((month) =>
    panel(Days.say(`${month}-01`, { month: "long", year: "numeric" }),
      html("ul.archive", dates.filter((date) => date.startsWith(month)).map(dayRow))));
  const none = come.length ? tr("No puzzle fits that choice.") : tr("No day has come yet.");
  return html("div.narrow", html("h2", tr("Archive")), filterView(come.flatMap((date) => SITE.days[date])),
    dates.length ? months : html("p", none), html("p.note", GRADES));
}

/** @returns {Screen} */
export const archiveScreen = () => ({ view });

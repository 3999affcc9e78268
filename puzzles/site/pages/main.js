// Which screen the address asks for: #today/race, #2027-01-04/print, #learn/race, #archive, #streak or #help.
/** @import { Child } from "../../web/view/dom.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Day, Form } from "../types.js" */
import { html } from "../../web/view/dom.js";
import { tr } from "../../web/view/language.js";
import { entryOf } from "../../web/view/lists.js";
import { ignoreSecondTaps } from "../../web/view/taps.js";
import { archiveScreen } from "./archive.js";
import { Days } from "./days.js";
import { helpScreen } from "./help.js";
import { keepProgress } from "./keeping.js";
import { FORMS, formOf } from "./kinds.js";
import { lessonScreen, needsLesson } from "./lesson.js";
import { playScreen } from "./play.js";
import { printScreen } from "./print.js";
import { Progress } from "./progress.js";
import { byId, currentScreen, openScreen, redraw } from "./screen.js";
import { streakScreen } from "./streak.js";

const SCREENS = { archive: archiveScreen, streak: streakScreen, help: helpScreen };

/** @param {Child[]} words @returns {Screen} */
const notice = (...words) => ({ view: () => html("div.narrow", html("p.panel", words)) });

/** @param {string} asked a date, or anything else for the newest day @param {string} what @returns {Promise<Screen>} */
async function dayScreen(asked, what) {
  if (!SITE.days[Days.isDate(asked) ? asked : Days.today()]) await Days.lookForMore();
  const date = Days.isDate(asked) ? asked : Days.latest() ?? Days.all()[0];
  if (!SITE.days[date]) return notice(tr("There are no puzzles for that day."), " ", html("a", { href: "#archive" }, tr("See the archive.")));
  const names = { date: Days.say(date) };
  if (!Days.open().includes(date)) {
    const preview = location.protocol === "file:" && html("a", { href: `?preview#${date}` }, tr("Preview them."));
    return notice(tr("The puzzles of {date} open on that day.", names), " ", preview);
  }
  /** @type {Day | null} */
  const day = await Days.load(date);
  if (!day) return notice(tr("The puzzles of {date} could not be loaded.", names), " ", html("a", { href: location.hash || "#today" }, tr("Try again.")));
  if (what === "print") return printScreen(day);
  const puzzle = day.puzzles.find(({ kind }) => kind === what) ?? day.puzzles[0];
  return needsLesson(formOf(puzzle)) ? { ...lessonScreen(formOf(puzzle), route), date, kind: puzzle.kind } : playScreen(date, puzzle);
}

/** The duels take turns, so today's may be of the other game. @param {Form} form */
function goToNewest(form) {
  const date = Days.open().findLast((day) => SITE.days[day].some((one) => one.form === form));
  location.hash = date ? `#${date}/${FORMS[form].kind}` : "#today";
}

/** @param {string[]} address */
async function screenAt([first, second]) {
  const form = /** @type {Form} */ (second);
  if (first === "learn" && entryOf(FORMS, form)) return lessonScreen(form, () => goToNewest(form));
  return entryOf(SCREENS, first)?.() ?? dayScreen(first, second);
}

async function route() {
  const { hash } = location;
  const isFirst = !currentScreen();
  Progress.refresh();
  const screen = await screenAt(hash.slice(1).split("/"));
  if (hash !== location.hash) return;
  openScreen(screen);
  if (isFirst) return;
  byId("main").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Another tab may have played on, or a new day may have come. */
function catchUp() {
  Progress.refresh();
  currentScreen()?.catchUp?.();
  redraw();
}

/** @param {MouseEvent} event */
function clicked({ target }) {
  if (!(target instanceof Element)) return;
  const menu = byId("menu");
  menu.ariaExpanded = String(menu.contains(target) && menu.ariaExpanded !== "true");
  // In a tab left open overnight, "Today" is the same address and a new day.
  if (target.closest("a")?.getAttribute("href") === location.hash) route();
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, input");
  if (event.key === "Escape") byId("menu").ariaExpanded = "false";
  if (!isTyping && !event.altKey && !event.ctrlKey && !event.metaKey && currentScreen()?.keydown?.(event)) event.preventDefault();
}

ignoreSecondTaps();
addEventListener("hashchange", route);
addEventListener("storage", catchUp);
addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("resize", redraw);
addEventListener("click", clicked);
addEventListener("keydown", pressed);
Progress.recover();
route().then(keepProgress);

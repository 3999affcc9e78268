// The one screen that is open, and the bar above it. `redraw` draws both from their state.
/** @import { Child } from "../../web/view/dom.js" */
/** @import { Kind } from "../types.js" */
import { html, render } from "../../web/view/dom.js";
import { trc } from "../../web/view/language.js";
import { Days } from "./days.js";
import { KINDS } from "./kinds.js";
import { Progress } from "./progress.js";

/**
 * @typedef {object} Screen
 * @property {() => Child} view
 * @property {string} [date] whose puzzles it shows
 * @property {Kind} [kind] the one that is being played
 * @property {(event: KeyboardEvent) => boolean} [keydown] tells whether it has taken the key
 * @property {() => void} [catchUp] with what another tab has stored
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Screen | null} */
let screen = null;
let opened = 0;

export const currentScreen = () => screen;

/** @param {Screen} next */
export function openScreen(next) {
  screen = next;
  opened += 1;
  redraw();
}

/** The day, and whether there is a newer one. @param {string} date */
function dateView(date) {
  const parts = date.slice(0, 4) === Days.today().slice(0, 4) ? { weekday: "short" } : { year: "numeric" };
  const latest = Days.latest();
  return [
    html("time", { datetime: date }, Days.say(date, { ...parts, day: "numeric", month: "short" })),
    date < latest && [" · ", html("a", { href: "#today" }, trc("puzzles", "Newer"))],
    date === latest && date < Days.today() && [" · ", trc("puzzles", "newest")],
  ];
}

/** @param {string} date @param {Kind} kind */
const tabsView = (date, kind) => (SITE.days[date] ?? []).map((one) =>
  html("a", { href: `#${date}/${one.kind}`, "aria-current": one.kind === kind ? "page" : null }, KINDS[one.kind].name,
    Progress.result(date, one).solved && html("span", { role: "img", "aria-label": trc("archive", "solved") }, "✓")));

export function redraw() {
  if (!screen) return;
  const { date, kind } = screen;
  render(byId("main"), html("div.page", { key: opened }, screen.view()));
  render(byId("date"), date && dateView(date));
  render(byId("tabs"), date && kind && tabsView(date, kind));
  render(byId("streak"), Progress.streak());
}

// How to play, the setting, and what each kind usually takes.
/** @import { Child } from "../../web/view/dom.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Form, Kind, Puzzle } from "../types.js" */
import { html, panel, View } from "../../web/view/dom.js";
import { tr, trn } from "../../web/view/language.js";
import { entryOf } from "../../web/view/lists.js";
import { sayFreeSteps } from "../views/about.js";
import { LESSONS } from "./generated.js";
import { FORMS, formOf, KINDS } from "./kinds.js";
import { Progress } from "./progress.js";
import { byId, redraw } from "./screen.js";
import { Settings } from "./settings.js";

export const GRADES = SITE.calendar === "tour"
  ? tr("Grades are computed from the choices that you must weigh, on one scale for all kinds.")
  : tr("Grades are computed, and compare only puzzles of one kind: a grade 5 combo may be easier than a grade 3 race.");
const REFILLS = [
  tr("No mine is filled up."),
  tr("Last, an empty mine is filled up to two from the draws."),
  tr("Last, a mine that is not full is filled up to two from the draws."),
];

/** A template of how-to-play.html.j2. @param {string} name @param {Record<string, string>} blanks the text for an element of each class */
function template(name, blanks = {}) {
  /** @param {Node} node @returns {Child} */
  function copy(node) {
    if (!(node instanceof Element)) return node.textContent;
    const attributes = Object.fromEntries([...node.attributes].map((one) => [one.name, one.value]));
    return new View(node.namespaceURI ?? "", node.localName, attributes, [entryOf(blanks, attributes.class), [...node.childNodes].map(copy)]);
  }
  return [.../** @type {HTMLTemplateElement} */ (byId(`how-${name}`)).content.children].map(copy);
}

/** The rules that an edition settles are filled in from the puzzle's. @param {Puzzle} puzzle */
export function howToPlay(puzzle, parts = FORMS[formOf(puzzle)].help) {
  const { edition, goal, province, free_order: isFree } = puzzle.position;
  const hasTargets = province?.cells.some((/** @type {{ target?: boolean }} */ { target }) => target);
  /** @type {Record<string, string>} */
  const blanks = goal ? {
    "free-steps": `${edition.no_sword ? `${tr("In this race no sword may turn a tower.")} ` : ""}${sayFreeSteps(edition)}`,
    refill: REFILLS[Math.min(edition.refill_below, 2)],
  } : {
    order: isFree ? tr("Draw the pieces in any order.") : tr("Draw the pieces in their order."),
    targets: hasTargets ? tr("Put a road in every cell with a target. Only the pieces that you draw count, and no fame or money.") : "",
  };
  return html("div", parts.map((name) => template(name, blanks)));
}

/** @param {number[]} numbers @returns {number | undefined} */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** The medians of this site's puzzles, and the player's own hints. @param {Kind} kind */
export function effortOf(kind) {
  const efforts = Object.values(SITE.days).flat().flatMap((one) => (one.kind === kind && one.effort ? [one.effort] : []));
  const moves = median(efforts.map(([count]) => count));
  const hints = median(Progress.ofKind(kind).filter(({ solved }) => solved).map((one) => one.hints));
  return [
    moves && trn("{kind}: usually {n} move to find.", "{kind}: usually {n} moves to find.", moves, { kind: KINDS[kind].name }),
    hints !== undefined && trn("You usually take {n} hint.", "You usually take {n} hints.", hints),
  ].filter(Boolean).join(" ");
}

export function feedbackSwitch() {
  const change = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    Settings.set("feedback", target.checked);
    redraw();
  };
  return html("label.setting", html("input", { type: "checkbox", checked: Settings.isOn("feedback"), change }),
    tr("Feedback at each move: say at once whether par can still be made"));
}

function view() {
  const told = new Set();
  const forms = Object.entries(FORMS).map(([form, { kind, game, help }]) => panel(tr("{kind}, from {game}", { kind: KINDS[kind].name, game }),
    html("p", html("a", { href: `#learn/${form}` }, tr("Try a short guided one."))),
    howToPlay(LESSONS[/** @type {Form} */ (form)], help.filter((part) => !told.has(part) && told.add(part)))));
  const efforts = /** @type {Kind[]} */ (Object.keys(KINDS)).map(effortOf).filter(Boolean);
  return html("div.narrow", html("h2", tr("How to play")), template("all"), feedbackSwitch(),
    panel(tr("Grades, and the usual effort"), html("p", GRADES), html("ul", efforts.map((text) => html("li", text)))), forms);
}

/** @returns {Screen} */
export const helpScreen = () => ({ view });
